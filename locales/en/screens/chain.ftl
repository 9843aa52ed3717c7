settings-tab-office = Head office
settings-intro-office = For a shop of a chain. Selling never waits for the office.
chain-enrol-hint = The head office gives you its address and a code for this shop. Nothing changes until you have seen the preview.
chain-address = The office’s address
chain-code = Code
chain-preview = See what would change
chain-enrol-title = Join { $name }
chain-enrol = Join the chain
chain-enrolled = The shop has joined. Its history is on its way to the office.
chain-founds-catalogue = The chain has no products yet, so this shop’s become the chain’s.
chain-matched =
    { $count ->
        [one] { $count } product is the chain’s too, and takes its name and price.
       *[other] { $count } products are the chain’s too, and take its names and prices.
    }
chain-added =
    { $count ->
        [one] { $count } product of the chain’s is added.
       *[other] { $count } products of the chain’s are added.
    }
chain-own =
    { $count ->
        [one] { $count } product stays this shop’s own.
       *[other] { $count } products stay this shop’s own.
    }
chain-enrol-effects = The office gets all of this shop’s records. From then on, its products, offers, staff, customers and policy are changed only there.
chain-changed =
    { $count ->
        [one] { $count } product changes
       *[other] { $count } products change
    }
chain-price-now = Now
chain-price-then = In the chain
chain-clashes =
    { $count ->
        [one] { $count } SKU means another product in the chain
       *[other] { $count } SKUs mean other products in the chain
    }
chain-clash = { $sku } stays “{ $own }”. The chain’s “{ $chains }” comes as { $given }.
chain-and-more = And { $count } more.
chain-unsent = Records that the office lacks
chain-version = Version of the chain’s data
chain-matching = Matching products…
chain-leave = Leave the chain
chain-leave-question = Leave { $name }? The shop keeps its catalogue and can change it again, and the office keeps the history. Other shops’ gift cards stop working here.
chain-leave-unheard = Leave without telling the office
chain-managed = Head office’s
chain-managed-product = The head office manages this product. Its stock, cost and supplier are this shop’s.
chain-managed-policy = The head office sets this policy.
chain-shop = Shop
chain-choose-shop = Choose a shop
chain-as-of = as of { $at }
chain-stock-elsewhere = Stock in other shops
chain-stock-nowhere = No other shop has any.

room-tab-transfers = Transfers
transfer-hint = Goods leave one shop’s stock when they are sent, and enter the other’s when they are received.
transfer-none = No transfers yet
transfer-none-hint = What the shops send each other is listed here.
transfer-send = Send goods
transfer-sent = Sent. The goods have left the stock.
transfer-to = To
transfer-needs-goods = Scan or find what goes.
transfer-line-in-stock = { $name } · { $stock } in stock
transfer-take-off = Take { $name } off
transfer-receive = Receive
transfer-receive-title = Goods from { $name }
transfer-receive-hint = Enter what really came.
transfer-line-sent = { $name } · { $sent } sent
transfer-taken-in = Received. The goods are in stock.
transfer-on-its-way = On its way
transfer-received = Received
transfer-differs = Received, with a difference
transfer-return = Customer’s return
transfer-line-differs = { $name }: { $sent } sent, { $received } received

elsewhere-action = Sold at another shop
elsewhere-title = Return what another shop sold
elsewhere-find = Find
elsewhere-none = No other shop has a sale with this number. Type all of it, as on the receipt.
elsewhere-hint = { $name } issues the refund. The customer gets a voucher for any shop of the chain.
elsewhere-give-voucher = Give a voucher
elsewhere-all-refunded = Nothing of this sale is left to refund.
chain-leave-unheard-warning = Have the office take this shop out too, or other shops go on accepting its gift cards. A card that was spent elsewhere may show too much here.
chain-while-away = While the office is out of reach
transfer-is-final = A transfer cannot be cancelled. If less arrives than was entered here, count the product again in this shop.
transfer-returned-at = Sold at { $from }, returned at { $to }
chain-allowance-risk = Up to an amount. The same money may be spent in another shop meanwhile.
