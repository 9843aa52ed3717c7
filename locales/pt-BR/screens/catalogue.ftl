### Singulars are [1], because [one] also takes zero in Portuguese.

## Catalogue and stock

catalogue-title = Catálogo
catalogue-tab-products = Produtos
catalogue-tab-categories = Categorias
catalogue-tab-favourites = Favoritos
catalogue-tab-extras = Adicionais
catalogue-tab-offers = Promoções
catalogue-tab-rates = Alíquotas
catalogue-products =
    { $count ->
        [1] { $count } produto
       *[other] { NUMBER($count, useGrouping: "auto") } produtos
    }
catalogue-add = Novo produto
catalogue-import-file = Importar arquivo
catalogue-export = Exportar
catalogue-export-hint = Todos os produtos, inclusive os arquivados. Edite o arquivo em uma planilha e importe de volta.
catalogue-format-xlsx = Planilha do Excel (.xlsx)
catalogue-format-csv = Arquivo CSV
catalogue-file-name = catalogo
catalogue-find = Nome, código ou código de barras
catalogue-all-categories = Todas as categorias
catalogue-no-category = Sem categoria
catalogue-low-stock = Estoque baixo
catalogue-archived = Arquivados
catalogue-product = Produto
catalogue-tax = Alíquota
catalogue-stock = Estoque
catalogue-open = Preço livre
catalogue-low = Baixo
catalogue-untracked = Sem controle
catalogue-no-profile = Sem perfil fiscal
catalogue-empty-no_products = Nenhum produto ainda
catalogue-empty-no_products-hint = Cadastre um, ou importe a lista do seu sistema anterior.
catalogue-empty-no_match = Nenhum produto encontrado
catalogue-empty-no_match-hint = Tente menos palavras ou outra categoria.
catalogue-empty-none_low = Nada está acabando
catalogue-empty-none_low-hint = Um produto aparece aqui quando chega ao estoque mínimo.
catalogue-empty-none_archived = Nada arquivado
catalogue-empty-none_archived-hint = Um produto arquivado sai do caixa e mantém seu histórico.
catalogue-narrow = A lista termina aqui. Busque ou escolha uma categoria para ver o restante.
catalogue-found = Produtos encontrados
catalogue-found-taken = Já foi adicionado
catalogue-edit-title = Editar produto
catalogue-edit-sku = Código
catalogue-edit-sku-hint = Próximo número livre
catalogue-edit-price = Preço com impostos
catalogue-edit-open-price = Digitar o preço no caixa
catalogue-edit-profile = Perfil fiscal
catalogue-edit-barcodes = Códigos de barras
catalogue-edit-barcode-hint = Leia ou digite um
catalogue-edit-add-barcode = Adicionar código
catalogue-edit-remove-barcode = Remover o código de barras { $code }
catalogue-edit-units = Unidades por leitura
catalogue-edit-pack-needs-code = Leia ou digite o código de barras da embalagem com { $units }.
catalogue-edit-pack = { $code } · fardo com { $units }
catalogue-edit-tracks-stock = Controlar o estoque
catalogue-edit-low-level = Estoque mínimo
catalogue-edit-contents = Conteúdo, para a etiqueta
catalogue-edit-archive = Arquivado: fora de venda
catalogue-edit-saved = Produto salvo: { $name }.
catalogue-picture-remove = Remover a imagem
catalogue-picture-too-large = A imagem pode ter no máximo 12 MB.
catalogue-picture-unreadable = Isso não é uma imagem PNG ou JPEG.
stock-title = Estoque de { $name }
stock-now = Em estoque agora
stock-what-happened = O que aconteceu
stock-kind-receipt = Entrada
stock-kind-count = Contagem
stock-kind-adjustment = Ajuste
stock-kind-loss = Perda
stock-kind-sale = Venda
stock-kind-refund = Devolução
stock-kind-reversal = Cancelamento
stock-quantity-loss = Quantidade perdida
stock-reason = Motivo
stock-reason-damaged = Avaria
stock-reason-expired = Vencimento
stock-reason-theft = Furto
stock-reason-own_use = Consumo próprio
stock-reason-unexplained = Sem explicação
stock-after = Saldo { $stock }
stock-quantity-receipt = Quantidade recebida
stock-quantity-count = Quantidade contada
stock-quantity-adjustment = Diferença (−2 retira dois)
stock-note = Observação (opcional)
stock-record = Registrar
stock-history = Histórico
stock-none = O estoque ainda não teve movimento.
catalogue-groups-no-categories = Nenhuma categoria ainda
catalogue-groups-no-categories-hint = Dê uma categoria a um produto e ela aparece aqui.
catalogue-groups-no-rates = Nenhuma alíquota ainda
catalogue-groups-no-rates-hint = As alíquotas dos seus produtos aparecem aqui.
catalogue-groups-rename = Renomear ou unir
catalogue-groups-new-name = Novo nome
catalogue-groups-rename-hint = Use o nome de outra categoria para unir as duas.
catalogue-groups-merges = Os produtos passarão para { $name }. Depois não será possível separar as duas.
catalogue-groups-set-profile = Definir perfil fiscal
catalogue-groups-change-rate = Alterar alíquota
catalogue-groups-new-rate = Nova alíquota (%)
catalogue-groups-rate-hint = Os preços não mudam; muda a parte que é imposto. As vendas já feitas mantêm sua alíquota.
catalogue-groups-apply =
    { $count ->
        [1] Alterar { $count } produto
       *[other] Alterar { NUMBER($count, useGrouping: "auto") } produtos
    }
