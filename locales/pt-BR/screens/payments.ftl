charge-kind-debit = Cartão de débito
charge-kind-credit = Cartão de crédito
charge-kind-pix = PIX
charge-instalments-label = Parcelas no crédito
charge-in-full = Crédito à vista
charge-instalments =
    { $count ->
        [1] { $count } parcela
       *[other] { $count } parcelas
    }
charge-cancel = Cancelar a cobrança
charge-manager-may = Se o cliente não puder esperar, um gerente pode decidir:
charge-covers-all = Está tudo pago. Não cobre de novo.
charge-finish = Concluir a venda
charge-awaits-sale = Já foi pago { $amounts } com cartão ou PIX. Conclua a venda ou estorne.
charge-show = Abrir pagamento
charge-give-back = Estornar o valor
charge-give-back-question = { $amount } volta para o cartão ou a conta de onde veio.
charge-giving-back = O estorno foi pedido. Ele fica na Fila até ser concluído.
charge-cleared = O valor de { $amount } pago com cartão ou PIX volta sozinho para o cliente.
blocked-charge-stays = { $amount } ({ $means }) continua pago. Não cobre de novo: tente a venda outra vez ou estorne.
reverse-charged = O Sello estorna { $charged } sozinho: não entregue esse valor.
reverse-charged-done = Cancelada. O estorno de { $charged } foi pedido.

pix-code = Código PIX
pix-print = Imprimir o código
pix-check-the-bank = Nada confirma este código. Confira no aplicativo do banco da loja que o dinheiro chegou, e não no celular do cliente.
pix-has-arrived = O dinheiro chegou
pix-not-paid = Não foi pago
display-scan = Leia o código para pagar com PIX
display-use-terminal = Pague na maquininha
display-checking = Um momento: estamos conferindo seu pagamento

charge-state-waiting = Aguardando
charge-state-unknown = Desconhecido
charge-state-approved = Pago
charge-state-declined = Não pago
charge-state-reversing = Em estorno
charge-state-reversed = Estornado
charge-authorisation = Autorização { $code }
charge-payback-under_way = { $amount } em estorno
charge-payback-done = { $amount } estornado
charge-payback-refused = Não foi possível estornar { $amount }
charge-payback-by_hand = { $amount } resolvido por um gerente
charge-verdict-saw_approved = Eu vi que foi aprovado
charge-verdict-saw_approved-hint = Só se a maquininha ou o banco da loja mostrar a aprovação. Ele passa a contar como pago. O caixa continua consultando e avisa um gerente se não foi.
charge-verdict-take_other_payment = Receber de outra forma
charge-verdict-take_other_payment-hint = O cliente paga de novo. Se esta cobrança também tiver sido paga, o dinheiro volta sozinho. Avise o cliente.
charge-verdict-record = Registrar
charge-ask-now = Consultar agora
charge-pay-back-again = Tentar estornar de novo
charge-asking-again = Consultando o provedor agora.
charge-open-sale = Abrir a venda
charge-exchanges = Mensagens com o provedor
charge-no-exchanges = Nada foi enviado.
charge-operation-sign_in = Autenticação
charge-operation-charge = Cobrança enviada
charge-operation-query = Consulta
charge-operation-stop = Pedido de cancelamento
charge-operation-pay_back = Pedido de estorno
charge-show-all = Mostrar também os resolvidos
charge-all-settled = Todos os pagamentos com cartão e PIX estão resolvidos.
charge-none = Nada foi cobrado ainda.
queue-documents = Documentos fiscais
reports-tender-kinds = Débito, crédito e PIX

reconcile-title = Conciliar com o provedor
reconcile-day = Dia
reconcile-compare = Conciliar
reconcile-matched =
    { $count ->
        [1] { $count } pagamento confere.
       *[other] { $count } pagamentos conferem.
    }
reconcile-differ =
    { $count ->
        [1] { $count } não confere.
       *[other] { $count } não conferem.
    }
reconcile-totals = Aqui { $here }, no provedor { $there }.
reconcile-difference = Diferença
reconcile-here = Aqui
reconcile-there = Provedor
reconcile-kind-only_here = O provedor não lista
reconcile-kind-only_there = Não foi cobrado pelo caixa
reconcile-kind-amount_differs = Os valores diferem
reconcile-kind-unknown = O resultado não é conhecido aqui
reconcile-nothing = Nada foi cobrado nesse dia.

