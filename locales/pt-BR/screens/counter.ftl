## Payment methods

method-cash = Dinheiro
method-card = Cartão
method-transfer = Transferência
method-other = Outro
tender-account = Fiado
tender-gift_card = Vale-presente
tender-exchange = Troca

## Sell

sell-search = Leia um código de barras ou busque
sell-categories = Categorias
sell-products = Produtos
sell-all = Tudo
sell-per-kilo = {" "}/ kg
sell-more = Mostrar mais ({ $count })
sell-no-match = Nada encontrado para “{ $words }”
sell-no-match-hint = Tente com menos letras ou leia o código de barras.
sell-no-products = Esta loja não tem produtos
sell-no-products-hint = Leia um código de barras para cadastrar um.
sell-basket = Carrinho
sell-ready = Caixa livre
sell-ready-hint = Leia o código de um produto, busque ou toque nele.
sell-clear = Esvaziar o carrinho
sell-menu = Mais
sell-park = Suspender
sell-parked = Vendas em espera
sell-parked-count = { $count } em espera
sell-none-parked = Nenhuma venda em espera.
sell-no-shift = Abrir o turno com fundo de troco
sell-open-item = Item avulso
sell-basket-discount = Desconto na venda
sell-line-discount = Desconto no item
sell-discount = Desconto
sell-off = {" "}· { $amount } de desconto
sell-discount-by-percent = Porcentagem
sell-discount-by-percent-hint = Desconto em % (0 remove)
sell-discount-by-amount = Valor
sell-discount-by-amount-hint = Valor do desconto (0 remove)
sell-change-price = Alterar preço
sell-customer = Cliente
sell-note = Observação
sell-note-hint = Sai impressa no cupom
sell-display = Tela do cliente
sell-quantity-short = Qtd.
sell-clear-question = Tirar tudo do carrinho?
sell-no-sale = Abrir gaveta
sell-times =
    { $unit ->
        [kg] { $quantity } kg × { $price }
       *[each] { $quantity } × { $price }
    }
sell-fewer = Um a menos
sell-one-more = Um a mais
sell-quantity = Quantidade
sell-weight = Peso
sell-kilos = Peso em kg
sell-remove = Remover item
sell-last-sale = Última venda { $number }
sell-tax = Impostos incluídos
sell-total = Total
sell-pay = Receber
sell-empty-basket = O carrinho está vazio. Leia ou escolha um produto primeiro.
sell-open-price = Preço livre
sell-full-screen = Tela cheia
sell-basket-changed = O carrinho foi alterado em outro aparelho. Confira-o e tente de novo.
sell-missed = Não está no carrinho: { $items }. Passe de novo, ou deixe de lado.
sell-favourites = Favoritos
sell-all-categories = Todas as categorias
sell-stock = Estoque { $quantity }
sell-stock-low = Só { $quantity }
sell-stock-none = Esgotado
sell-saved = Economia com ofertas

## Variants and extras

pick-variant = Qual deles?
pick-no-variants = Nenhuma variação está à venda.
pick-by-name = { $code } pede uma escolha antes. Busque o produto pelo nome.
choose-title = Adicionais
choose-edit = Adicionais e observação do item
choose-exactly = Escolha { $count }
choose-up-to = Opcional, até { $max }
choose-between = Escolha de { $min } a { $max }
choose-short = Escolha { $count } em “{ $set }” primeiro.
choose-note = Observação deste item
choose-add = Adicionar

## Whose basket it is

name-title = Nome ou mesa
name-tables = Mesa
name-table = Mesa { $number }
name-keep-open = Manter aberto
name-taken = “{ $name }” já está suspensa. Para somar àquela conta, retome-a antes.
buyer-from-list = Escolher da lista
buyer-available = { $amount } disponível para fiado
buyer-open = Abrir a conta
buyer-on-receipt = Pôr { $id } na nota
buyer-off-receipt = Tirar o documento da nota
buyer-remove = Tirar desta venda

## An exchange

swap-of = Devolvido de { $number }
swap-drop = Cancelar a troca
swap-ready = Agora, os produtos novos
swap-ready-hint = Leia ou toque no que o cliente leva no lugar.
swap-new-goods = Produtos novos
swap-returned-goods = Produtos devolvidos
swap-credit = A devolução cobre { $amount }
swap-finish = Concluir a troca
swap-even = Troca sem diferença: nada a pagar
swap-back-as = A devolver: { $tender }
swap-back-afterwards = Conclua a troca primeiro.
swap-back-cash = Devolva em dinheiro
swap-back-card = Estorne na maquininha
swap-back-transfer = Devolva por transferência
swap-back-other = Devolva como foi pago
swap-back-account = Isto vai para a conta, e não para a mão do cliente
swap-back-gift_card = Isto vai para um vale, e não para a mão do cliente
swap-is-returned = A devolução já foi registrada. O que não for gasto fica no vale-troca impresso.
swap-not-returned = A troca não foi concluída, então ainda não se deve nada pelo que foi devolvido.
swap-went-back = Devolução { $amounts }

## A return without a receipt

