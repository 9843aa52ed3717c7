## Catalogue and stock

catalogue-title = Catalogue
catalogue-tab-products = Products
catalogue-tab-categories = Categories
catalogue-tab-favourites = Favourites
catalogue-tab-extras = Extras
catalogue-tab-offers = Offers
catalogue-tab-rates = Tax rates
catalogue-products =
    { $count ->
        [one] { $count } product
       *[other] { NUMBER($count, useGrouping: "auto") } products
    }
catalogue-add = Add product
catalogue-import-file = Import a file
catalogue-export = Export
catalogue-export-hint = Every product, archived ones too. Edit the file in a spreadsheet and import it back.
catalogue-format-xlsx = Excel workbook (.xlsx)
catalogue-format-csv = CSV file
catalogue-file-name = catalogue
catalogue-find = Name, SKU or barcode
catalogue-all-categories = All categories
catalogue-no-category = No category
catalogue-low-stock = Low stock
catalogue-archived = Archived
catalogue-product = Product
catalogue-tax = Tax
catalogue-stock = Stock
catalogue-open = Open price
catalogue-low = Low
catalogue-untracked = Not counted
catalogue-no-profile = No tax profile
catalogue-empty-no_products = No products yet
catalogue-empty-no_products-hint = Add one, or import the list from your old till.
catalogue-empty-no_match = No product matches
catalogue-empty-no_match-hint = Try fewer words, or another category.
catalogue-empty-none_low = Nothing is running low
catalogue-empty-none_low-hint = A product shows here when its stock falls to its low-stock level.
catalogue-empty-none_archived = Nothing is archived
catalogue-empty-none_archived-hint = An archived product leaves the till and keeps its history.
catalogue-narrow = The list ends here. Search, or choose a category, to reach the rest.
catalogue-found = Products found
catalogue-found-taken = Already added
catalogue-edit-title = Edit product
catalogue-edit-sku = SKU
catalogue-edit-sku-hint = Next free number
catalogue-edit-price = Price with tax
catalogue-edit-open-price = Type the price at the till
catalogue-edit-profile = Tax profile
catalogue-edit-barcodes = Barcodes
catalogue-edit-barcode-hint = Scan or type one
catalogue-edit-add-barcode = Add barcode
catalogue-edit-remove-barcode = Remove barcode { $code }
catalogue-edit-units = Units it stands for
catalogue-edit-pack-needs-code = Scan or type the barcode of the pack of { $units }.
catalogue-edit-pack = { $code } · pack of { $units }
catalogue-edit-tracks-stock = Keep count of stock
catalogue-edit-low-level = Low-stock level
catalogue-edit-contents = Contents, for the label
catalogue-edit-archive = Archived: not for sale
catalogue-edit-saved = { $name } is saved.
catalogue-picture-remove = Remove picture
catalogue-picture-too-large = A picture may have at most 12 MB.
catalogue-picture-unreadable = That is not a PNG or JPEG picture.
stock-title = Stock of { $name }
stock-now = In stock now
stock-what-happened = What happened
stock-kind-receipt = Goods received
stock-kind-count = Count
stock-kind-adjustment = Adjustment
stock-kind-loss = Loss
stock-kind-sale = Sale
stock-kind-refund = Refund
stock-kind-reversal = Cancellation
stock-quantity-loss = Quantity lost
stock-reason = Reason
stock-reason-damaged = Damaged
stock-reason-expired = Out of date
stock-reason-theft = Theft
stock-reason-own_use = Own use
stock-reason-unexplained = Unexplained
stock-after = Left { $stock }
stock-quantity-receipt = Quantity received
stock-quantity-count = Quantity on the shelf
stock-quantity-adjustment = Change (−2 takes two off)
stock-note = Note (optional)
stock-record = Record
stock-history = History
stock-none = Its stock has not moved yet.
catalogue-groups-no-categories = No categories yet
catalogue-groups-no-categories-hint = Give a product a category and it appears here.
catalogue-groups-no-rates = No tax rates yet
catalogue-groups-no-rates-hint = The rates that your products carry appear here.
catalogue-groups-rename = Rename or merge
catalogue-groups-new-name = New name
catalogue-groups-rename-hint = Give it the name of another category to merge the two.
catalogue-groups-merges = Its products will join { $name }. The two cannot be told apart afterwards.
catalogue-groups-set-profile = Set tax profile
catalogue-groups-change-rate = Change rate
catalogue-groups-new-rate = New rate (%)
catalogue-groups-rate-hint = Prices stay as they are, so the share that is tax changes. Past sales keep their rate.
catalogue-groups-apply =
    { $count ->
        [one] Change { $count } product
       *[other] Change { NUMBER($count, useGrouping: "auto") } products
    }
