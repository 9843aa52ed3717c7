nav-shops = Shops
nav-transfers = Transfers
office-welcome = Choose your password
office-password = Password
office-new-password = New password, of 10 characters or more
office-has-password = I already have a password
office-forgot = Forgot it? A manager of all shops can give you a new link.
office-sign-out = Sign out
office-all-shops = All shops
office-code-lasts = It works once, within a week.
office-find-sale = Whole receipt number, or QR code
office-taxpayer = Taxpayer
office-by-shop-title = By shop
office-stock-value = Stock now, at cost
office-by-shop = Prices and stock by shop
office-in-the-shops = In the shops
office-prices = Prices
office-stock-by-shop = Stock, least first
office-no-stock = No shop has recorded any yet.
office-queue-hint = Each shop files its own documents. What needs a manager is settled at that shop.
office-queue-pending = Waiting
office-queue-dead = Need a manager
office-queue-completed = Cleared
office-queue-last-day = New or tried in the last 24 hours
office-queue-empty-hint = As far as the office has heard, everything is filed.
office-transfers-hint = A shop sends and receives goods under Stock → Transfers.
office-customers-hint = These are known in every shop, with one balance. A customer whom a shop adds stays that shop’s.
office-tab-people = Sign-ins
office-tab-staff = Till staff
office-tab-policy = Policy
office-tab-keys = API keys
office-intro-people = Who may sign in to this office, and for which shops.
office-intro-staff = They can work at the tills of every shop. A shop can add its own too.
office-intro-policy = What the tills do while a sale has no stamp. Once it is saved here, it holds in every shop whose law allows it.
office-intro-keys = Keys let other programs read the whole chain and watch its queues.

board-find = Name, group or tax id
board-health = Fiscal health
board-severity-urgent = Act now
board-severity-warning = To watch
board-severity-fine = In order
board-severity-left = Left the chain
board-up-to-date = Every shop has version { $version } of the chain’s catalogue and settings.
board-behind =
    { $count ->
        [one] { $count } shop does not yet have version { $version } of the chain’s catalogue and settings.
       *[other] { $count } shops do not yet have version { $version } of the chain’s catalogue and settings.
    }
board-none = No shops yet
board-none-hint = Add one. The first brings its catalogue, if the chain has none.
board-no-match = No such shop
board-no-match-hint = Try fewer words, or another state.
board-practising = practising
board-queued = { $count } queued
board-oldest = the oldest for { $age }
board-due = Due by { $at }
board-queue-empty = Nothing queued
board-heard = Heard { $age } ago
board-version = Version { $version }
board-edit = Edit { $name }
board-invite = Add a shop
board-invite-hint = The shop’s manager enters this office’s address and a code under Settings → Head office.
board-make-code = Make a code
board-command = Run this on the new computer
board-rebuild = Rebuild a lost shop
board-rebuild-hint = Only if all computers of { $name } are lost. A new one gets what the office has of it, and the old ones are then shut out.
board-group = Group
board-group-hint = Shops of a group can share prices. Type a new name to start one.
board-let-go = Take out of the chain
board-let-go-question = Take { $name } out of the chain? It goes on by itself with the catalogue that it has. Its history stays here.

price-of-chain = The chain’s price
price-group = Group { $name }
price-from = from { $day }
price-for = A price for
price-choose = Choose
price-starts = Starts on
price-set = Set the price
price-is-set = The price is set.
price-remove-question = Remove the price of { $price } for { $name }?

people-add = Add a person
people-role = Rights
people-role-viewer = Viewer
people-role-viewer-hint = Sees their shops’ health, sales and stock, without costs.
people-role-manager = Manager
people-role-manager-hint = Also sees costs and sets their shops’ prices. A manager of all shops changes everything.
people-all-shops = All shops, new ones too
people-their-shops = Their shops
people-shops =
    { $count ->
        [one] { $count } shop
       *[other] { $count } shops
    }
people-invited = No password yet
people-new-link = New link
people-link = Their link
people-link-hint = Pass it on: Sello sends nothing. With it they choose their password.
people-remove-question = Remove { $name }? They are signed out at once.
office-first-staff = The first person is a manager. Once they are saved, every till that has no PINs yet locks and asks for one, so tell the shops first.
office-no-staff = The chain has no staff of its own yet.
office-import-stock = Each shop keeps its own stock, so this file’s is ignored.
office-one-shops-prices = These are one shop’s prices and stock. Editing a product changes it for the whole chain.
