## The stock room

room-tab-deliveries = Deliveries
room-tab-stocktakes = Stocktakes
room-tab-reorder = Reorder
room-tab-labels = Labels
room-tab-suppliers = Suppliers
room-tab-value = Value
room-back-deliveries = Back to the deliveries
room-back-stocktakes = Back to the stocktakes
room-stray-scan = That scan was not recorded. Scan into a delivery, or under Count in a stocktake.
room-entry = Scan or type a product
room-entry-hint = Scan or type, then the quantity
room-number-means = { $name }: { $quantity }, unless that is a code
room-waiting =
    { $count ->
        [one] One scan is waiting for the connection.
       *[other] { NUMBER($count, useGrouping: "auto") } scans are waiting for the connection.
    }
room-missed =
    { $count ->
        [one] One item was not recorded.
       *[other] { NUMBER($count, useGrouping: "auto") } items were not recorded.
    }
room-dismiss = Leave out { $what }
room-create = Add to the catalogue
room-discard = Discard
room-remove = Remove { $name }
room-removed = Removed: { $name }
room-quantity = Quantity
room-kilos = Kilos
room-unit-cost = Unit cost
room-kilo-cost = Cost per kg
room-cost = Cost
room-at-cost = At cost
room-uncosted =
    { $count ->
        [one] One product has no cost, and is left out of the value.
       *[other] { NUMBER($count, useGrouping: "auto") } products have no cost, and are left out of the value.
    }

## Deliveries

deliveries-hint = Goods that have come in, and what they cost.
deliveries-none = No deliveries yet
deliveries-none-hint = Scan the goods as you unpack them, or read the supplier’s file.
delivery = Delivery
delivery-new = New delivery
delivery-start = Start scanning
delivery-read-file = Read the file
delivery-choose-invoice = Choose an invoice’s XML, or a CSV or Excel file
delivery-file-hint = Optional. It needs codes and quantities, and may have costs.
delivery-invoice-hint = Optional. An invoice brings its own supplier and number.
delivery-reference = Number on the supplier’s paper (optional)
delivery-paper = Supplier and number
delivery-open = Not received yet
delivery-open-hint = Kept as you go. The stock moves when you receive it.
delivery-lines =
    { $count ->
        [one] { NUMBER($count, useGrouping: "auto") } line
       *[other] { NUMBER($count, useGrouping: "auto") } lines
    }
delivery-goods = Goods
delivery-nothing = Scan the first item
delivery-nothing-hint = The barcode of a box adds all its units.
delivery-cost-so-far = Cost so far { $cost }
delivery-odd-cost = Unusual cost
delivery-invoice-total = Invoice { $total }
delivery-discard-question = Discard this delivery? No stock has moved.
delivery-unsettled-lines =
    { $count ->
        [one] One line lacks its product or its units.
       *[other] { NUMBER($count, useGrouping: "auto") } lines lack their product or their units.
    }
delivery-only-unsettled = Show only those
delivery-confirm-units = Confirm { $units } in each { $unit }
delivery-confirm-whole = Each { $unit } is sold whole
delivery-ask-product = Which product is it?
delivery-ask-units = How many in each?
delivery-rematch = Change the product or units of { $name }
delivery-other-product = It is not { $name }
delivery-pick-product = Choose the product, or add it as a new one.
delivery-units-each = Units that you sell in each { $unit }
delivery-kilos-each = Kilos in each { $unit }
delivery-billed-unit = one
delivery-units-hint = It is remembered for this supplier’s next delivery.
delivery-new-product = New product
delivery-add-products =
    { $count ->
        [one] Add one new product
       *[other] Add { NUMBER($count, useGrouping: "auto") } new products
    }
delivery-add-products-hint = Each takes its name and codes from the supplier’s line. If you sell one already, match its line first.
delivery-costs = It costs { $cost }.
delivery-markup = Markup (%)
delivery-markup-hint = Added to the cost, before tax.
delivery-receive = Receive
delivery-receive-hint = The stock goes up and the costs are averaged. The delivery cannot be changed afterwards.
delivery-settle-first =
    { $count ->
        [one] One line still lacks its product or its units. Settle it, or remove it.
       *[other] { NUMBER($count, useGrouping: "auto") } lines still lack their product or their units. Settle them, or remove them.
    }
delivery-uncosted =
    { $count ->
        [one] One line has no cost. Its product keeps the cost it has.
       *[other] { NUMBER($count, useGrouping: "auto") } lines have no cost. Their products keep the costs they have.
    }
delivery-add-to-stock = Add to the stock
delivery-done = The goods are in stock.
delivery-received-by = Received · { $time } · { $name }
delivery-save-invoice = Save the invoice
delivery-invoice-file-name = invoice
prices-title = The margin fell
prices-hint = These now cost more. The suggested price restores the margin.
prices-margin = At { $price }, the margin went from { $before } to { $now }.
prices-set-to = Sell at { $price }
prices-other = Another price
prices-set-all = Take all the suggestions
prices-set =
    { $count ->
        [one] One price was changed.
       *[other] { NUMBER($count, useGrouping: "auto") } prices were changed.
    }

## Stocktakes