catalogue-groups-changed =
    { $count ->
        [one] { $count } product changed.
       *[other] { NUMBER($count, useGrouping: "auto") } products changed.
    }

## Importing products

import-title = Import products
import-back = Back to the catalogue
import-choose = Choose a CSV or Excel file
import-choose-hint = An export from Square, Shopify, Loyverse, Lightspeed, WooCommerce or another till, or your own list. Up to 32 MB.
import-another = Choose another file
import-too-large = This file is larger than 32 MB. Split it, and import each part.
import-unreadable = This file could not be opened. Choose it again.
import-reading = Checking the file…
import-columns = Columns
import-columns-hint = Check what each column holds.
import-unnamed = Column { $place }
import-others =
    { $count ->
        [one] { $count } other column
       *[other] { NUMBER($count, useGrouping: "auto") } other columns
    }
import-role-ignored = Ignored
import-role-name = Name
import-role-variant = Variant (size, colour)
import-role-group = Group of variants
import-role-sku = SKU
import-role-barcode = Barcode
import-role-price = Price
import-role-tax_percent = Tax rate
import-role-tax_flag = Has the heading’s tax
import-role-taxable = Taxable
import-role-tax_profile = Tax profile
import-role-category = Category
import-role-stock = Stock
import-role-tracks_stock = Stock is counted
import-role-low_stock = Low-stock level
import-role-by_weight = Sold by weight
import-role-unit = Unit
import-role-archived = Archived
import-role-for_sale = For sale
import-role-ncm = NCM
import-role-cest = CEST
import-role-origin = Origin
import-role-no_gtin = No GTIN
import-role-net_price = Price before tax
import-role-cost = Cost
import-role-supplier = Supplier
import-role-supplier_code = Supplier’s code
import-role-full_stock = Reorder up to
import-role-contents = Contents (500 g)
import-role-packs = Barcodes of packs
import-role-pack_units = Units in a pack
import-role-option_value = Variant, already in the name
import-role-option_name = Name of an option (Size)
import-role-options = Options (Size: M)
import-role-parent = Variant of
import-role-row_id = Row’s id
import-role-kind = Type of row
import-role-part = Part of a composite
import-role-fingerprint = Sello’s fingerprint
import-which-price = Which column is the selling price?
import-which-stock = Which column is this shop’s stock?
import-which-none = None of these
import-answer-first = Answer the question about the columns first.
import-more-barcodes = More barcodes
import-tax-question = Do the file’s prices include tax?
import-tax-answer-included = Yes, tax is included
import-tax-answer-included-hint = They are what the customer pays.
import-tax-answer-excluded = No, they are before tax
import-tax-answer-excluded-hint = Sello adds each product’s tax.
import-default-rate = Tax rate for rows without one (%)
import-needs-rate = This row has no tax rate. Fill in the rate for rows without one.
import-keep-stock = Keep the stock of products I already have
import-changes = What will change
import-tally-added = New
import-tally-changed = Changed
import-tally-unchanged = Unchanged
import-renames = Some products you already have would get another name, because a row has their SKU or barcode. If they are different goods, ignore that column.
import-is-new = New
import-nothing = The catalogue already matches this file.
import-more = And { NUMBER($count, useGrouping: "auto") } more.
import-problems =
    { $count ->
        [one] { $count } problem to put right
       *[other] { NUMBER($count, useGrouping: "auto") } problems to put right
    }
