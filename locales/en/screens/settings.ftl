## Settings

settings-tab-policy = Policy
settings-tab-shop = Shop
settings-tab-printer = Printer
settings-tab-receipt = Receipt
settings-tab-staff = Staff
settings-tab-rules = Till rules
settings-tab-tills = Tills
settings-tab-keys = API keys
settings-tab-webhooks = Webhooks
settings-tab-credentials = Credentials
settings-tab-activity = Activity
settings-tab-regime = Tax authority
settings-tab-backups = Backups
settings-tab-live = Go live
settings-tab-computer = This computer
settings-tab-scales = Scale labels
settings-tab-customers = Customers
settings-tab-mail = E-mail
settings-group-tax = Keep the tax right
settings-group-shop = Run the shop
settings-group-selling = Sell at the counter
settings-group-receipts = Give receipts
settings-group-connections = Connect tills and programs
settings-intro-policy = No till can make a sale valid without its stamp. Choose what yours does in the meantime.
settings-intro-shop = How the shop is named on new receipts, and the time zone they are dated in.
settings-intro-printer = This till’s receipt printer. A printer in trouble never holds up a sale.
settings-intro-receipt = When a receipt prints, and your own additions to it.
settings-intro-staff = Each person signs in with their own PIN. Cashiers need a manager for refunds, price changes and settings.
settings-intro-rules = How every till of this shop behaves.
settings-intro-keys = Keys let other programs post sales and watch the queue.
settings-intro-webhooks = Sello tells your back office when a queued sale is stamped or needs a person.
settings-intro-credentials = What proves to the tax authority that this is your shop.
settings-intro-activity = Refunds, discounts, drawer openings and changes, with who did and who approved them.
settings-intro-tills = Each till has its own numbers, basket, shift and printer. Stock is shared.
settings-intro-regime = What the tax authority needs to know about the shop and its goods.
settings-intro-backups = Copies of all records, made while you sell.
settings-intro-live = From practice to real tax documents.
settings-intro-computer = How this computer starts, and which shop it is a till of.
settings-intro-scales = How the till reads the barcodes that your scale prints.
settings-intro-customers = Accounts and gift cards. The till shows neither until you use it.
settings-intro-mail = Send receipts from the shop’s own mailbox. While it cannot be reached, they wait.
settings-customers-title = Customers and their accounts
settings-customers-hint = With a customer on the list, the till can keep their history, hold their store credit and sell on account up to the limit you give them.
settings-customers-open = Open the customer list
settings-customers-first = Add the first customer

## Policy

policy-question-on_offline = When the authority does not answer in time
policy-question-on_rejection = When the authority rejects a sale
policy-question-on_queue_full = When the queue reaches either limit
policy-answer-on_offline-block = Block the sale
policy-answer-on_offline-block-hint = The customer gets their money back and leaves the goods. Nothing sells during an outage.
policy-answer-on_offline-pending = Sell, receipt later
policy-answer-on_offline-pending-hint = The customer takes the goods but gets no paper until the stamp arrives.
policy-answer-on_offline-provisional = Sell with a provisional receipt
policy-answer-on_offline-provisional-hint = The paper is marked as still awaiting its stamp, which follows by itself.
policy-answer-on_rejection-block = Block the sale
policy-answer-on_rejection-block-hint = The customer gets their money back, and the basket returns to the cashier.
policy-answer-on_rejection-pending = Sell, receipt later
policy-answer-on_rejection-pending-hint = The customer takes the goods. There is no paper until a manager corrects the sale.
policy-answer-on_rejection-provisional = Sell with a provisional receipt
policy-answer-on_rejection-provisional-hint = The paper says that it is not a tax receipt. A manager must correct the sale.
policy-answer-on_queue_full-block = Block the sale
policy-answer-on_queue_full-block-hint = Only sales that get their stamp at the counter go through.
policy-answer-on_queue_full-ask_manager = Ask a manager
policy-answer-on_queue_full-ask_manager-hint = Each further unstamped sale needs a manager’s PIN. Other programs are blocked.
policy-answer-on_queue_full-warn = Only warn
policy-answer-on_queue_full-warn-hint = Selling goes on, and the queue grows without limit.
policy-no-manager = No manager has a PIN yet, so these sales would be blocked. Add one under Staff.
policy-timing = Waiting and retrying
policy-number-queue_limit = Most sales in the queue
policy-number-queue_max_age_s = Longest wait (hours)
policy-number-counter_wait_ms = Cashier waits (seconds)
policy-number-retry_first_ms = First retry (seconds)
policy-number-retry_max_ms = Longest gap (seconds)
policy-number-max_attempts = Attempts
policy-version = Version { $version } · { $by } · { $at }
policy-save = Save policy
policy-saved = Saved. It applies from the next sale.
policy-deadline = The authority’s deadline is { $limit }, so the longest wait cannot be more.
policy-backwards = The first retry cannot come later than the longest gap.

