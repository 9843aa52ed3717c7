## Setting a shop up

setup-title = Configure sua loja
setup-progress = Etapas
setup-step-of = Etapa { $step } de { $steps }
setup-back = Voltar
setup-next = Continuar
setup-skip = Pular por enquanto
setup-finish = Começar a vender
setup-without-file = Começar sem este arquivo
setup-step-language = Idioma
setup-step-language-hint = Para as telas e os cupons. Dá para mudar depois.
setup-step-shop = Sua loja
setup-step-shop-hint = Estes dados saem em todos os cupons.
setup-step-regime = Fisco
setup-step-regime-hint = O que o fisco precisa saber. Seu contador tem quase tudo, e dá para terminar depois em Ajustes.
setup-step-policy = Quando algo dá errado
setup-step-policy-hint = O que o caixa faz quando o fisco está fora do ar ou recusa uma venda.
setup-step-manager = Gerente
setup-step-manager-hint = O PIN do gerente desbloqueia o caixa e aprova devoluções e alterações.
setup-step-backups = Cópias de segurança
setup-step-backups-hint = Escolha uma pasta em outro disco, como um pen drive que fique sempre conectado. Se o disco deste computador estragar, você perde segundos de vendas, e não todas.
setup-step-printer = Impressora
setup-step-printer-hint = Sem ela, os cupons aparecem na tela e podem ser salvos em PDF.
setup-step-products = Produtos
setup-step-products-hint = Traga a lista do seu caixa antigo ou cadastre os produtos ao escaneá-los.
setup-code = Código de configuração
setup-code-hint = O comando “sello serve” o mostrou ao iniciar.
setup-regime = Regime fiscal (não pode ser trocado depois)
setup-environment = Ambiente
setup-environment-sandbox = Treino (homologação)
setup-environment-sandbox-hint = Os cupons saem marcados como teste e não têm valor fiscal.
setup-environment-production = Produção
setup-environment-production-hint = Toda venda é um documento fiscal de verdade, desde a primeira.
setup-create = Criar a loja
setup-only-choice = A lei não permite outra opção aqui.
setup-pin-again = Repita o PIN
setup-pins-differ = Os dois PINs são diferentes.
setup-has-manager = { $name } é gerente. Cadastre mais pessoas em Ajustes → Equipe.

## The first screen

welcome-set_up = Configurar minha loja
welcome-set_up-hint = Uns dez minutos, do nome da loja à primeira venda.
welcome-demo = Abrir a loja de demonstração
welcome-demo-hint = Quarenta produtos e um fisco de treino. Nada sai deste computador.
welcome-join = Entrar em uma loja
welcome-join-hint = Faça deste computador mais um caixa de uma loja que já usa o Sello.
welcome-restore = Restaurar um backup
welcome-restore-hint = Continue a partir de um arquivo de backup.

## Going live

live-is-live = Esta loja está em produção. Suas vendas são documentos fiscais de verdade.
live-obstacles = Antes de entrar em produção
live-ready = Não há nenhum impedimento.
live-what = O que muda em produção
live-consequence-real = Toda venda passa a ser um documento fiscal de verdade. Não há volta ao treino.
live-consequence-series = A numeração recomeça. As vendas de treino ficam fora dos relatórios, e o estoque que baixaram é devolvido.
live-consequence-keys = As chaves de API deixam de funcionar, e os aparelhos pareados precisam de um novo código. Os caixas independentes acompanham sozinhos.
live-type-name = Digite o nome da loja, { $name }, para confirmar
live-confirm = Entrar em produção de vez

## This computer

computer-shops = Lojas neste computador
computer-current = Aberta agora
computer-open = Mudar para ela
computer-add = Adicionar loja
computer-address = Endereço do computador principal
computer-join-hint = No computador principal da loja, um gerente vê o endereço e gera um código em Ajustes → Caixas.
computer-join = Parear este caixa
computer-joined = Este computador é um caixa da loja em { $url }.
computer-revoked = Este caixa não está mais pareado
computer-leave = Sair do servidor
computer-leave-question = Este computador deixa de ser um caixa daquela loja. As vendas ficam no servidor, e para voltar é preciso um novo código.