import-problems-hint = Correct them here, or skip those rows and get them back as a file.
import-row = Row { $row }
import-ignore = Ignore this column
import-mend = Row { $row }, { $column }
import-rate-of = Tax rate of row { $row } (%)
import-rate-of-all = One rate for these { NUMBER($count, useGrouping: "auto") } rows (%)
import-mended =
    { $count ->
        [one] One correction was made here.
       *[other] { NUMBER($count, useGrouping: "auto") } corrections were made here.
    }
import-undo-mends = Undo
import-skip =
    { $count ->
        [one] Skip the bad row
       *[other] Skip the { NUMBER($count, useGrouping: "auto") } bad rows
    }
import-skipped =
    { $count ->
        [one] One row is skipped
       *[other] { NUMBER($count, useGrouping: "auto") } rows are skipped
    }
import-regrouped = Products that are grouped anew as variants: { NUMBER($count, useGrouping: "auto") }.
import-left-out =
    { $count ->
        [one] One row was left out. Save it, correct it, and import that file.
       *[other] { NUMBER($count, useGrouping: "auto") } rows were left out. Save them, correct them, and import that file.
    }
import-save-skipped = Save the skipped rows
import-skipped-file-name = skipped-rows
import-all-or-nothing = Everything shown goes in, or none of it.
import-blocked = Nothing is imported while there is a problem.
import-action = Import
import-under-way = Importing…
import-finished = The products are imported

## Variants

variants-title = Variants
variants-open = Sizes and colours…
variants-count =
    { $count ->
        [one] { $count } variant
       *[other] { $count } variants
    }
variants-none = No variants yet
variants-none-hint = Name its sizes, colours or flavours. Each combination gets its own barcode, price and stock, behind one tile at the till.
variants-add = Add variants
variants-of = Variants of { $name }
variants-options-hint = Up to three options, with one value on each line. Every combination becomes a variant.
variants-more-hint = Add values, one on each line. Only the missing combinations are made. To drop a variant, archive it.
variants-option = Option { $place }
variants-values = Values of option { $place }
variants-example-size = Such as Size
variants-example-colour = Such as Colour
variants-example-other = Such as Fabric
variants-new =
    { $count ->
        [one] { $count } new variant
       *[other] { $count } new variants
    }
variants-too-many = That makes { $count } variants, and a product may have { $most }.
variants-make = Make the variants
variants-barcode-of = Barcode of { $name }
variants-price-of = Price of { $name }
variants-grid-hint = Enter or a scan moves down a row. Stock typed here is recorded as a count.
variants-unsaved =
    { $count ->
        [one] { $count } variant is not saved yet.
       *[other] { $count } variants are not saved yet.
    }
variants-stopped = Saving stopped at { $name }. { $why }
variants-stray-scan = Touch a variant’s barcode field, then scan again.
variants-parent-stock = Its stock of { $stock } is not shared out. Each variant starts at zero, and you count it next.

## The order of categories and favourites

order-first = Move to the start
order-earlier = Move earlier
order-later = Move later
order-last = Move to the end
order-categories = Order and colours
order-categories-intro = The till shows them in this order.
order-categories-hint = Choose a category, then move it with the arrow buttons or give it a colour.
order-colour-of = Colour of { $name }
colour-red = Red
colour-orange = Orange
colour-yellow = Yellow
colour-lime = Lime
colour-green = Green
colour-teal = Teal
colour-blue = Blue
colour-indigo = Indigo
colour-purple = Purple
colour-pink = Pink
colour-brown = Brown
colour-grey = Grey
favourites-add = Add a favourite
favourites-arranged = The till’s first page. Choose one to move or remove it; each change applies at once.
favourites-best-sellers = The best sellers of the last 30 days. Move, remove or add one, and the page stays as you leave it.
favourites-none = No favourites yet
favourites-none-hint = Add what you sell most. Until you do, the best sellers fill this page.
favourites-reset = Use best sellers
favourites-reset-question = Your arrangement is forgotten, and the page follows what sells.
favourites-full = The page holds { $most } favourites. Remove one first.