## Shop

shop-name = Shop name
shop-tax-id = Tax ID
shop-address = Address
shop-time-zone = Time zone

## Printer

printer-condition-none = No printer
printer-condition-ready = Printer ready
printer-condition-unknown = Printer gives no status
printer-condition-paper_low = Paper low
printer-condition-paper_out = Out of paper
printer-condition-cover_open = Printer cover open
printer-condition-faulty = Printer fault
printer-condition-unreachable = Printer unreachable
printer-found = Found on this machine
printer-none-found = None. A network printer shows its address on its self-test page.
printer-link = Connection
printer-kind-network = Network
printer-kind-usb = USB
printer-kind-serial = Serial
printer-kind-device = Device file
printer-kind-spooler = System spooler
printer-host = Name or address
printer-port = Port
printer-usb-vendor_id = Vendor ID (hex)
printer-usb-product_id = Product ID (hex)
printer-queue = Printer’s name
printer-path = Path
printer-baud = Baud rate
printer-flow-control = Flow control
printer-flow-rts_cts = RTS/CTS
printer-flow-xon_xoff = XON/XOFF
printer-flow-none = None
printer-model = Model
printer-custom = Custom
printer-fine-tune = Width, code page, cutter and QR
printer-profile-columns = Columns
printer-profile-dots = Dots across
printer-profile-band_rows = Picture band (rows)
printer-profile-code_page_number = Code page number
printer-profile-code_page = Code page
printer-profile-cutter = Cutter
printer-profile-qr = QR code
printer-code-page-pc437 = PC437
printer-code-page-pc850 = PC850
printer-code-page-pc852 = PC852
printer-code-page-pc858 = PC858
printer-code-page-pc860 = PC860
printer-code-page-pc866 = PC866
printer-code-page-windows1250 = Windows-1250
printer-code-page-windows1251 = Windows-1251
printer-code-page-windows1252 = Windows-1252
printer-cutter-partial = Partial cut
printer-cutter-full = Full cut
printer-cutter-none = None
printer-qr-raster = Sent as a picture
printer-qr-native = Drawn by the printer
printer-drawer = A cash drawer is plugged into this printer
printer-test = Print a test page
printer-test-page = Test page
printer-balance-paper = Statement or gift card
printer-remove = Remove printer
printer-jobs = Waiting to print

## Additions to the receipt

branding-logo = Logo
branding-logo-hint = A PNG or JPEG. Plain black on white prints best.
branding-choose = Choose a picture
branding-too-large = That picture is too large. A logo may have at most 750 kB.
branding-header = Above the items
branding-footer = At the end

## Till rules

rules-field-discount = Discount limit (%)
rules-field-discount-hint = A cashier needs a manager to take more than this off any line.
rules-field-idle = Lock after (seconds)
rules-field-idle-hint = An untouched till asks for a PIN again. 0 never locks.
rules-field-rounding = Smallest coin
rules-field-rounding-hint = Cash is rounded to this, such as 0.05. Cards and tax are never rounded. 0 switches it off.
rules-guards = A cashier also needs a manager’s PIN to
rules-guards-hint = Ticked or not, each is recorded under Activity and counted on the Z report.
rules-guarded-more_at_override = Sell more units at a price that was changed for fewer
rules-guarded-item_renamed = Sell a product under another name
rules-guarded-open_item = Sell an open-price item
rules-guarded-line_removed = Remove a line, or lower its quantity
rules-guarded-basket_cleared = Clear the basket
rules-guarded-part_returned = Hand back part of a split payment
rules-guarded-drawer_overdrawn = Take out more cash than the drawer should hold
rules-switch-asks_before_printing = Ask before printing a receipt
rules-switch-asks_before_printing-hint = The cashier prints it if the customer wants it. A provisional receipt always prints.
rules-switch-offers_whatsapp = Offer receipts by WhatsApp
rules-switch-offers_whatsapp-hint = WhatsApp opens with the receipt written out, for the cashier to send.
rules-switch-sells_gift_cards = Sell gift cards
rules-switch-sells_gift_cards-hint = Each is printed with a code to scan. If you stop, those already sold can still be spent.