## Pairing

pairing-code = Código de pareamento
pairing-make = Parear um aparelho
pairing-title = Parear um aparelho com { $till }
pairing-hint = Vale uma vez, por até uma hora. Enquanto a loja não tiver equipe, esse aparelho pode fazer tudo.
pairing-type-at = No aplicativo Sello, escolha “Entrar em uma loja”, informe o endereço { $url } e digite o código.
pairing-link = Ou abra este link no navegador dele
pairing-needs-network = Ligue o acesso pela rede para parear outro aparelho.
pairing-devices = Aparelhos pareados
pairing-since = Pareado em { $at }
pairing-none = Nenhum aparelho pareado.
pairing-revoke-question = O aparelho pareado com “{ $till }” para de vender na hora. As vendas dele permanecem.
pairing-this-one = Este aparelho
pairing-this-device = Este é o aparelho que você está usando. Ele sai na hora e precisará de um novo código de pareamento, gerado em outro caixa ou na linha de comando.

## Lost answers

lost-server = Este caixa perdeu o servidor da loja e não pode vender. Ele continua tentando sozinho.
lost-in-doubt = Um pagamento ficou sem resposta. Não registre de novo: o caixa está verificando o que aconteceu.
lost-sold = A conexão voltou. O pagamento foi registrado.
lost-not-sold = A conexão voltou. Nada foi vendido: registre o pagamento de novo ou devolva o dinheiro.
lost-finding-out = A última ação ficou sem resposta. Não repita: o caixa está verificando o que aconteceu.
lost-fate-recorded = A ação que ficou sem resposta foi registrada. Não repita.
lost-fate-unrecorded = A ação que ficou sem resposta não valeu, e nada foi registrado. Faça de novo.
lost-fate-untold = Não se sabe se a ação que ficou sem resposta foi registrada. Confira antes de repetir.
lost-secret = Foi criado, mas o segredo se perdeu no caminho e não pode ser mostrado de novo. Remova-o, se estiver na lista, e crie outro.
lost-settle-first = O último pagamento não está resolvido, então nada foi adicionado. Resolva isso primeiro.

## Backups

backups-plan = Backups automáticos
backups-every-hours = Horas entre backups
backups-keep = Backups a manter
backups-folder = Pasta
backups-folder-hint = No computador que guarda a loja, de preferência em outro disco. Em branco, é “backups” na pasta de dados.
backups-list = Backups feitos
backups-now = Fazer backup agora
backups-made = Backup feito.
backups-none = Nenhum backup ainda.
backups-restore = Restaurar
backups-file = Arquivo ou pasta da cópia, com o caminho completo
backups-restore-hint = Tudo o que veio depois e ainda puder ser lido é reposto, então a restauração não desfaz nada. A numeração passa para séries novas. Os registros substituídos ficam guardados na pasta de dados.
backups-restart = O backup de { $at } está íntegro. Feche o Sello e abra de novo para restaurá-lo.
backups-by-command = Para restaurar, pare o Sello no servidor e execute lá este comando:
backups-command = sello restore ARQUIVO
backups-drives = Discos encontrados
backups-no-drives = Nenhum outro disco foi encontrado. Conecte um e ele aparece aqui, ou digite uma pasta.
backups-same-drive = Estas cópias ficam no mesmo disco que os registros: se ele estragar, perdem-se os dois.
backups-same-drive-continue = Escolha outro disco, ou continue para deixar assim por enquanto.
backups-trail = Entre uma cópia e outra, cada venda nova é acrescentada à mesma pasta em segundos.
backups-trail-written = Último acréscimo: { $at }.
backups-none-in-reach = Nenhuma cópia pode ser vista na pasta agora.
backups-restore-anyway = Substituir esta loja

## Retiring

retire-title = Aposentar o computador antigo
retire-question = O computador ou a pasta de onde esta loja veio foi desligado de vez? Este então vai consultar no fisco as vendas não enviadas dele, e enviá-las.
retire-warning = Se ele voltar a ser ligado, os dois podem enviar a mesma venda. Isto não pode ser desfeito.
retire-confirm = Foi desligado de vez
retire-done = O computador antigo foi aposentado.
