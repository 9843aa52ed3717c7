### Singulars are [1], because [one] also takes zero in Portuguese.

## The stock room

room-tab-deliveries = Entradas
room-tab-stocktakes = Inventários
room-tab-reorder = Reposição
room-tab-labels = Etiquetas
room-tab-suppliers = Fornecedores
room-tab-value = Valor
room-back-deliveries = Voltar às entradas
room-back-stocktakes = Voltar aos inventários
room-stray-scan = Essa leitura não foi registrada. Leia dentro de uma entrada, ou em Contar, num inventário.
room-entry = Leia ou digite um produto
room-entry-hint = Leia ou digite, e depois a quantidade
room-number-means = { $name }: { $quantity }, se não for um código
room-waiting =
    { $count ->
        [1] Uma leitura aguarda a conexão.
       *[other] { NUMBER($count, useGrouping: "auto") } leituras aguardam a conexão.
    }
room-missed =
    { $count ->
        [1] Um item não foi registrado.
       *[other] { NUMBER($count, useGrouping: "auto") } itens não foram registrados.
    }
room-dismiss = Deixar { $what } de fora
room-create = Adicionar ao catálogo
room-discard = Descartar
room-remove = Remover { $name }
room-removed = Removido: { $name }
room-quantity = Quantidade
room-kilos = Quilos
room-unit-cost = Custo unitário
room-kilo-cost = Custo por kg
room-cost = Custo
room-at-cost = A preço de custo
room-uncosted =
    { $count ->
        [1] Um produto não tem custo e fica fora do valor.
       *[other] { NUMBER($count, useGrouping: "auto") } produtos não têm custo e ficam fora do valor.
    }

## Deliveries

deliveries-hint = As mercadorias que chegaram, e quanto custaram.
deliveries-none = Nenhuma entrada ainda
deliveries-none-hint = Leia os códigos ao desembalar, ou use o arquivo do fornecedor.
delivery = Entrada
delivery-new = Nova entrada
delivery-start = Começar a ler códigos
delivery-read-file = Ler o arquivo
delivery-choose-invoice = Escolha o XML da NF-e, ou um arquivo CSV ou Excel
delivery-file-hint = Opcional. Precisa de códigos e quantidades, e pode ter custos.
delivery-invoice-hint = Opcional. A nota já traz o fornecedor e o número.
delivery-reference = Número da nota ou do pedido (opcional)
delivery-paper = Fornecedor e número
delivery-open = Ainda não recebida
delivery-open-hint = Tudo fica guardado. O estoque só muda ao receber.
delivery-lines =
    { $count ->
        [1] { NUMBER($count, useGrouping: "auto") } item
       *[other] { NUMBER($count, useGrouping: "auto") } itens
    }
delivery-goods = Mercadorias
delivery-nothing = Leia o primeiro item
delivery-nothing-hint = O código de uma caixa soma todas as suas unidades.
delivery-cost-so-far = Custo atual { $cost }
delivery-odd-cost = Custo fora do comum
delivery-invoice-total = Nota { $total }
delivery-discard-question = Descartar esta entrada? O estoque não mudou.
delivery-unsettled-lines =
    { $count ->
        [1] Um item está sem produto ou sem unidades.
       *[other] { NUMBER($count, useGrouping: "auto") } itens estão sem produto ou sem unidades.
    }
delivery-only-unsettled = Mostrar só esses
delivery-confirm-units = Confirmar { $units } por { $unit }
delivery-confirm-whole = Cada { $unit } é uma unidade
delivery-ask-product = Qual é o produto?
delivery-ask-units = Quantos em cada?
delivery-rematch = Mudar o produto ou as unidades de { $name }
delivery-other-product = Não é { $name }
delivery-pick-product = Escolha o produto, ou cadastre-o como novo.
delivery-units-each = Unidades de venda em cada { $unit }
delivery-kilos-each = Quilos em cada { $unit }
delivery-billed-unit = item
delivery-units-hint = Fica guardado para a próxima entrada deste fornecedor.
delivery-new-product = Novo produto
delivery-add-products =
    { $count ->
        [1] Cadastrar um produto novo
       *[other] Cadastrar { NUMBER($count, useGrouping: "auto") } produtos novos
    }