## Tills

tills-series = numbers start with { $series }
tills-add = Add a till
tills-series-number = Series number
tills-series-hint = Change it only if another program has already used this series.
tills-continue-from = Continue from number
tills-continue-hint = To keep a series that another program has used, enter the first number that it has not.
tills-this-one = This till

## Network access

listener-title = Network access
listener-is-off = Off. No other till or program can reach this one.
listener-listening = Listening on { $url }
listener-address = Address and port
listener-cert = TLS certificate file
listener-key = TLS key file
listener-proxy = A proxy in front does the TLS
listener-on = Switch on
listener-off = Switch off
listener-hint = For other tills, give this computer’s network address, such as 192.168.1.20:8640, and let Sello make its own certificate. 127.0.0.1 serves only this computer.
listener-self-signed = Let Sello make its own certificate (a browser asks about it once)

## API keys

keys-name = What the key is for
keys-read-only-hint = Read-only, for monitoring
keys-create = Create a key
keys-issued = New API key
keys-access-full = Full rights
keys-access-read_only = Read-only
keys-access-revoked = Revoked
keys-revoke = Revoke
keys-revoke-question = Whatever uses “{ $name }” stops working at once.
keys-none = No keys yet.

## Webhooks

webhooks-url = Receiver’s address
webhooks-event-completed = A queued sale got its stamp
webhooks-event-dead-letter = A queued sale needs a person
webhooks-add = Add a webhook
webhooks-secret = Signing secret
webhooks-none = No webhooks yet.
webhooks-test = Send a test
webhooks-remove-question = Its log and any undelivered events go with it.
webhooks-no-deliveries = Nothing sent yet.
webhooks-delivered = Delivered
webhooks-waiting = Waiting
webhooks-failed = Failed
webhooks-tries =
    { $count ->
        [one] { $count } try
       *[other] { $count } tries
    }

## Credentials

credentials-renew-hint = The demo authority can issue this shop a new secret. Sello seals it without showing it.
credentials-renew = Get a new secret
credentials-renewed = The new secret is in use.
credentials-rotate-hint = The master key seals every secret in this data folder. Replacing it destroys the old one.
credentials-rotate = Replace the master key
credentials-rotated = The master key was replaced.
credentials-sealed = Credentials are stored sealed and never shown. A field left blank keeps what is held.
credentials-save = Save credentials

## Activity

activity-none = Nothing yet.
activity-action-credentials_changed = Credentials changed
activity-action-entry_retried = Retried
activity-action-rejections_corrected = Rejections corrected
activity-action-document_corrected = Document corrected
activity-action-document_renumbered = Document renumbered
activity-action-invoice_replaced = Invoice replaced
activity-action-series_left = Series given up
activity-action-tax_table_imported = Tax table loaded
activity-action-left_to_accountant = Left to the accountant
activity-action-key_created = Key created
activity-action-key_revoked = Key revoked
activity-action-barcode_added = Barcode added
activity-action-cash_moved = Cash in or out
activity-action-large_discount = Discount above the limit
activity-action-pins_locked = Locked after wrong PINs
activity-action-price_override = Price changed
activity-action-product_added = Product created
activity-action-refund = Refund
activity-action-sale_cancelled = Sale cancelled
activity-action-staff_removed = Staff removed
activity-action-staff_saved = Staff saved
activity-action-till_rules_changed = Till rules changed
activity-action-no_sale = Drawer opened without a sale
activity-action-shop_changed = Shop details changed
activity-action-webhook_added = Webhook added
activity-action-webhook_removed = Webhook removed
activity-action-catalogue_imported = Catalogue imported
activity-action-product_changed = Product changed
activity-action-products_changed = Products changed
activity-action-regime_settings_changed = Tax settings changed
activity-action-till_changed = Till changed
activity-action-records_missing = Records missing after a restore
activity-action-predecessor_retired = Old computer retired
activity-action-restored = Backup restored
activity-action-went_live = Went live
activity-action-more_at_override = More sold at a changed price
activity-action-item_renamed = Sold under another name
activity-action-open_item = Open-price item
activity-action-line_removed = Taken out of the basket
activity-action-basket_cleared = Basket cleared
activity-action-part_returned = Part payment handed back
activity-action-drawer_overdrawn = More cash out than the drawer held
activity-action-estimates_wrong = Sales dated by a wrong clock
activity-action-variants_made = Variants made
activity-action-offer_saved = Offer saved
activity-action-offer_removed = Offer removed
activity-action-extras_saved = Extras saved
activity-action-extras_removed = Extras removed
activity-action-credit_limit_set = Credit limit set
activity-action-customer_erased = Customer’s details erased
activity-action-customers_imported = Customers imported
activity-action-balance_adjusted = Balance adjusted
activity-action-balance_movement_cancelled = Account payment or gift card cancelled
activity-action-returned_without_receipt = Return without a receipt
activity-action-payment_account_saved = Payment account saved
activity-action-payment_account_removed = Payment account removed
activity-action-terminal_changed = Card terminal changed
activity-action-charge_seen_approved = Charge counted as paid
activity-action-charge_set_aside = Charge set aside for another payment
activity-action-charge_settled = Charge settled by hand
activity-action-charge_noted = Notice about a charge seen
activity-action-charge_given_back = Restored charge given back
activity-action-mail_server_changed = Mail server changed
activity-action-supplier_saved = Supplier saved
activity-action-goods_received = Delivery received
activity-action-stocktake_applied = Stocktake applied
activity-action-stocktake_discarded = Stocktake discarded

