### Singulars are [1], because [one] also takes zero in Portuguese.

## Reports

reports-title = Relatórios
reports-period = Período
reports-preset-today = Hoje
reports-preset-week = 7 dias
reports-preset-thirty = 30 dias
reports-preset-month = Este mês
reports-preset-last_month = Mês passado
reports-preset-year = Este ano
reports-preset-custom = Personalizado
reports-from = De
reports-to = Até
reports-part-day = Dia
reports-part-month = Mês
reports-part-year = Ano
reports-practice = Mostrar vendas de treino
reports-practice-note = Estas são vendas de treino. Elas não entram em nenhum relatório real.
reports-save = Salvar { $format }
reports-file-name = relatorio
reports-practice-file-name = treino
reports-basket = Ticket médio
reports-basket-hint = Faturamento por venda
reports-before = Período anterior
reports-change = Em relação ao período anterior
reports-losses = Perdas, a preço de custo
reports-takings = Faturamento
reports-takings-hint = Com impostos, menos devoluções
reports-tax = Impostos
reports-tax-hint = Incluídos no faturamento
reports-count = Operações
reports-count-hint = Vendas e devoluções
reports-best-day = Melhor dia
reports-best-hour = Melhor horário
reports-none = Nenhuma venda neste período
reports-none-hint = Escolha um período maior, ou volte depois da primeira venda.
reports-by-day = Faturamento por dia
reports-by-hour = Faturamento por hora
reports-chart-hint = Toque em uma barra ou use as setas.
reports-transactions =
    { $count ->
        [1] { $count } operação
       *[other] { NUMBER($count, useGrouping: "auto") } operações
    }
reports-products = Produtos
reports-categories = Categorias
reports-cashiers = Operadores
reports-tenders = Formas de pagamento
reports-offers = Descontos de promoções
reports-sold = qtd. { $quantity }
reports-show-more = Mostrar mais
reports-tax-rates = Impostos por alíquota
reports-rate = Alíquota
reports-with-tax = Faturamento com impostos
reports-total = Total
reports-fiscal-title = Saúde fiscal
reports-fiscal-stamped = Autorizadas no caixa
reports-fiscal-stamped-hint = Antes de o cliente sair
reports-fiscal-latency = Resposta do fisco
reports-fiscal-latency-hint = Em média
reports-fiscal-offline = Fisco fora do ar
reports-fiscal-outage-count =
    { $count ->
        [1] { $count } queda
       *[other] { $count } quedas
    }
reports-fiscal-rejected = Rejeições
reports-fiscal-rejected-hint = Recusadas pelo fisco
reports-fiscal-outcomes = Como as vendas saíram do caixa
reports-fiscal-issued = Emitida
reports-fiscal-bands = Tempo de resposta
reports-fiscal-up-to = Até { $time }
reports-fiscal-outages = Quedas
reports-fiscal-no-outages = Nenhuma queda neste período.
reports-fiscal-ongoing = Em andamento
reports-fiscal-reasons = Rejeições por motivo
reports-fiscal-no-rejections = Nada foi rejeitado neste período.
reports-fiscal-nothing = Nada neste período.
reports-archive-title = Para o contador
reports-archive-hint = Um arquivo zip com os documentos fiscais do mês, a lista deles e os que ainda estão pendentes.
reports-archive-action = Salvar o mês
reports-archive-file-name = documentos
reports-rounding = Arredondamento

## Margin

margin = Margem
margin-hint = { $percent } do faturamento sem imposto
margin-percent = Margem %
margin-net = Faturamento sem imposto
margin-cost = Custo das mercadorias
margin-cost-hint = Como estava em cada venda
margin-uncosted = Mercadorias sem custo renderam { $amount } sem imposto. Tudo isso conta como margem, e nada entra no percentual.
margin-no-cost = Sem custo
margin-by = Margem por
margin-by-products = Produto
margin-by-categories = Categoria
margin-by-days = Dia

## The accountant’s book

book-title = Livro de vendas
book-hint = Uma linha por documento, com líquido e imposto por alíquota, pagamentos e cliente, e os totais de cada dia.
book-xlsx = Salvar para Excel, com todas as tabelas
book-one-table = Ou uma tabela
book-table-documents = Documentos
book-table-days_by_rate = Dias por alíquota
book-table-days_by_tender = Dias por forma de pagamento
book-table-days = Dias, com margem
book-table-categories = Categorias, com margem
book-table-products = Produtos, com margem
book-file-name = livro