catalogue-groups-changed =
    { $count ->
        [1] { $count } produto alterado.
       *[other] { NUMBER($count, useGrouping: "auto") } produtos alterados.
    }

## Importing products

import-title = Importar produtos
import-back = Voltar ao catálogo
import-choose = Escolha um arquivo CSV ou Excel
import-choose-hint = Uma exportação do Bling, Shopify, Loyverse, WooCommerce ou de outro sistema, ou a sua própria lista. Até 32 MB.
import-another = Escolher outro arquivo
import-too-large = Este arquivo tem mais de 32 MB. Divida-o e importe cada parte.
import-unreadable = Não foi possível abrir este arquivo. Escolha-o novamente.
import-reading = Conferindo o arquivo…
import-columns = Colunas
import-columns-hint = Confira o que há em cada coluna.
import-unnamed = Coluna { $place }
import-others =
    { $count ->
        [1] Mais { $count } coluna
       *[other] Mais { NUMBER($count, useGrouping: "auto") } colunas
    }
import-role-ignored = Ignorada
import-role-name = Nome
import-role-variant = Variação (tamanho, cor)
import-role-group = Grupo de variações
import-role-sku = Código
import-role-barcode = Código de barras
import-role-price = Preço
import-role-tax_percent = Alíquota
import-role-tax_flag = Tem o imposto do título
import-role-taxable = Tributável
import-role-tax_profile = Perfil fiscal
import-role-category = Categoria
import-role-stock = Estoque
import-role-tracks_stock = Controla estoque
import-role-low_stock = Estoque mínimo
import-role-by_weight = Vendido por peso
import-role-unit = Unidade
import-role-archived = Arquivado
import-role-for_sale = À venda
import-role-ncm = NCM
import-role-cest = CEST
import-role-origin = Origem
import-role-no_gtin = Sem GTIN
import-role-net_price = Preço sem imposto
import-role-cost = Custo
import-role-supplier = Fornecedor
import-role-supplier_code = Código no fornecedor
import-role-full_stock = Estoque máximo
import-role-contents = Conteúdo (500 g)
import-role-packs = Códigos de embalagens
import-role-pack_units = Unidades por embalagem
import-role-option_value = Variação, já no nome
import-role-option_name = Nome da opção (Tamanho)
import-role-options = Opções (Tamanho: M)
import-role-parent = Variação de
import-role-row_id = Id da linha
import-role-kind = Tipo de linha
import-role-part = Componente de um kit
import-role-fingerprint = Marca de controle do Sello
import-which-price = Qual coluna é o preço de venda?
import-which-stock = Qual coluna é o estoque desta loja?
import-which-none = Nenhuma destas
import-answer-first = Responda primeiro à pergunta sobre as colunas.
import-more-barcodes = Outros códigos de barras
import-tax-question = Os preços do arquivo incluem impostos?
import-tax-answer-included = Sim, já incluem
import-tax-answer-included-hint = São o que o cliente paga.
import-tax-answer-excluded = Não, são sem impostos
import-tax-answer-excluded-hint = O Sello soma o imposto de cada produto.
import-default-rate = Alíquota para linhas sem uma (%)
import-needs-rate = Esta linha não tem alíquota. Preencha a alíquota para linhas sem uma.
import-keep-stock = Manter o estoque dos produtos que já tenho
import-changes = O que vai mudar
import-tally-added = Novos
import-tally-changed = Alterados
import-tally-unchanged = Sem alteração
import-renames = Alguns produtos que você já tem mudariam de nome, porque uma linha tem o mesmo código ou código de barras. Se forem produtos diferentes, ignore essa coluna.
import-is-new = Novo
import-nothing = O catálogo já está igual a este arquivo.
import-more = E mais { NUMBER($count, useGrouping: "auto") }.
import-problems =
    { $count ->
        [1] { $count } problema a corrigir
       *[other] { NUMBER($count, useGrouping: "auto") } problemas a corrigir
    }