## Scale labels

scales-try = Try a label
scales-try-hint = Scan it, or type its 13 digits
scales-try-help = It is read with the layouts below, saved or not. Nothing is sold.
scales-digits = { $typed } of 13 digits
scales-sells = The till would sell { $product } × { $quantity } for { $total }.
scales-read = Read by { $layout }: item { $item }, { $value }.
scales-no-match = No layout fits this label.
scales-layouts = Layouts
scales-layout = Layout { $place }
scales-letters = One character for each digit: the digits it starts with, then I for the item’s SKU, W for grams, P for the price, X to ignore, and C for the check digit.
scales-in-words = Starts with { $start }, then { $parts }.
scales-part-item =
    { $count ->
        [one] { $count } digit of item
       *[other] { $count } digits of item
    }
scales-part-weight = { $count } of grams
scales-part-price = { $count } of price
scales-part-ignored =
    { $count ->
        [one] { $count } ignored
       *[other] { $count } ignored
    }
scales-not-a-layout = It needs 13 characters: 2 or 02 first, some I, either W or P, and C last.
scales-remove = Remove layout { $layout }
scales-none = None. The till reads no scale labels.
scales-unsaved = Not saved yet.
scales-add = Add a layout
scales-presets = Choose the nearest. You can edit it afterwards.
scales-preset-weight = The label holds the weight
scales-preset-price = The label holds the price
scales-preset-toledo = Toledo or Filizola, with the price
scales-preset-six = A long item code, with the price
scales-replaces = It takes the place of { $layouts }, since their labels start alike.
scales-use = Use this layout

## E-mail

mail-from = Sender’s address
mail-host = Outgoing server (SMTP)
mail-security = Encryption
mail-security-starttls = STARTTLS (most usual)
mail-security-tls = TLS from the start (SSL)
mail-security-none = None
mail-username = User name
mail-password = Password
mail-password-kept = Leave blank to keep it
mail-unencrypted = Without encryption, anyone on the way can read what is sent.
mail-hint = Your mail provider gives you these. Many want an app password, not the one you sign in with. It is stored sealed and never shown.
mail-remove = Stop sending e-mail
mail-remove-question = The server and its password are forgotten, and the till no longer offers e-mail.
mail-test = Send a test
mail-test-to = Address for a test
mail-test-hint = It goes through { $host }, as last saved.
mail-test-taken = The server took the test. Look for it at { $to }.
mail-log = Receipts by e-mail
mail-none = None yet.
mail-status-waiting = Waiting
mail-status-sent = Sent
mail-status-failed = Failed
activity-action-return_invoice_issued = Return invoice issued
tills-continue-invoices-from = Continue invoices from number
activity-action-computer_joined = Computer joined
activity-action-computer_retired = Computer retired
activity-action-computer_promoted = Made the home
activity-action-allowance_set = Limit out of reach set
activity-action-spent_out_of_reach = Allowed out of reach
activity-action-products_merged = Products merged
activity-action-enrolled = Joined a chain
activity-action-office_left = Left the chain
computer-autostart = Start with the computer
computer-autostart-hint = The till opens by itself when this account signs in to the computer.
settings-tab-support = Support
settings-intro-support = A file to give to whoever helps you when something goes wrong.
support-holds = It holds Sello's version and log, and how the queue, printers and backups are doing.
support-lacks = It has no passwords, keys, sales or customers' details. Sello sends it nowhere.
support-save = Save a support file
support-save-server = Save the main computer's
