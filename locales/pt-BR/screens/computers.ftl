strip-on-its-own = Sozinho
alone-title = Este caixa está sozinho
alone-goes-on = { $computer } está fora de alcance. Continue vendendo: este caixa transmite, imprime, devolve as próprias vendas e fecha o turno como sempre, e se atualiza sozinho.
alone-waits = O que precisa esperar
alone-waits-balances = Pagar com vale-presente ou fiado
alone-waits-refunds = Devoluções e vendas em espera de um caixa fora de alcance
alone-waits-edits = Importar, e alterar preços, estoque, equipe e ajustes. É possível digitar um produto ou cliente novo.
alone-allowance = Um gerente pode autorizar um pagamento ou devolução assim, até o limite da loja.

settings-tab-computers = Computadores
settings-intro-computers = Cada um tem a loja inteira e continua vendendo sozinho. O principal cuida do catálogo, da equipe, dos ajustes e dos saldos.
computers-home = Principal
computers-in-reach = Ao alcance
computers-out-of-reach = Fora de alcance
computers-last-contact = Último contato
computers-never = Nenhum ainda
computers-unsent = Registros não repassados
computers-queued = Na fila dele
computers-version = Versão
computers-retired = Aposentados
computers-add-hint = Para incluir ou substituir um computador, gere um código de pareamento no principal, em Ajustes → Caixas.
computers-kept-by = Estorno ou correção só em { $computer }

retiring-action = Aposentar
retiring-title = Aposentar { $computer }
retiring-what = O principal assume as vendas dele, e consulta no fisco cada uma que está pendente antes de enviá-la.
retiring-fate = O que aconteceu com { $computer }?
retiring-broken = Quebrou ou foi desligado de vez
retiring-broken-hint = Se voltar a ser ligado na loja, ele entrega as últimas vendas e não vende mais.
retiring-stolen = Foi perdido ou roubado
retiring-stolen-hint = Ele é bloqueado: a loja não lhe dá nem aceita nada.
retiring-warning = Confira se { $computer } está mesmo desligado. Se for só um cabo solto, ele pode enviar a mesma venda que o principal. Isto não pode ser desfeito.
retiring-credentials = Ele guarda as credenciais fiscais e de pagamento da loja. Troque-as se o disco sair das suas mãos.
retiring-lost-after = O que ele registrou depois de { $at } pode estar faltando aqui.
retiring-lost-unknown = Não se sabe até quando os registros dele chegaram, então alguns podem estar faltando aqui.
retiring-confirm = Aposentar { $computer } de vez
retiring-done = { $computer } foi aposentado.
retiring-since = Aposentado em { $at }.
retiring-shut-out = Bloquear
retiring-is-shut-out = Bloqueado

promote-action = Tornar este o principal
promote-what = Este computador passa a cuidar do catálogo, da equipe, dos ajustes e dos saldos, e os outros caixas o seguem. Faça isto em um só computador.
promote-returns = Vai voltar, ou não tenho certeza
promote-returns-hint = Ele volta como um caixa comum. Vales e fiado esperam até lá, ou até você aposentá-lo.
promote-gone = Foi desligado de vez
promote-gone-hint = Ele é aposentado, e este computador assume as vendas dele e os saldos.
promote-home-stays = { $computer } continua como um caixa comum.
promote-confirm = Tornar principal
promote-done = Este computador agora é o principal da loja.

whereabouts-action = Informar o endereço
whereabouts-title = Onde está { $computer }?
whereabouts-hint = Os computadores se encontram sozinhos na rede da loja. Se ele está ligado e não é encontrado, veja o endereço nele, em Ajustes → Caixas.
whereabouts-confirm = Chamar neste endereço
whereabouts-done = { $computer } respondeu.

allowance-legend = Quando um vale, um fiado ou a venda de outro caixa não pode ser conferido
allowance-refuse = Recusar
allowance-refuse-hint = Nada é gasto ou devolvido duas vezes. O cliente paga de outro jeito ou volta depois.
allowance-allow = Deixar um gerente autorizar
allowance-allow-hint = Até um valor. O que acabar gasto duas vezes aparece aqui.
allowance-amount = No máximo, por venda ou devolução

clashes-title = Feito sem um saber do outro
clashes-seen = Marcar como visto
clashes-overdraft = Gasto duas vezes
clashes-merge = Juntar os dois
clashes-merge-hint = O primeiro mantém o preço e recebe o estoque do segundo, que é arquivado. As vendas passadas ficam como estão.

computer-join-shop = Entrar na loja
joining-way = Este computador será
joining-standing = Um caixa independente
joining-standing-hint = Guarda uma cópia da loja e continua vendendo se o computador principal ou a rede cair.
joining-screen = Só uma tela
joining-screen-hint = Não guarda nada e para junto com o computador principal.
joining-copying = Copiando a loja. Anos de vendas podem levar vários minutos.
standing-title = Tornar este caixa independente
standing-hint = Ele mantém o nome e começa uma nova numeração. Feche o turno antes, e depois configure de novo a impressora e a maquininha.
standing-confirm = Tornar independente
afresh-title = Começar do zero
afresh-hint = Para entrar em uma loja como caixa independente, este computador não pode ter outra.
afresh-question = As lojas deste computador são guardadas em uma pasta dentro da pasta de dados. Nada é apagado, e o Sello volta a abrir na tela de boas-vindas.
afresh-restart = Feche o Sello e abra de novo.
joining-as-screen = Ser uma tela da loja de outro computador
computers-is-home = Este computador é o principal da loja.
computers-is-standing = Este computador é um caixa independente. O principal da loja é { $computer }.
computers-as-last-heard = Este computador não faz mais parte da loja. A lista está como no último contato.
retiring-baskets = As vendas abertas ou em espera nele precisam ser registradas de novo.
alone-parked = O que está em espera em { $computer } só aparece quando ele voltar.

branch-stopped = Parado
branch-what-to-do = Ele voltou a um dia anterior e funcionou sozinho. Aposente-o, guarde a pasta de dados dele para o contador e entre na loja de novo com uma pasta vazia.
branch-sales =
    { $count ->
        [1] { $count } venda ou devolução feita depois de voltar no tempo
       *[other] { $count } vendas e devoluções feitas depois de voltar no tempo
    }
branch-sales-hint = Elas não entram aqui em relatório, estoque ou saldo, e outras vendas podem ter os mesmos números. Ninguém transmite as que ainda não foram autorizadas. A tela Vendas dele mostra quais foram autorizadas, bloqueadas ou estornadas.
branch-only-first = Só as primeiras { $shown } aparecem aqui.
branch-number = Número
branch-when = Quando
branch-total = Total
branch-retiring = O principal assume as vendas que ele fez antes de voltar no tempo. As posteriores não são contadas nem transmitidas, então guarde a pasta de dados dele para o contador.
