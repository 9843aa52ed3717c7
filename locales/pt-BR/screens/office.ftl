nav-shops = Lojas
nav-transfers = Transfer.
office-welcome = Escolha sua senha
office-password = Senha
office-new-password = Nova senha, com 10 caracteres ou mais
office-has-password = Já tenho uma senha
office-forgot = Esqueceu? Um gerente de todas as lojas pode gerar um novo link.
office-sign-out = Sair
office-all-shops = Todas as lojas
office-code-lasts = Vale uma vez, por uma semana.
office-find-sale = Número inteiro ou QR code
office-taxpayer = Contribuinte
office-by-shop-title = Por loja
office-stock-value = Estoque atual, a custo
office-by-shop = Preços e estoque por loja
office-in-the-shops = Nas lojas
office-prices = Preços
office-stock-by-shop = Estoque, do menor ao maior
office-no-stock = Nenhuma loja registrou estoque ainda.
office-queue-hint = Cada loja transmite os próprios documentos. O que precisa de um gerente é resolvido na loja.
office-queue-pending = Aguardando
office-queue-dead = Precisam de um gerente
office-queue-completed = Resolvidos
office-queue-last-day = Novos ou tentados nas últimas 24 horas
office-queue-empty-hint = Até onde a matriz sabe, tudo foi transmitido.
office-transfers-hint = A loja envia e recebe mercadoria em Estoque → Transferências.
office-customers-hint = Estes são conhecidos em todas as lojas, com um só saldo. O cliente que uma loja cadastra continua sendo só dela.
office-tab-people = Acessos
office-tab-staff = Equipe dos caixas
office-tab-policy = Política
office-tab-keys = Chaves de API
office-intro-people = Quem pode entrar nesta matriz, e para quais lojas.
office-intro-staff = Podem trabalhar nos caixas de todas as lojas. Cada loja também pode cadastrar os seus.
office-intro-policy = O que os caixas fazem enquanto a venda não é autorizada. Depois de salva aqui, vale em toda loja cuja lei a permita.
office-intro-keys = As chaves permitem que outros programas leiam toda a rede e acompanhem as filas.

board-find = Nome, grupo ou nº fiscal
board-health = Situação fiscal
board-severity-urgent = Agir agora
board-severity-warning = Atenção
board-severity-fine = Em ordem
board-severity-left = Fora da rede
board-up-to-date = Todas as lojas têm a versão { $version } do catálogo e dos ajustes da rede.
board-behind =
    { $count ->
        [1] { $count } loja ainda não tem a versão { $version } do catálogo e dos ajustes da rede.
       *[other] { $count } lojas ainda não têm a versão { $version } do catálogo e dos ajustes da rede.
    }
board-none = Nenhuma loja ainda
board-none-hint = Adicione uma. A primeira traz o catálogo, se a rede ainda não tiver um.
board-no-match = Nenhuma loja encontrada
board-no-match-hint = Tente menos palavras ou outra situação.
board-practising = em treino
board-queued = { $count } na fila
board-oldest = o mais antigo há { $age }
board-due = Prazo: { $at }
board-queue-empty = Nada na fila
board-heard = Contato há { $age }
board-version = Versão { $version }
board-edit = Editar { $name }
board-invite = Adicionar loja
board-invite-hint = O gerente da loja informa o endereço desta matriz e um código em Ajustes → Matriz.
board-make-code = Gerar código
board-command = Execute isto no computador novo
board-rebuild = Reconstruir loja perdida
board-rebuild-hint = Só se todos os computadores de { $name } foram perdidos. Um novo recebe o que a matriz tem da loja, e os antigos perdem o acesso.
board-group = Grupo
board-group-hint = As lojas de um grupo podem ter os mesmos preços. Digite um nome novo para criar um.
board-let-go = Tirar da rede
board-let-go-question = Tirar { $name } da rede? Ela segue sozinha com o catálogo que tem. O histórico fica aqui.

price-of-chain = Preço da rede
price-group = Grupo { $name }
price-from = a partir de { $day }
price-for = Um preço para
price-choose = Escolha
price-starts = Começa em
price-set = Definir preço
price-is-set = Preço definido.
price-remove-question = Remover o preço de { $price } para { $name }?

people-add = Adicionar pessoa
people-role = Permissões
people-role-viewer = Leitor
people-role-viewer-hint = Vê a situação, as vendas e o estoque das suas lojas, sem custos.
people-role-manager = Gerente
people-role-manager-hint = Também vê custos e define os preços das suas lojas. Um gerente de todas as lojas altera tudo.
people-all-shops = Todas as lojas, inclusive as novas
people-their-shops = Lojas da pessoa
people-shops =
    { $count ->
        [1] { $count } loja
       *[other] { $count } lojas
    }
people-invited = Ainda sem senha
people-new-link = Novo link
people-link = Link de acesso
people-link-hint = Repasse-o: o Sello não envia nada. Com ele a pessoa escolhe a senha.
people-remove-question = Remover { $name }? O acesso termina na hora.
office-first-staff = A primeira pessoa é gerente. Assim que ela for salva, todo caixa que ainda não tem PINs é bloqueado e pede um; avise as lojas antes.
office-no-staff = A rede ainda não tem equipe própria.
office-import-stock = Cada loja tem o próprio estoque, então o deste arquivo é ignorado.
office-one-shops-prices = Estes são os preços e o estoque de uma loja. Editar um produto o altera para toda a rede.