import-problems-hint = Corrija aqui, ou pule essas linhas e receba-as de volta em um arquivo.
import-row = Linha { $row }
import-ignore = Ignorar esta coluna
import-mend = Linha { $row }, { $column }
import-rate-of = Alíquota da linha { $row } (%)
import-rate-of-all = Uma alíquota para estas { NUMBER($count, useGrouping: "auto") } linhas (%)
import-mended =
    { $count ->
        [1] Uma correção foi feita aqui.
       *[other] { NUMBER($count, useGrouping: "auto") } correções foram feitas aqui.
    }
import-undo-mends = Desfazer
import-skip =
    { $count ->
        [1] Pular a linha com problema
       *[other] Pular as { NUMBER($count, useGrouping: "auto") } linhas com problema
    }
import-skipped =
    { $count ->
        [1] Uma linha fica de fora
       *[other] { NUMBER($count, useGrouping: "auto") } linhas ficam de fora
    }
import-regrouped = Produtos reagrupados como variações: { NUMBER($count, useGrouping: "auto") }.
import-left-out =
    { $count ->
        [1] Uma linha ficou de fora. Salve, corrija e importe esse arquivo.
       *[other] { NUMBER($count, useGrouping: "auto") } linhas ficaram de fora. Salve, corrija e importe esse arquivo.
    }
import-save-skipped = Salvar as linhas puladas
import-skipped-file-name = linhas-puladas
import-all-or-nothing = Entra tudo o que é mostrado, ou nada.
import-blocked = Nada é importado enquanto houver um problema.
import-action = Importar
import-under-way = Importando…
import-finished = Os produtos foram importados

## Variants

variants-title = Variações
variants-open = Tamanhos e cores…
variants-count =
    { $count ->
        [1] { $count } variação
       *[other] { $count } variações
    }
variants-none = Nenhuma variação ainda
variants-none-hint = Informe tamanhos, cores ou sabores. Cada combinação tem código de barras, preço e estoque próprios, em um só botão no caixa.
variants-add = Adicionar variações
variants-of = Variações de { $name }
variants-options-hint = Até três opções, com um valor por linha. Cada combinação vira uma variação.
variants-more-hint = Acrescente valores, um por linha. Só as combinações que faltam são criadas. Para tirar uma variação, arquive-a.
variants-option = Opção { $place }
variants-values = Valores da opção { $place }
variants-example-size = Por exemplo, Tamanho
variants-example-colour = Por exemplo, Cor
variants-example-other = Por exemplo, Tecido
variants-new =
    { $count ->
        [1] { $count } variação nova
       *[other] { $count } variações novas
    }
variants-too-many = Isso dá { $count } variações, e um produto pode ter { $most }.
variants-make = Criar as variações
variants-barcode-of = Código de barras de { $name }
variants-price-of = Preço de { $name }
variants-grid-hint = Enter ou uma leitura desce uma linha. O estoque digitado aqui vale como contagem.
variants-unsaved =
    { $count ->
        [1] { $count } variação ainda não foi salva.
       *[other] { $count } variações ainda não foram salvas.
    }
variants-stopped = A gravação parou em { $name }. { $why }
variants-stray-scan = Toque no campo do código de barras de uma variação e leia de novo.
variants-parent-stock = O estoque de { $stock } não é repartido. Cada variação começa em zero, e você faz a contagem em seguida.

## The order of categories and favourites

order-first = Mover para o início
order-earlier = Mover para antes
order-later = Mover para depois
order-last = Mover para o fim
order-categories = Ordem e cores
order-categories-intro = O caixa mostra as categorias nesta ordem.
order-categories-hint = Escolha uma categoria e mova-a com os botões de seta, ou dê uma cor a ela.
order-colour-of = Cor de { $name }
colour-red = Vermelho
colour-orange = Laranja
colour-yellow = Amarelo
colour-lime = Verde-limão
colour-green = Verde
colour-teal = Turquesa
colour-blue = Azul
colour-indigo = Anil
colour-purple = Roxo
colour-pink = Rosa
colour-brown = Marrom
colour-grey = Cinza
favourites-add = Adicionar aos favoritos
favourites-arranged = A primeira página do caixa. Escolha um para mover ou remover; cada mudança vale na hora.
favourites-best-sellers = Os mais vendidos dos últimos 30 dias. Mova, remova ou adicione um, e a página fica como você deixar.
favourites-none = Nenhum favorito ainda
favourites-none-hint = Adicione o que você mais vende. Até lá, os mais vendidos ocupam esta página.
favourites-reset = Usar os mais vendidos
favourites-reset-question = A sua arrumação é descartada, e a página passa a seguir as vendas.
favourites-full = Cabem { $most } favoritos na página. Remova um antes.