delivery-add-products-hint = Cada um recebe o nome e os códigos do item do fornecedor. Se você já vende algum, associe o item antes.
delivery-costs = Custa { $cost }.
delivery-markup = Acréscimo (%)
delivery-markup-hint = Somado ao custo, antes do imposto.
delivery-receive = Receber
delivery-receive-hint = O estoque sobe e o custo médio é recalculado. Depois, a entrada não pode ser alterada.
delivery-settle-first =
    { $count ->
        [1] Um item ainda está sem produto ou sem unidades. Resolva-o ou remova-o.
       *[other] { NUMBER($count, useGrouping: "auto") } itens ainda estão sem produto ou sem unidades. Resolva-os ou remova-os.
    }
delivery-uncosted =
    { $count ->
        [1] Um item está sem custo. O produto mantém o custo que tem.
       *[other] { NUMBER($count, useGrouping: "auto") } itens estão sem custo. Os produtos mantêm o custo que têm.
    }
delivery-add-to-stock = Dar entrada no estoque
delivery-done = As mercadorias estão no estoque.
delivery-received-by = Recebida · { $time } · { $name }
delivery-save-invoice = Salvar o XML
delivery-invoice-file-name = nfe
prices-title = A margem caiu
prices-hint = Estes ficaram mais caros. O preço sugerido recupera a margem.
prices-margin = A { $price }, a margem foi de { $before } para { $now }.
prices-set-to = Vender a { $price }
prices-other = Outro preço
prices-set-all = Aceitar todas as sugestões
prices-set =
    { $count ->
        [1] Um preço foi alterado.
       *[other] { NUMBER($count, useGrouping: "auto") } preços foram alterados.
    }

## Stocktakes

stocktakes-hint = Conte em quantos aparelhos quiser, com a loja vendendo.
stocktakes-none = Nenhum inventário ainda
stocktakes-none-hint = Conte a loja toda, ou uma categoria de cada vez.
stocktake-new = Novo inventário
stocktake-scope = O que contar
stocktake-whole-shop = Loja toda
stocktake-name = Nome (opcional)
stocktake-start = Começar a contar
stocktake-status-open = Em contagem
stocktake-status-applied = Aplicado
stocktake-status-discarded = Descartado
stocktake-counted-products =
    { $count ->
        [1] { NUMBER($count, useGrouping: "auto") } produto contado
       *[other] { NUMBER($count, useGrouping: "auto") } produtos contados
    }
stocktake-discard-question = Descartar este inventário? O estoque fica como está, e ninguém poderá continuar a contagem.
stocktake-steps = Etapas
stocktake-step-count = Contar
stocktake-step-uncounted = Não contados
stocktake-step-review = Conferir
stocktake-last = Último contado
stocktake-in-all = { $quantity } no total
stocktake-here = Quantos há aqui?
stocktake-kilos-here = Quantos quilos há aqui?
stocktake-counts = Contagens
stocktake-find = Buscar entre os contados
stocktake-nothing = Nada foi contado
stocktake-nothing-hint = Leia cada item, ou leia um e diga quantos há.
stocktake-overtaken = Recontado fora daqui
stocktake-recount = Tudo o que há agora, em todas as prateleiras
stocktake-recount-of = { $counted } contados. Recontar { $name }
stocktake-uncount = Remover esta contagem
stocktake-uncounted =
    { $count ->
        [1] Um produto com estoque registrado não foi contado. Ele fica como está.
       *[other] { NUMBER($count, useGrouping: "auto") } produtos com estoque registrado não foram contados. Eles ficam como estão.
    }