takeback-title = Devolução sem cupom
takeback-how = Primeiro passe os produtos devolvidos em um carrinho vazio e volte aqui. O cliente recebe crédito na loja.
takeback-to-customer = Estes produtos voltam ao estoque, e o total vai para a conta de { $name }. Nenhum dinheiro é devolvido.
takeback-to-voucher = Estes produtos voltam ao estoque, e o total vai para um vale-troca. Nenhum dinheiro é devolvido.
takeback-confirm = Dar { $amount } de crédito
takeback-credited = { $amount } foi para a conta de { $name }.
takeback-on-voucher = { $amount } está em um novo vale-troca. Entregue-o ao cliente.
takeback-show-voucher = Ver o vale

## A new product at the counter

product-offer = Cadastrar
product-title = Novo código de barras { $barcode }
product-description = Descrição
product-price = Preço
product-tax = Alíquota (%)
product-category = Categoria
product-by-weight = Vendido por peso, com preço por kg
product-create = Cadastrar e vender
product-attach = É { $name }

## The customer’s screen

display-welcome = Boas-vindas
display-thanks = Obrigado
display-refunded = Sua devolução
display-paid = Pago: { $tender }
display-saved = Você economiza { $amount }
display-returned = Devolvido: { $quantity } × { $goods }
display-to-spend = Seu crédito
display-back = Você recebe: { $tender }

## Taking payment

pay-title = Receber pagamento
pay-to-pay = A pagar
pay-quick = Valores rápidos
pay-exact = Valor exato
pay-received = Valor recebido
pay-left-of = Falta pagar, de um total de { $total }
pay-reference = Referência do cartão (opcional)
pay-part-in-cash = Receber esta parte em dinheiro
pay-taken = Já recebido
pay-change = Troco
pay-short = Falta pagar
pay-stamping = Obtendo a autorização…
pay-rounded = Em dinheiro { $amount }, arredondado
pay-not-recorded = O Sello não respondeu, e este pagamento não foi registrado. Registre de novo, da mesma forma.
pay-changed-to = O carrinho foi alterado em outro dispositivo. Agora dá { $total }.
pay-card-use = Pagar com o vale
pay-card-empty = Esse vale não tem mais saldo.
pay-card-used = Esse vale já paga uma parte desta venda.

## After a sale: what happened, and what to do next

outcome-label = Resultado
outcome-change-due = Troco a devolver
outcome-paid = Pago
outcome-next = Próxima venda
outcome-next-hint = Ou leia o primeiro item do próximo cliente.
outcome-result-stamped = O fisco autorizou esta venda.
outcome-result-stamped-hint = Entregue o cupom.
outcome-result-stamped_late = A autorização chegou.
outcome-result-stamped_late-hint = Entregue o cupom definitivo.
outcome-result-cancelled = Esta venda foi estornada.
outcome-result-cancelled-hint = Devolva o dinheiro ao cliente.
outcome-result-provisional_offline = A venda está valendo, mas o fisco não respondeu.
outcome-result-provisional_offline-hint = Entregue o cupom provisório. O Sello obtém a autorização sozinho.
outcome-result-provisional_rejected = A venda está valendo, mas o fisco a rejeitou.
outcome-result-provisional_rejected-hint = Entregue o cupom provisório e peça a um gerente que corrija a venda.
outcome-result-pending_offline = A venda está valendo, mas fica sem cupom até a autorização chegar.
outcome-result-pending_offline-hint = Passe este número ao cliente, para ele retirar o cupom depois.
outcome-result-pending_rejected = A venda está valendo, mas o fisco a rejeitou.
outcome-result-pending_rejected-hint = Passe este número ao cliente e peça a um gerente que corrija a venda.
outcome-result-disputed = A venda está valendo, mas o fisco tem um documento diferente para ela.
outcome-result-disputed-hint = Passe este número ao cliente e avise um gerente. Não registre a venda de novo.
outcome-result-voucher = O documento fiscal ainda é devido.
outcome-result-voucher-hint = Entregue o comprovante e avise um gerente.
outcome-on-account = Anotado no fiado
outcome-card-left = Resta em { $card }: { $amount }
outcome-ask-to-print = Pergunte se o cliente quer o cupom.
outcome-print = Imprimir o cupom

## A blocked sale

blocked-title = Esta venda não foi concluída
blocked-because-offline = O fisco não respondeu, e esta loja não vende sem autorização.
blocked-because-rejected = O fisco rejeitou a venda.
blocked-because-queue_full = Ela não foi autorizada, e já há vendas demais aguardando autorização.
blocked-hand-back-cash = Devolva { $amount } em dinheiro.
blocked-hand-back-card = Estorne { $amount } na maquininha.
blocked-hand-back-transfer = Devolva a transferência de { $amount }.
blocked-hand-back-other = Devolva o pagamento de { $amount }.
blocked-next = Não entregue a mercadoria. O carrinho continua como estava, e você pode tentar de novo.
blocked-to-basket = Voltar ao carrinho
blocked-withheld = “{ $product }” agora vai sem GTIN. Receba o pagamento de novo.
blocked-allow = Liberar esta venda
blocked-not-charged = { $tender }: o valor de { $amount } não foi cobrado.

## The receipt

receipt-label = Cupom
receipt-qr = Código QR
receipt-logo = Logotipo da loja
receipt-print = Imprimir
receipt-pdf = PDF
receipt-a4 = A4
receipt-sent = Enviado para a impressora.
receipt-saved = Salvo como { $place }
receipt-none = Sem cupom
receipt-waiting = Ele aparece aqui assim que a autorização chegar.
receipt-blocked = A venda foi bloqueada no caixa.
