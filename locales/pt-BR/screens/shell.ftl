## Words that many screens use

common-delete-key = Del
common-close = Fechar
common-done = Pronto
common-enter-key = Enter
common-erase = Apagar
common-loading = Carregando…
common-name = Nome
common-next = Próxima
common-no-connection = Sem conexão com o Sello. Verifique a rede; nada do que já foi registrado se perde.
common-ok = OK
common-yes = sim
common-no = não
common-previous = Anterior
common-range-open = { $first }–{ $last }, e há mais
common-range = { $first }–{ $last } de { $total }
common-remove = Remover
common-save = Salvar
common-saved = Salvo.
common-shown-once = Copie agora. Não será possível ver de novo.
common-try-again = Tentar de novo
common-fill-in = Preencha “{ $field }”.
common-check = Confira “{ $field }”.
common-stray-scan = Isso foi uma leitura do scanner, e nada foi feito com ela. Termine aqui e leia de novo.

## Typed numbers

numbers-missing = Digite um número.
numbers-unreadable = “{ $typed }” não é um número.
numbers-ambiguous = “{ $typed }” pode ser lido de dois jeitos. É { $one } ou { $other }?
numbers-whole = Digite um número inteiro.
numbers-decimals = Digite no máximo { $most } casas decimais.
numbers-range = Digite de { $least } a { $most }.
numbers-unusual = { $value } é muito mais que o normal. Está certo?
numbers-confirm = Sim, { $value }
numbers-unusually-low = { $value } é muito menos que o normal. Está certo?
numbers-replaces = Isto substitui o número, e não soma a ele. São { $value } no total?

## The rail of screens

rail-label = Telas
nav-sell = Vender
nav-sales = Vendas
nav-customers = Clientes
nav-queue = Fila
nav-settings = Ajustes
rail-practice = Treino
nav-shift = Turno
rail-keys = Atalhos
rail-lock = Bloquear
nav-catalogue = Catálogo
nav-stock = Estoque
nav-reports = Relatórios

## Signing in

entrance-welcome = Boas-vindas ao Sello
entrance-sign-in = Entrar
entrance-sign-in-help = Um gerente gera um código de pareamento em Ajustes → Caixas ou com o comando “sello sign-in”.
entrance-secret = Código de pareamento, link ou chave de API

## The status strip

strip-sandbox = TESTE
strip-link-checking = Consultando o fisco
strip-link-up = Fisco no ar
strip-link-down = Fisco fora do ar
strip-link-credentials_refused = Credenciais recusadas
strip-link-certificate_missing = Sem certificado
strip-link-access_suspended = Acesso suspenso
strip-queue = Fila { $depth } / { $limit }
strip-waiting = {" "}· { $jobs } em espera
strip-about = aprox. { $time }
strip-due = {" "}· vence em { $wait }
strip-overdue = {" "}· prazo vencido

## Warnings above every screen

alerts-label = Avisos
alerts-queue-paused = A fila está pausada.
alerts-queue-nearly = A fila de vendas sem autorização está quase no limite de vendas ou de tempo. Avise um gerente.
alerts-queue-full = A fila de vendas sem autorização chegou ao limite de vendas ou de tempo. Vendas não autorizadas podem ser bloqueadas. Avise um gerente.
alerts-drift =
    { $direction ->
        [ahead] O relógio deste computador está { $gap } adiantado em relação ao do fisco. Os cupons usam o horário do fisco.
       *[behind] O relógio deste computador está { $gap } atrasado em relação ao do fisco. Os cupons usam o horário do fisco.
    }
alerts-recovered = O caixa parou no meio de uma venda. Essa venda está valendo: não a registre de novo.
alerts-show-sale = Ver a venda
alerts-half-printed = Um cupom pode ter saído pela metade: { $why }.
alerts-half-printed-balance = Um vale ou um extrato pode ter saído pela metade: { $why }.
alerts-print-copy = Imprimir segunda via
alerts-came-out = Não precisa

## Practice drills

practice-title = Treino
practice-intro = Escolha como o fisco de demonstração se comporta e registre uma venda.
practice-drill-healthy = Normal
practice-drill-healthy-hint = Toda venda é autorizada na hora.
practice-drill-down = Fisco fora do ar
practice-drill-down-hint = As conexões são recusadas, como em uma queda do serviço.
practice-drill-slow = Lento
practice-drill-slow-hint = Cada resposta leva quatro segundos.
practice-drill-rejects = Rejeita
practice-drill-rejects-hint = Toda venda é rejeitada, com um motivo.
practice-drill-loses_replies = Perde respostas
practice-drill-loses_replies-hint = Faz o trabalho, mas a maioria das respostas não chega.
