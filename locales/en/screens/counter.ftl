## Payment methods

method-cash = Cash
method-card = Card
method-transfer = Transfer
method-other = Other
tender-account = On account
tender-gift_card = Gift card
tender-exchange = Exchange

## Sell

sell-search = Scan a barcode or search
sell-categories = Categories
sell-products = Products
sell-all = All
sell-per-kilo = {" "}/ kg
sell-more = Show more ({ $count })
sell-no-match = Nothing matches “{ $words }”
sell-no-match-hint = Try fewer letters, or scan the barcode.
sell-no-products = This shop has no products
sell-no-products-hint = Scan a barcode to create one.
sell-basket = Basket
sell-ready = Ready for the next customer
sell-ready-hint = Scan a product, search for it or tap its tile.
sell-clear = Clear the basket
sell-menu = More
sell-park = Park
sell-parked = Parked baskets
sell-parked-count = { NUMBER($count) } parked
sell-none-parked = No basket is parked.
sell-no-shift = Open the shift with a float
sell-open-item = Open-price item
sell-basket-discount = Basket discount
sell-line-discount = Line discount
sell-discount = Discount
sell-off = {" "}· { $amount } off
sell-discount-by-percent = Percent
sell-discount-by-percent-hint = Percent off (0 removes it)
sell-discount-by-amount = Amount
sell-discount-by-amount-hint = Amount off (0 removes it)
sell-change-price = Change price
sell-customer = Customer
sell-note = Note
sell-note-hint = Printed on the receipt
sell-display = Customer screen
sell-quantity-short = Qty
sell-clear-question = Take everything out of the basket?
sell-no-sale = Open drawer
sell-times =
    { $unit ->
        [kg] { $quantity } kg × { $price }
       *[each] { $quantity } × { $price }
    }
sell-fewer = One fewer
sell-one-more = One more
sell-quantity = Quantity
sell-weight = Weight
sell-kilos = Weight in kg
sell-remove = Remove line
sell-last-sale = Last sale { $number }
sell-tax = Tax included
sell-total = Total
sell-pay = Pay
sell-empty-basket = The basket is empty. Scan or choose a product first.
sell-open-price = Open price
sell-full-screen = Full screen
sell-basket-changed = The basket was changed on another device. Check it, then try again.
sell-missed = Not in the basket: { $items }. Add each again, or put it aside.
sell-favourites = Favourites
sell-all-categories = All categories
sell-stock = Stock { $quantity }
sell-stock-low = Only { $quantity }
sell-stock-none = Sold out
sell-saved = Saved with offers

## Variants and extras

pick-variant = Which one?
pick-no-variants = None of its variants is on sale.
pick-by-name = { $code } needs a choice first. Search for the product by its name.
choose-title = Extras
choose-edit = Extras and line note
choose-exactly = Choose { $count }
choose-up-to = Optional, up to { $max }
choose-between = Choose { $min } to { $max }
choose-short = Choose { $count } under “{ $set }” first.
choose-note = Note for this line
choose-add = Add

## Whose basket it is

name-title = Name or table
name-tables = Table
name-table = Table { $number }
name-keep-open = Keep it open
name-taken = “{ $name }” is already parked. To add to that bill, take it from Parked first.
buyer-from-list = From the list
buyer-available = { $amount } can go on account
buyer-open = Open their account
buyer-on-receipt = Put { $id } on the receipt
buyer-off-receipt = Take their tax ID off the receipt
buyer-remove = Remove from this sale

## An exchange

swap-of = Returned from { $number }
swap-drop = Cancel the exchange
swap-ready = Now the new goods
swap-ready-hint = Scan or tap what the customer takes instead.
swap-new-goods = New goods
swap-returned-goods = Returned goods
swap-credit = Returned goods pay { $amount }
swap-finish = Finish the exchange
swap-even = Even exchange: nothing to pay
swap-back-as = To return: { $tender }
swap-back-afterwards = Finish the exchange first.
swap-back-cash = Hand back in cash
swap-back-card = Refund on the card terminal
swap-back-transfer = Return by transfer
swap-back-other = Return the way it was paid
swap-back-account = This goes to their account, not into their hand
swap-back-gift_card = This goes on a gift card or voucher, not into their hand
swap-is-returned = The return is already recorded. What is not spent stays on the printed credit voucher.
swap-not-returned = The exchange is not finished, so nothing is owed yet for the returned goods.
swap-went-back = Back { $amounts }

## A return without a receipt

