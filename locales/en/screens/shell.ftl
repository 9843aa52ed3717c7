## Words that many screens use

common-delete-key = Del
common-close = Close
common-done = Done
common-enter-key = Enter
common-erase = Erase
common-loading = Loading…
common-name = Name
common-next = Next
common-no-connection = Sello cannot be reached. Check the network; nothing already recorded is lost.
common-ok = OK
common-yes = yes
common-no = no
common-previous = Previous
common-range-open = { $first }–{ $last }, and more
common-range = { $first }–{ $last } of { $total }
common-remove = Remove
common-save = Save
common-saved = Saved.
common-shown-once = Copy it now. It is not shown again.
common-try-again = Try again
common-fill-in = Fill in “{ $field }”.
common-check = Check “{ $field }”.
common-stray-scan = That was a scan, and nothing was done with it. Finish here, then scan it again.

## Typed numbers

numbers-missing = Enter a number.
numbers-unreadable = “{ $typed }” is not a number.
numbers-ambiguous = “{ $typed }” can be read two ways. Is it { $one } or { $other }?
numbers-whole = Enter a whole number.
numbers-decimals = Enter at most { $most } decimals.
numbers-range = Enter from { $least } to { $most }.
numbers-unusual = { $value } is far more than usual. Is it right?
numbers-confirm = Yes, { $value }
numbers-unusually-low = { $value } is far less than usual. Is it right?
numbers-replaces = This replaces the number, and adds nothing to it. Is it { $value } in all?

## The rail of screens

rail-label = Screens
nav-sell = Sell
nav-sales = Sales
nav-customers = Customers
nav-queue = Queue
nav-settings = Settings
rail-practice = Practice
nav-shift = Shift
rail-keys = Keys
rail-lock = Lock
nav-catalogue = Catalogue
nav-stock = Stock
nav-reports = Reports

## Signing in

entrance-welcome = Welcome to Sello
entrance-sign-in = Sign in
entrance-sign-in-help = A manager makes a pairing code under Settings → Tills, or with the command “sello sign-in”.
entrance-secret = Pairing code, link or API key

## The status strip

strip-sandbox = SANDBOX
strip-link-checking = Checking authority
strip-link-up = Authority online
strip-link-down = Authority offline
strip-link-credentials_refused = Credentials refused
strip-link-certificate_missing = No certificate
strip-link-access_suspended = Access suspended
strip-queue = Queue { $depth } / { $limit }
strip-waiting = {" "}· { $jobs } waiting
strip-about = about { $time }
strip-due = {" "}· due in { $wait }
strip-overdue = {" "}· overdue

## Warnings above every screen

alerts-label = Warnings
alerts-queue-paused = The queue is paused.
alerts-queue-nearly = The queue of unstamped sales is nearly at its limit of sales or of time. Tell a manager.
alerts-queue-full = The queue of unstamped sales is at its limit of sales or of time. Sales that get no stamp may be blocked. Tell a manager.
alerts-drift =
    { $direction ->
        [ahead] This computer’s clock is { $gap } ahead of the authority’s. Receipts use the authority’s time.
       *[behind] This computer’s clock is { $gap } behind the authority’s. Receipts use the authority’s time.
    }
alerts-recovered = The till stopped in the middle of a sale. That sale stands: do not ring it up again.
alerts-show-sale = Show the sale
alerts-half-printed = A receipt may have only half printed: { $why }.
alerts-half-printed-balance = A gift card or a statement may have only half printed: { $why }.
alerts-print-copy = Print a copy
alerts-came-out = No need

## Practice drills

practice-title = Practice
practice-intro = Choose how the demo authority behaves, then ring up a sale.
practice-drill-healthy = Healthy
practice-drill-healthy-hint = Every sale is stamped at once.
practice-drill-down = Authority down
practice-drill-down-hint = Connections are refused, as in an outage.
practice-drill-slow = Slow
practice-drill-slow-hint = Each answer takes four seconds.
practice-drill-rejects = Rejects
practice-drill-rejects-hint = Every sale is refused with a reason.
practice-drill-loses_replies = Loses replies
practice-drill-loses_replies-hint = It does the work, but most answers never arrive.