stocktake-see-uncounted = Ver quais
stocktake-zero = Contar como zero
stocktake-zero-question = Contar como zero o que ninguém achou? Faça isso só depois de contar todas as prateleiras. O que chegou depois do início do inventário continua por contar.
stocktake-all-counted = Tudo foi contado
stocktake-all-counted-hint = Não falta nenhum produto com estoque registrado.
stocktake-short = Faltas
stocktake-over = Sobras
stocktake-differences = Diferenças
stocktake-expected = No sistema
stocktake-counted = Contado
stocktake-difference = Diferença
stocktake-reason-of = Por que falta { $name }
stocktake-no-differences = Nenhuma diferença
stocktake-no-differences-hint = O que foi contado bate com o estoque registrado.
stocktake-apply = Aplicar
stocktake-apply-hint = O estoque de cada produto muda pela diferença, e assim o que foi vendido depois da contagem é levado em conta. O inventário é então encerrado.
stocktake-correct-stock = Corrigir o estoque
stocktake-done = O estoque foi corrigido.
stocktake-file = Contagem de um arquivo
stocktake-file-hint = Códigos e quantidades, ou a lista de códigos de um coletor.
stocktake-file-mode = Para produtos já contados
stocktake-mode-replaces = Substituir a contagem
stocktake-mode-replaces-hint = O arquivo tem tudo o que há.
stocktake-mode-adds = Somar à contagem
stocktake-mode-adds-hint = O arquivo é de outra prateleira ou do depósito.
stocktake-file-age = Horas desde a contagem
stocktake-file-age-hint = O que foi vendido ou recebido depois é levado em conta.
stocktake-file-left-out =
    { $count ->
        [1] Uma linha ficou de fora
       *[other] { NUMBER($count, useGrouping: "auto") } linhas ficaram de fora
    }

## Suppliers and orders

supplier = Fornecedor
supplier-none = Sem fornecedor
supplier-new = Novo fornecedor
supplier-tax-id = CNPJ ou CPF
supplier-phone = Telefone
supplier-email = E-mail
supplier-archived = Arquivado
suppliers-hint = O produto fica com o fornecedor da sua primeira entrada.
suppliers-none = Nenhum fornecedor ainda
suppliers-none-hint = Cadastre um aqui, ou importe um catálogo que os traga.
reorder-hint = Produtos no estoque mínimo ou abaixo dele.
reorder-sold = Vendido em 14 dias
reorder-quantity = Pedir
reorder-none = Nada a repor
reorder-none-hint = Defina o estoque mínimo dos produtos, e eles aparecem aqui ao chegar nele.
reorder-file-name = pedido

## Value

value-cost-hint = Pelo custo médio de cada produto
value-retail = A preço de venda
value-retail-hint = Com imposto
value-products-hint = Com estoque
value-negative =
    { $count ->
        [1] Um produto tem estoque negativo, que conta como zero.
       *[other] { NUMBER($count, useGrouping: "auto") } produtos têm estoque negativo, que conta como zero.
    }

## Labels

labels-which = Quais produtos
labels-source-delivery = Esta entrada
labels-source-prices = Preços novos
labels-source-category = Uma categoria
labels-source-products = Produtos escolhidos
labels-since = Cadastrados ou com preço novo desde
labels-add = Leia ou busque um produto
labels-most = É possível escolher até { $count } por vez. Imprima estes primeiro.
labels-kind = Tipo de etiqueta
labels-kind-shelf = De gôndola
labels-kind-shelf-hint = Preço grande, com o preço por quilo ou litro.
labels-kind-product = De produto
labels-kind-product-hint = Código de barras grande, para colar em cada item.
labels-sheet = Folha, para o PDF
labels-sheet-a4_21 = A4, 21 etiquetas de 63,5 × 38,1 mm
labels-sheet-a4_24 = A4, 24 etiquetas de 70 × 37 mm
labels-sheet-a4_65 = A4, 65 etiquetas de 38,1 × 21,2 mm
labels-sheet-letter_30 = Carta, 30 etiquetas de 66,7 × 25,4 mm
labels-sheet-single_50x30 = Impressora de etiquetas, 50 × 30 mm
labels-copies = Cópias de cada
labels-as-delivered = Quantos chegaram
labels-used = Já usadas na folha
labels-preview = Etiquetas a imprimir
labels-count =
    { $count ->
        [1] { NUMBER($count, useGrouping: "auto") } etiqueta
       *[other] { NUMBER($count, useGrouping: "auto") } etiquetas
    }
labels-print = Impressora de cupom
labels-queued =
    { $count ->
        [1] Uma etiqueta foi enviada à impressora.
       *[other] { NUMBER($count, useGrouping: "auto") } etiquetas foram enviadas à impressora.
    }
labels-nothing = Nenhum produto para etiquetar
labels-nothing-hint = Escolha outro dia, uma categoria ou alguns produtos.
labels-file-name = etiquetas