takeback-title = Return without a receipt
takeback-how = First scan the returned goods into an empty basket, then choose this again. The customer gets store credit.
takeback-to-customer = These go back into stock, and their total to the account of { $name }. No money is handed back.
takeback-to-voucher = These go back into stock, and their total on a credit voucher. No money is handed back.
takeback-confirm = Give { $amount } of store credit
takeback-credited = { $amount } went to the account of { $name }.
takeback-on-voucher = { $amount } is on a new credit voucher. Hand it to the customer.
takeback-show-voucher = Show the voucher

## A new product at the counter

product-offer = Add it
product-title = New barcode { $barcode }
product-description = Description
product-price = Price
product-tax = Tax rate (%)
product-category = Category
product-by-weight = Sold by weight, priced per kg
product-create = Create and sell
product-attach = It is { $name }

## The customer’s screen

display-welcome = Welcome
display-thanks = Thank you
display-refunded = Your refund
display-paid = Paid: { $tender }
display-saved = You save { $amount }
display-returned = Returned: { $quantity } × { $goods }
display-to-spend = Yours to spend
display-back = Back to you: { $tender }

## Taking payment

pay-title = Take payment
pay-to-pay = To pay
pay-quick = Quick cash
pay-exact = Exact cash
pay-received = Amount received
pay-left-of = Left of { $total }
pay-reference = Card reference (optional)
pay-part-in-cash = Take this part in cash
pay-taken = Already taken
pay-change = Change
pay-short = Still to pay
pay-stamping = Getting the stamp…
pay-rounded = In cash { $amount }, rounded
pay-not-recorded = Sello did not answer, and this payment is not recorded. Record it again, the same way.
pay-changed-to = The basket was changed on another device. It now comes to { $total }.
pay-card-use = Pay with it
pay-card-empty = That gift card has nothing left on it.
pay-card-used = That gift card already pays a part of this sale.

## After a sale: what happened, and what to do next

outcome-label = Outcome
outcome-change-due = Change due
outcome-paid = Paid
outcome-next = Next sale
outcome-next-hint = Or scan the next customer’s first item.
outcome-result-stamped = The tax authority stamped this sale.
outcome-result-stamped-hint = Hand over the receipt.
outcome-result-stamped_late = The stamp has now arrived.
outcome-result-stamped_late-hint = Hand over the final receipt.
outcome-result-cancelled = This sale was reversed.
outcome-result-cancelled-hint = Give the customer their money back.
outcome-result-provisional_offline = The sale stands, but the tax authority has not answered.
outcome-result-provisional_offline-hint = Hand over the provisional receipt. Sello gets the stamp by itself.
outcome-result-provisional_rejected = The sale stands, but the tax authority rejected it.
outcome-result-provisional_rejected-hint = Hand over the provisional receipt, and tell a manager to correct it.
outcome-result-pending_offline = The sale stands, but has no receipt until its stamp arrives.
outcome-result-pending_offline-hint = Give the customer this number, so they can collect the receipt.
outcome-result-pending_rejected = The sale stands, but the tax authority rejected it.
outcome-result-pending_rejected-hint = Give the customer this number, and tell a manager to correct it.
outcome-result-disputed = The sale stands, but the tax authority holds a different document for it.
outcome-result-disputed-hint = Give the customer this number, and tell a manager. Do not ring it up again.
outcome-result-voucher = Its tax document is still owed.
outcome-result-voucher-hint = Hand over the voucher, and tell a manager.
outcome-on-account = Put on account
outcome-card-left = Left on { $card }: { $amount }
outcome-ask-to-print = Ask whether they want the receipt.
outcome-print = Print the receipt

## A blocked sale

blocked-title = This sale did not go through
blocked-because-offline = The tax authority did not answer, and this shop does not sell without a stamp.
blocked-because-rejected = The tax authority rejected it.
blocked-because-queue_full = It got no stamp, and too many sales are already waiting for theirs.
blocked-hand-back-cash = Hand back { $amount } in cash.
blocked-hand-back-card = Cancel the { $amount } on the card terminal.
blocked-hand-back-transfer = Return the transfer of { $amount }.
blocked-hand-back-other = Return the payment of { $amount }.
blocked-next = Keep the goods. The basket is as it was, so you can try again.
blocked-to-basket = Back to the basket
blocked-withheld = “{ $product }” now goes without a GTIN. Take the payment again.
blocked-allow = Allow this sale
blocked-not-charged = { $tender }: the { $amount } was not charged.

## The receipt

receipt-label = Receipt
receipt-qr = QR code
receipt-logo = Shop logo
receipt-print = Print
receipt-pdf = PDF
receipt-a4 = A4
receipt-sent = Sent to the printer.
receipt-saved = Saved as { $place }
receipt-none = No receipt
receipt-waiting = It appears here as soon as the stamp arrives.
receipt-blocked = The sale was blocked at the counter.
