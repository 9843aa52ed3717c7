home-only = Only the shop's home computer can change this.
home-away = This is changed on { $computer }, the shop's home computer, which cannot be reached now. Nothing was saved.
home-silent = { $computer } stopped answering, so this may or may not have been saved. Check once it is back.
kept-elsewhere = This was made on { $computer }, so it can only be changed there.
kept-by-retired = This was made on { $computer }, which is retired. The home computer takes it over once it has heard from all the others.
till-runs-elsewhere = { $till } runs on another computer. Do this there or, if that is off for good, retire it first.
till-of-retired = { $till } ran on a computer that is retired. Make a new pairing code for it on the home computer.
numbered-till-name = Till { $number }
noun-computer = computer
noun-shared-setting = a setting, or products in bulk

balance-out-of-reach = This balance cannot be checked until { $computer } is in reach. Take another kind of payment, or try again in a moment.
sale-out-of-reach = { $computer } has to confirm that this sale is not being refunded twice, and cannot be reached. Try again when it is back.
doing-out-of-reach = Going ahead without asking the other computer

computer-retired = This computer was retired, so it sells and files nothing more. It hands its last records to the shop by itself. To use it again, start afresh and join anew.
computer-forked = This computer was put back to an earlier day and has run alone since, so it no longer fits the shop's records. It sells and files nothing more. Whatever it sold since then is only here, and may repeat receipt numbers: keep it for the accountant. Retire it from another computer, then start afresh and join anew.
put-back-and-caught-up = This computer had been put back to an earlier day. It fetches what it lacks from the shop's other computers, and now sells in series { $series }.
computer-key-lost = This computer has lost its master key, so the shop's other computers do not recognise it. Retire it from one of them, and join anew with an empty data folder.
computers-unheard = Waiting to hear from { $computers }. Until then, this computer takes over no balances or sales from another. Switch on each one, or retire it.
computers-clash =
    { $count ->
        [one] The shop's computers did something unknown to each other that needs a look.
       *[other] The shop's computers did { $count } things unknown to each other that need a look.
    }
queried-before-sending = Another computer may have sent this, so the authority is asked first.
silence-passed-on = The authority has asked another of the shop's computers to wait.
stock-note-sold-before-count = Sold before the count, at a till that was cut off
stock-note-merged = { $from } merged into { $into }
merge-needs-other = Choose another product that is for sale to merge it into.

clash-barcode = { $kept } and { $other } were both given the barcode { $barcode }. A scan finds the first.
clash-sku = Two products were given the SKU { $sku }. “{ $product }” now has { $now }.
clash-key = Sale { $number } on { $computer } was posted under the same idempotency key as another. Both stand: check whether it is one sale made twice.
clash-edit-late = { $computer } added or changed this while it was cut off, and that now counts: { $what }.
clash-edit-overruled = { $computer } changed this while it was cut off, and the new home's own change stands instead: { $what }.
clash-set-aside = A record from { $computer } ({ $kind }) is kept but changed nothing, since this computer already had another in its place.
clash-unknown = { $computer } records things that only a newer Sello can read. They are kept. Update Sello on this computer.
overdraft-account = The account of { $customer } is { $amount } over its limit.
overdraft-card = { $amount } more was spent from gift card { $card } than it held.
overdraft-refund = More was refunded of sale { $number } than was sold.

computer-unknown = That computer does not know this one.
computer-not-listening = It takes no calls from other computers.
computer-answer-unreadable = What the other computer sent cannot be read.
records-broken = Records from { $computer } do not continue its journal, so they are refused.
records-out-of-series = { $computer } numbered a document in series { $series }, which is not its own, so its records are refused.
update-other-computer = Update Sello on { $computer }. Its version, { $release }, is too old to work with this one.
update-this-computer = Update Sello on this computer. { $computer } has version { $release }, which no longer works with it.
retire-this-computer = The home computer cannot retire itself. Make another till the home first.
retire-still-on = { $computer } is still answering. Switch it off for good first.
go-live-at-home = Going live is done on the shop's home computer. This till then follows by itself.
go-live-computer-away = { $computer } is out of reach, and would go on practising. Switch it on, or retire it.
series-blocks-used-up = The shop has no series left to give another computer.
series-of-another-computer = That series is not one of this computer's.

join-needs-empty-folder = This computer holds a shop already, and a standing till starts empty. Choose “Start afresh” under Settings → This computer, or use another data folder.
join-unfinished = This computer began to join a shop and has not finished. Join the same shop again, or remove the data folder to start over.
join-not-home = That is not the shop's home computer. Get a code from { $computer }, and use its address.
join-other-release = This computer has Sello { $own } and the shop's home has { $home }. Update the older one.
join-home-too-old = Nothing at that address takes standing tills. Check the address, and update Sello there.
join-id-taken = This computer drew an id that is taken. Join again with the same code.
join-till-being-paid = { $till } has a basket that is partly paid. Finish that sale first.
too-many-computers = A shop can have at most { $most } computers.
window-not-paired = This window is not paired with a server.
set-aside-live = { $shop } is live on this computer. Use another computer, or retire this one first.
missing-may-come-back = The shop's other computers hand back whatever they have of this. Look under Sales once they are in reach.
clash-product = “{ $name }” at { $price }
join-code-wrong = That code is wrong, used or expired, or was made on another computer than the one at this address.
