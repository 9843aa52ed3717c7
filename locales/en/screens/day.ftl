## Staff

staff-your-pin = Your PIN
staff-ask-manager = Ask a manager
staff-manager-pin = Manager’s PIN
staff-approve = Approve
staff-managers-only = For managers
staff-managers-only-hint = Lock the till, and let a manager sign in.
staff-first-hint = The first person is a manager. From then on, every till asks for a PIN.
staff-pin = PIN (4 to 12 digits)
staff-role = Role
staff-role-cashier = Cashier
staff-role-manager = Manager
staff-remove-question = { $name }’s PIN stops working at once. Their name stays in the records.
staff-none = Nobody has a PIN yet, so anyone at a till can do everything.
staff-save = Add person
staff-new-pin = New PIN (blank keeps it)

## Shift

shift-is-open = The shift is open
shift-is-closed = No shift is open
shift-opened = Opened by { $by } on { $at }, with a float of { $float }.
shift-open-hint = Count the drawer before the first sale. Selling without doing so opens a shift with no float.
shift-open = Open the shift
shift-float = Cash in the drawer
shift-cash-in = Cash in
shift-cash-out = Cash out
shift-amount = Amount
shift-x-report = X report
shift-close = Close the shift
shift-close-hint = Count all the cash, float included. The Z report then shows any difference, and cannot be changed.
shift-counted = Cash counted
shift-report = Report
shift-past = Z reports
shift-z-name = Z { $number }, { $till }
shift-difference = drawer difference { $amount }
shift-show = Show
shift-none = No shift has been closed yet.

## Keyboard shortcuts

shortcuts-title = Keys
shortcut-times = Quantity, before a scan
shortcut-choose = Choose a line or a result
shortcut-step = One more, one fewer
shortcut-remove = Remove the line
shortcut-basket-discount = Basket discount
shortcut-line-discount = Line discount
shortcut-quantity = Quantity or weight; print, when asked
shortcut-park = Park the basket; with Shift, name it
shortcut-parked = Parked baskets; part in cash
shortcut-card = Card, when paying
shortcut-debit = Debit card, when paying
shortcut-pix = PIX, when paying
shortcut-pay = Pay
shortcut-more = More
shortcut-full-screen = Full screen
shortcut-screens = Sell, Sales, Shift, Queue, Catalogue, Reports, Settings
shortcut-lock = Lock, or switch person
shortcut-close = Close; next sale
shortcut-help = This list
