home-only = Só o computador principal da loja pode alterar isto.
home-away = Isto é alterado em { $computer }, o computador principal da loja, que está fora de alcance agora. Nada foi salvo.
home-silent = { $computer } parou de responder, então isto pode ter sido salvo ou não. Confira quando ele voltar.
kept-elsewhere = Isto foi feito em { $computer }, então só pode ser alterado lá.
kept-by-retired = Isto foi feito em { $computer }, que foi aposentado. O computador principal o assume depois de ter contato com todos os outros.
till-runs-elsewhere = { $till } funciona em outro computador. Faça isto lá ou, se ele foi desligado de vez, aposente-o antes.
till-of-retired = { $till } funcionava em um computador que foi aposentado. Gere um novo código de pareamento para ele no computador principal.
numbered-till-name = Caixa { $number }
noun-computer = computador
noun-shared-setting = um ajuste, ou produtos em lote

balance-out-of-reach = Este saldo não pode ser conferido enquanto { $computer } estiver fora de alcance. Use outra forma de pagamento ou tente de novo em instantes.
sale-out-of-reach = { $computer } precisa confirmar que esta venda não está sendo devolvida duas vezes, e está fora de alcance. Tente de novo quando ele voltar.
doing-out-of-reach = Continuar sem consultar o outro computador

computer-retired = Este computador foi aposentado, então não vende nem transmite mais nada. Ele entrega seus últimos registros à loja sozinho. Para usá-lo de novo, comece do zero e entre na loja outra vez.
computer-forked = Este computador voltou a um dia anterior e funcionou sozinho desde então, por isso não bate mais com os registros da loja. Ele não vende nem transmite mais nada. O que vendeu desde então só existe aqui e pode repetir números: guarde para o contador. Aposente-o em outro computador, depois comece do zero e entre na loja de novo.
put-back-and-caught-up = Este computador tinha voltado a um dia anterior. Ele busca o que falta nos outros computadores da loja e agora vende na série { $series }.
computer-key-lost = Este computador perdeu a chave mestra, então os outros computadores da loja não o reconhecem. Aposente-o em um deles e entre de novo com uma pasta de dados vazia.
computers-unheard = Aguardando contato com { $computers }. Até lá, este computador não assume saldos nem vendas de outro. Ligue cada um ou aposente-o.
computers-clash =
    { $count ->
        [1] Os computadores da loja fizeram algo sem saber um do outro, e isso precisa ser conferido.
       *[other] Os computadores da loja fizeram { $count } coisas sem saber um do outro, que precisam ser conferidas.
    }
queried-before-sending = Outro computador pode ter enviado isto, então o fisco é consultado antes.
silence-passed-on = O fisco pediu a outro computador da loja que aguardasse.
stock-note-sold-before-count = Vendido antes da contagem, em um caixa sem conexão
stock-note-merged = { $from } unido a { $into }
merge-needs-other = Escolha outro produto à venda para uni-lo.

clash-barcode = { $kept } e { $other } receberam o mesmo código de barras { $barcode }. A leitura encontra o primeiro.
clash-sku = Dois produtos receberam o SKU { $sku }. “{ $product }” agora tem { $now }.
clash-key = A venda { $number } em { $computer } foi enviada com a mesma chave de idempotência de outra. As duas valem: confira se é uma venda feita duas vezes.
clash-edit-late = { $computer } incluiu ou alterou isto enquanto estava sem conexão, e agora vale: { $what }.
clash-edit-overruled = { $computer } alterou isto enquanto estava sem conexão, mas vale a alteração do novo computador principal: { $what }.
clash-set-aside = Um registro de { $computer } ({ $kind }) foi guardado, mas não alterou nada, pois este computador já tinha outro no lugar.
clash-unknown = { $computer } registra coisas que só um Sello mais novo consegue ler. Elas ficam guardadas. Atualize o Sello neste computador.
overdraft-account = A conta de { $customer } está { $amount } acima do limite.
overdraft-card = Do vale-presente { $card } foi gasto { $amount } a mais do que ele tinha.
overdraft-refund = Da venda { $number } foi devolvido mais do que foi vendido.

computer-unknown = Aquele computador não conhece este.
computer-not-listening = Ele não aceita conexões de outros computadores.
computer-answer-unreadable = O que o outro computador enviou não pode ser lido.
records-broken = Os registros de { $computer } não continuam o diário dele, então foram recusados.
records-out-of-series = { $computer } numerou um documento na série { $series }, que não é dele, então seus registros foram recusados.
update-other-computer = Atualize o Sello em { $computer }. A versão dele, { $release }, é antiga demais para funcionar com esta.
update-this-computer = Atualize o Sello neste computador. { $computer } tem a versão { $release }, que não funciona mais com ele.
retire-this-computer = O computador principal não pode aposentar a si mesmo. Antes, torne outro caixa o principal.
retire-still-on = { $computer } ainda está respondendo. Antes, desligue-o de vez.
go-live-at-home = A entrada em produção é feita no computador principal da loja. Este caixa acompanha sozinho.
go-live-computer-away = { $computer } está fora de alcance e continuaria em treinamento. Ligue-o ou aposente-o.
series-blocks-used-up = A loja não tem mais séries para dar a outro computador.
series-of-another-computer = Essa série não é deste computador.

join-needs-empty-folder = Este computador já tem uma loja, e um caixa independente começa vazio. Escolha “Começar do zero” em Ajustes → Este computador, ou use outra pasta de dados.
join-unfinished = Este computador começou a entrar em uma loja e não terminou. Entre de novo na mesma loja ou remova a pasta de dados para recomeçar.
join-not-home = Esse não é o computador principal da loja. Gere um código em { $computer } e use o endereço dele.
join-other-release = Este computador tem o Sello { $own } e o principal da loja tem o { $home }. Atualize o mais antigo.
join-home-too-old = Nada nesse endereço aceita caixas autônomos. Confira o endereço e atualize o Sello lá.
join-id-taken = Este computador sorteou um id que já existe. Entre de novo com o mesmo código.
join-till-being-paid = { $till } tem uma compra parcialmente paga. Conclua essa venda antes.
too-many-computers = Uma loja pode ter no máximo { $most } computadores.
window-not-paired = Esta janela não está pareada com um servidor.
set-aside-live = { $shop } está em produção neste computador. Use outro computador, ou aposente este antes.
missing-may-come-back = Os outros computadores da loja devolvem o que tiverem disto. Confira em Vendas quando estiverem ao alcance.
clash-product = “{ $name }” a { $price }
join-code-wrong = Esse código está errado, usado ou expirado, ou foi gerado em um computador que não é o deste endereço.
