settings-tab-office = Matriz
settings-intro-office = Para lojas de uma rede. A venda nunca espera pela matriz.
chain-enrol-hint = A matriz informa o endereço e um código para esta loja. Nada muda antes de você ver a prévia.
chain-address = Endereço da matriz
chain-code = Código
chain-preview = Ver o que mudaria
chain-enrol-title = Entrar em { $name }
chain-enrol = Entrar na rede
chain-enrolled = A loja entrou na rede. O histórico está sendo enviado à matriz.
chain-founds-catalogue = A rede ainda não tem produtos, então os desta loja passam a ser os da rede.
chain-matched =
    { $count ->
        [1] { $count } produto também é da rede e recebe o nome e o preço dela.
       *[other] { $count } produtos também são da rede e recebem os nomes e preços dela.
    }
chain-added =
    { $count ->
        [1] { $count } produto da rede é adicionado.
       *[other] { $count } produtos da rede são adicionados.
    }
chain-own =
    { $count ->
        [1] { $count } produto continua sendo só desta loja.
       *[other] { $count } produtos continuam sendo só desta loja.
    }
chain-enrol-effects = A matriz recebe todos os registros desta loja. A partir daí, os produtos, as promoções, a equipe, os clientes e a política dela só são alterados lá.
chain-changed =
    { $count ->
        [1] { $count } produto muda
       *[other] { $count } produtos mudam
    }
chain-price-now = Agora
chain-price-then = Na rede
chain-clashes =
    { $count ->
        [1] { $count } SKU é de outro produto na rede
       *[other] { $count } SKUs são de outros produtos na rede
    }
chain-clash = { $sku } continua sendo “{ $own }”. O “{ $chains }” da rede entra como { $given }.
chain-and-more = E mais { $count }.
chain-unsent = Registros que faltam à matriz
chain-version = Versão dos dados da rede
chain-matching = Associando produtos…
chain-leave = Sair da rede
chain-leave-question = Sair de { $name }? A loja mantém o catálogo e volta a poder alterá-lo, e a matriz fica com o histórico. Os vales de outras lojas deixam de valer aqui.
chain-leave-unheard = Sair sem avisar a matriz
chain-managed = Da matriz
chain-managed-product = A matriz gerencia este produto. O estoque, o custo e o fornecedor são desta loja.
chain-managed-policy = A matriz define esta política.
chain-shop = Loja
chain-choose-shop = Escolha uma loja
chain-as-of = em { $at }
chain-stock-elsewhere = Estoque em outras lojas
chain-stock-nowhere = Nenhuma outra loja tem.

room-tab-transfers = Transferências
transfer-hint = A mercadoria sai do estoque de uma loja ao ser enviada e entra no da outra ao ser recebida.
transfer-none = Nenhuma transferência ainda
transfer-none-hint = O que as lojas enviam umas às outras aparece aqui.
transfer-send = Enviar mercadoria
transfer-sent = Enviado. A mercadoria saiu do estoque.
transfer-to = Para
transfer-needs-goods = Leia ou procure o que vai ser enviado.
transfer-line-in-stock = { $name } · { $stock } em estoque
transfer-take-off = Tirar { $name }
transfer-receive = Receber
transfer-receive-title = Mercadoria de { $name }
transfer-receive-hint = Informe o que realmente chegou.
transfer-line-sent = { $name } · enviado: { $sent }
transfer-taken-in = Recebido. A mercadoria está no estoque.
transfer-on-its-way = A caminho
transfer-received = Recebida
transfer-differs = Recebida com diferença
transfer-return = Devolução de cliente
transfer-line-differs = { $name }: enviado { $sent }, recebido { $received }

elsewhere-action = Vendido em outra loja
elsewhere-title = Devolver o que outra loja vendeu
elsewhere-find = Buscar
elsewhere-none = Nenhuma outra loja tem uma venda com este número. Digite-o inteiro, como no cupom.
elsewhere-hint = { $name } emite a devolução. O cliente recebe um vale para qualquer loja da rede.
elsewhere-give-voucher = Dar um vale
elsewhere-all-refunded = Não resta nada a devolver desta venda.
chain-leave-unheard-warning = Peça à matriz que também tire esta loja da rede, ou as outras continuarão aceitando os vales dela. Um vale gasto em outra loja pode mostrar saldo a mais aqui.
chain-while-away = Enquanto a matriz está fora de alcance
transfer-is-final = A transferência não pode ser cancelada. Se chegar menos do que foi informado aqui, reconte o produto nesta loja.
transfer-returned-at = Vendido em { $from }, devolvido em { $to }
chain-allowance-risk = Até um valor. O mesmo saldo pode ser gasto em outra loja nesse meio-tempo.
