strip-on-its-own = On its own
alone-title = This till is on its own
alone-goes-on = { $computer } cannot be reached. Go on selling: this till files, prints, refunds its own sales and closes its shift as usual, and catches up by itself.
alone-waits = These have to wait
alone-waits-balances = Paying with a gift card or on account
alone-waits-refunds = Refunds and parked baskets of a till that is out of reach
alone-waits-edits = Imports, and changing prices, stock, staff and settings. A new product or customer can be typed in.
alone-allowance = A manager can allow such a payment or refund, up to the shop’s limit.

settings-tab-computers = All computers
settings-intro-computers = Each holds the whole shop and sells on alone. The home keeps the catalogue, staff, settings and balances.
computers-home = Home
computers-in-reach = In reach
computers-out-of-reach = Out of reach
computers-last-contact = Last contact
computers-never = None yet
computers-unsent = Records not passed on
computers-queued = In its queue
computers-version = Version
computers-retired = Retired
computers-add-hint = To add or replace a computer, make a pairing code on the home under Settings → Tills.
computers-kept-by = Reversed or corrected on { $computer }

retiring-action = Retire
retiring-title = Retire { $computer }
retiring-what = The home takes over its sales. It asks the tax authority about each unsettled one before sending it.
retiring-fate = What has happened to { $computer }?
retiring-broken = It is broken, or off for good
retiring-broken-hint = If it is ever switched on in the shop, it hands over its last sales and sells no more.
retiring-stolen = It is lost or stolen
retiring-stolen-hint = It is shut out: the shop gives it nothing and takes nothing from it.
retiring-warning = Check that { $computer } is really off. If only its cable is loose, it could send the same sale as the home. This cannot be undone.
retiring-credentials = It holds the shop’s tax and payment credentials, so replace them if its disk leaves your hands.
retiring-lost-after = What it recorded after { $at } may be missing here.
retiring-lost-unknown = It is not known up to when its records arrived, so some may be missing here.
retiring-confirm = Retire { $computer } for good
retiring-done = { $computer } is retired.
retiring-since = Retired on { $at }.
retiring-shut-out = Shut out
retiring-is-shut-out = Shut out

promote-action = Make this the home
promote-what = This computer will keep the catalogue, staff, settings and balances, and the other tills will follow it. Do this on one computer only.
promote-returns = It will be back, or I am not sure
promote-returns-hint = It comes back as an ordinary till. Gift cards and accounts wait until then, or until you retire it.
promote-gone = It is off for good
promote-gone-hint = It is retired, and this computer takes over its sales and the balances.
promote-home-stays = { $computer } goes on as an ordinary till.
promote-confirm = Make it the home
promote-done = This computer is now the shop’s home.

whereabouts-action = Give its address
whereabouts-title = Where is { $computer }?
whereabouts-hint = Computers find each other on the shop’s network by themselves. If it is on and is not found, read its address there under Settings → Tills.
whereabouts-confirm = Call it there
whereabouts-done = { $computer } answered.

allowance-legend = A gift card, an account or another till’s sale cannot be checked
allowance-refuse = Refuse it
allowance-refuse-hint = Nothing can be spent or refunded twice. The customer pays another way, or comes back.
allowance-allow = Let a manager allow it
allowance-allow-hint = Up to an amount. Whatever turns out to be spent twice is shown here.
allowance-amount = At most, for one sale or refund

clashes-title = Done unknown to each other
clashes-seen = Mark as seen
clashes-overdraft = Spent twice
clashes-merge = Merge them
clashes-merge-hint = The first keeps its price and gets the stock of the second, which is archived. Past sales stay as they are.

computer-join-shop = Join the shop
joining-way = This computer will be
joining-standing = A till that stands alone
joining-standing-hint = It keeps a copy of the shop, and sells on when the main computer or the network is down.
joining-screen = Only a screen
joining-screen-hint = It keeps nothing, and stops when the main computer does.
joining-copying = Copying the shop. Years of sales can take several minutes.
standing-title = Let this till stand alone
standing-hint = It keeps its name and starts new receipt numbers. Close its shift first, and set its printer and card terminal up again afterwards.
standing-confirm = Stand alone
afresh-title = Start afresh
afresh-hint = To join a shop as a till that stands alone, this computer must hold no other.
afresh-question = The shops on this computer are put away in a folder inside its data folder. Nothing is deleted, and Sello then opens on its welcome screen.
afresh-restart = Close Sello and start it again.
joining-as-screen = Be a screen of another computer’s shop
computers-is-home = This computer is the shop’s home.
computers-is-standing = This computer is a till that stands alone. The shop’s home is { $computer }.
computers-as-last-heard = This computer is no longer a part of the shop. The list is as it last heard.
retiring-baskets = Baskets that were open or parked on it have to be rung up again.
alone-parked = What is parked on { $computer } is not listed until it is back in reach.

branch-stopped = Stopped
branch-what-to-do = It was put back to an earlier day and ran alone. Retire it, keep its data folder for the accountant, and join again from an empty one.
branch-sales =
    { $count ->
        [one] { $count } sale or refund made after it was put back
       *[other] { $count } sales and refunds made after it was put back
    }
branch-sales-hint = They are in no report, stock or balance here, and other sales may have their numbers. Nobody files the ones that have no stamp yet. Its own Sales screen shows which were stamped, blocked or reversed.
branch-only-first = Only the first { $shown } are listed here.
branch-number = Number
branch-when = When
branch-total = Total
branch-retiring = The home takes over the sales that it made before it was put back. It neither counts nor files the later ones, so keep that computer’s data folder for the accountant.