stocktakes-hint = Count on any number of devices, while the shop sells.
stocktakes-none = No stocktakes yet
stocktakes-none-hint = Count the whole shop, or one category at a time.
stocktake-new = New stocktake
stocktake-scope = What to count
stocktake-whole-shop = Whole shop
stocktake-name = Name (optional)
stocktake-start = Start counting
stocktake-status-open = Being counted
stocktake-status-applied = Applied
stocktake-status-discarded = Discarded
stocktake-counted-products =
    { $count ->
        [one] { NUMBER($count, useGrouping: "auto") } product counted
       *[other] { NUMBER($count, useGrouping: "auto") } products counted
    }
stocktake-discard-question = Discard this stocktake? The stock stays as it is, and nobody can go on counting.
stocktake-steps = Steps
stocktake-step-count = Count
stocktake-step-uncounted = Not counted
stocktake-step-review = Review
stocktake-last = Last counted
stocktake-in-all = { $quantity } counted in all
stocktake-here = How many here?
stocktake-kilos-here = How many kilos here?
stocktake-counts = Counts
stocktake-find = Find among the counted
stocktake-nothing = Nothing is counted
stocktake-nothing-hint = Scan every item, or scan one and say how many there are.
stocktake-overtaken = Counted again elsewhere
stocktake-recount = All there is now, on every shelf
stocktake-recount-of = { $counted } counted. Count { $name } again
stocktake-uncount = Remove this count
stocktake-uncounted =
    { $count ->
        [one] One product with stock on record is not counted. It stays as it is.
       *[other] { NUMBER($count, useGrouping: "auto") } products with stock on record are not counted. They stay as they are.
    }
stocktake-see-uncounted = See which
stocktake-zero = Count as zero
stocktake-zero-question = Count what nobody found as zero? Do so only once every shelf is done. What was delivered since the stocktake began is left to be counted.
stocktake-all-counted = Everything is counted
stocktake-all-counted-hint = No product with stock on record is left.
stocktake-short = Short
stocktake-over = Over
stocktake-differences = Differences
stocktake-expected = On record
stocktake-counted = Counted
stocktake-difference = Difference
stocktake-reason-of = Why { $name } is short
stocktake-no-differences = No differences
stocktake-no-differences-hint = What was counted matches the stock on record.
stocktake-apply = Apply
stocktake-apply-hint = Each product’s stock moves by its difference, so what was sold since its count is allowed for. The stocktake then closes.
stocktake-correct-stock = Correct the stock
stocktake-done = The stock is corrected.
stocktake-file = Counts from a file
stocktake-file-hint = Codes and quantities, or a scanner’s list of codes.
stocktake-file-mode = For products that are counted already
stocktake-mode-replaces = Replace their count
stocktake-mode-replaces-hint = The file has all there is.
stocktake-mode-adds = Add to their count
stocktake-mode-adds-hint = The file is of another shelf or room.
stocktake-file-age = Hours since it was counted
stocktake-file-age-hint = What was sold or delivered since is allowed for.
stocktake-file-left-out =
    { $count ->
        [one] One row was left out
       *[other] { NUMBER($count, useGrouping: "auto") } rows were left out
    }

## Suppliers and orders

supplier = Supplier
supplier-none = No supplier
supplier-new = New supplier
supplier-tax-id = Tax number
supplier-phone = Phone
supplier-email = Email
supplier-archived = Archived
suppliers-hint = A product takes the supplier of its first delivery.
suppliers-none = No suppliers yet
suppliers-none-hint = Add one here, or import a catalogue that names them.
reorder-hint = Products at or below their low-stock level.
reorder-sold = Sold in 14 days
reorder-quantity = To order
reorder-none = Nothing to reorder
reorder-none-hint = Give products a low-stock level, and they appear here when they reach it.
reorder-file-name = order

## Value

value-cost-hint = At each product’s average cost
value-retail = At selling prices
value-retail-hint = With tax
value-products-hint = With stock
value-negative =
    { $count ->
        [one] One product has stock below zero, which counts as none.
       *[other] { NUMBER($count, useGrouping: "auto") } products have stock below zero, which counts as none.
    }

## Labels

labels-which = Which products
labels-source-delivery = This delivery
labels-source-prices = New prices
labels-source-category = A category
labels-source-products = Chosen products
labels-since = Added or repriced since
labels-add = Scan or find a product
labels-most = At most { $count } can be chosen at once. Print these first.
labels-kind = Kind of label
labels-kind-shelf = For the shelf
labels-kind-shelf-hint = A large price, with the price per kilo or litre.
labels-kind-product = For the product
labels-kind-product-hint = A large barcode, to stick on each item.
labels-sheet = Sheet, for the PDF
labels-sheet-a4_21 = A4, 21 labels of 63.5 × 38.1 mm
labels-sheet-a4_24 = A4, 24 labels of 70 × 37 mm
labels-sheet-a4_65 = A4, 65 labels of 38.1 × 21.2 mm
labels-sheet-letter_30 = Letter, 30 labels of 66.7 × 25.4 mm
labels-sheet-single_50x30 = Label printer, 50 × 30 mm
labels-copies = Copies of each
labels-as-delivered = As many as came
labels-used = Already used on the sheet
labels-preview = Labels to print
labels-count =
    { $count ->
        [one] { NUMBER($count, useGrouping: "auto") } label
       *[other] { NUMBER($count, useGrouping: "auto") } labels
    }
labels-print = Receipt printer
labels-queued =
    { $count ->
        [one] One label is on its way to the printer.
       *[other] { NUMBER($count, useGrouping: "auto") } labels are on their way to the printer.
    }
labels-nothing = No products to label
labels-nothing-hint = Choose another day, a category or some products.
labels-file-name = labels