settings-tab-payments = Cartões e PIX
settings-intro-payments = Envie o valor para a maquininha ou o banco, para ninguém digitar duas vezes.
payments-real-money = Esta loja está em treino, mas uma conta real abaixo movimenta dinheiro de verdade. Use a maquininha de treino ou uma conta de teste do provedor.
payments-set-up = Configurado
payments-secrets-kept = Chaves e certificados ficam lacrados e não são mostrados de novo. Deixe em branco para mantê-los.
payments-test = Testar a conta salva
payments-remove = Remover a conta
payments-remove-question = Remover { $provider }? O caixa não poderá mais cobrar nem estornar por essa conta.
terminal-title = Maquininha de { $till }
terminal-none = Nenhuma está conectada, então o operador digita o valor na maquininha.
terminal-is-practice = A maquininha de treino. Ela não movimenta dinheiro, e suas falhas ficam em Treino.
terminal-is-reader = A maquininha SumUp “{ $name }”.
terminal-use-practice = Usar a maquininha de treino
terminal-remove = Desconectar
terminal-remove-question = Os operadores deste caixa vão digitar cada valor na maquininha.
terminal-needs-account = Para parear uma maquininha SumUp, salve antes a conta abaixo.
terminal-code = Código de pareamento
terminal-code-hint = Na maquininha: Conexões → API → Conectar.
terminal-pair = Parear a maquininha
terminal-paired = A SumUp aceitou o código. A maquininha confirma na própria tela.
terminal-list = Escolher uma já pareada
terminal-unconfirmed = Ainda não confirmada
terminal-use = Usar neste caixa
terminal-no-readers = Nenhuma maquininha está pareada com esta conta.

practice-terminal-intro = Escolha como a maquininha de treino se comporta e cobre um cartão ou PIX.
practice-terminal-approves = Aprova
practice-terminal-approves-hint = O cliente paga na hora.
practice-terminal-declines = Recusa
practice-terminal-declines-hint = Todo cartão é recusado.
practice-terminal-hesitates = Cliente demora
practice-terminal-hesitates-hint = Ninguém paga, então cancele.
practice-terminal-races = Paga quando você cancela
practice-terminal-races-hint = O cartão é passado bem nessa hora.
practice-terminal-loses_replies = Cobra sem responder
practice-terminal-loses_replies-hint = Cobra, e nenhuma resposta chega.
practice-terminal-loses_requests = Não recebe nada
practice-terminal-loses_requests-hint = Não cobra, e nenhuma resposta chega.
practice-terminal-refuses_refunds = Recusa estornos
practice-terminal-refuses_refunds-hint = Eles esperam um gerente na Fila.
charge-verdict-noted = Marcar como visto
charge-verdict-noted-hint = Isto só retira o aviso. O que está sendo devolvido continua indo sozinho, então não pague ao cliente.
charge-verdict-settled_by_hand = Resolver manualmente
charge-verdict-settled_by_hand-hint = O caixa para de consultar e não devolve mais nada: o que for devido ao cliente, você devolve. Confira antes a lista do provedor, para não devolver duas vezes.
charge-left-on-basket = Ainda não tem venda. Conclua a venda naquele caixa ou devolva o dinheiro.
charge-by-hand = Outra maquininha
charge-by-hand-hint = Cobre primeiro naquela maquininha. O caixa só registra o cartão ou PIX.
charge-goes-to-terminal = No cartão, o valor é enviado à maquininha.
charge-overpaid = O carrinho agora vale menos do que foi cobrado. Estorne esse pagamento abaixo e cobre o novo valor.
charge-stop-takes-time = A maquininha pode levar pouco mais de um minuto para confirmar.
charge-unsettled-at-till = Há pagamentos com cartão ou PIX pendentes neste caixa: { $amounts }. Eles saem na redução Z e continuam na Fila.
refund-hand-back-charge = O estorno de { $amount } ({ $means }) é automático. Não entregue esse valor.
swap-back-charge = Estorno automático no cartão ou PIX
refund-charge-stuck = Por enquanto, não é possível estornar { $amount } ({ $means }) automaticamente.
refund-by-hand = O caixa não envia este valor: faça a devolução você.
refund-pix-or-transfer = PIX ou transferência
payments-test-passed = { $provider }: o teste passou, e as credenciais da loja foram aceitas.
reconcile-hint = Compara as vendas de um dia com a lista do próprio provedor. Os valores já descontam os estornos.
reconcile-kind-still_owed = Ainda há valor a estornar ao cliente
reconcile-kind-no_sale = Foi pago, e não tem venda
