## Staff

staff-your-pin = Seu PIN
staff-ask-manager = Chamar um gerente
staff-manager-pin = PIN do gerente
staff-approve = Liberar
staff-managers-only = Só para gerentes
staff-managers-only-hint = Bloqueie o caixa e peça a um gerente que entre.
staff-first-hint = A primeira pessoa é gerente. Daí em diante, todos os caixas pedem PIN.
staff-pin = PIN (4 a 12 dígitos)
staff-role = Função
staff-role-cashier = Operador
staff-role-manager = Gerente
staff-remove-question = O PIN de { $name } deixa de funcionar na hora. O nome continua nos registros.
staff-none = Ninguém tem PIN ainda, então qualquer pessoa no caixa pode fazer tudo.
staff-save = Adicionar pessoa
staff-new-pin = Novo PIN (em branco, mantém)

## Shift

shift-is-open = O turno está aberto
shift-is-closed = Nenhum turno aberto
shift-opened = Aberto por { $by } em { $at }, com fundo de troco de { $float }.
shift-open-hint = Conte a gaveta antes da primeira venda. Vender sem contar abre um turno sem fundo de troco.
shift-open = Abrir o turno
shift-float = Dinheiro na gaveta
shift-cash-in = Suprimento
shift-cash-out = Sangria
shift-amount = Valor
shift-x-report = Leitura X
shift-close = Fechar o turno
shift-close-hint = Conte todo o dinheiro, inclusive o fundo de troco. A redução Z mostra qualquer diferença e não pode ser alterada.
shift-counted = Dinheiro contado
shift-report = Relatório
shift-past = Reduções Z
shift-z-name = Z { $number }, { $till }
shift-difference = diferença de caixa { $amount }
shift-show = Ver
shift-none = Nenhum turno foi fechado ainda.

## Keyboard shortcuts

shortcuts-title = Atalhos
shortcut-times = Quantidade, antes de ler o código
shortcut-choose = Escolher um item ou resultado
shortcut-step = Um a mais, um a menos
shortcut-remove = Remover o item
shortcut-basket-discount = Desconto na venda
shortcut-line-discount = Desconto no item
shortcut-quantity = Quantidade ou peso; imprimir, se perguntado
shortcut-park = Suspender a venda; com Shift, dar nome
shortcut-parked = Vendas em espera; parte em dinheiro
shortcut-card = Cartão, ao receber
shortcut-debit = Cartão de débito, ao receber
shortcut-pix = PIX, ao receber
shortcut-pay = Receber
shortcut-more = Mais
shortcut-full-screen = Tela cheia
shortcut-screens = Vender, Vendas, Turno, Fila, Catálogo, Relatórios, Ajustes
shortcut-lock = Bloquear ou trocar de operador
shortcut-close = Fechar; próxima venda
shortcut-help = Esta lista
