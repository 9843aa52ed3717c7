## Setting a shop up

setup-title = Set up your shop
setup-progress = Steps
setup-step-of = Step { $step } of { $steps }
setup-back = Back
setup-next = Continue
setup-skip = Skip for now
setup-finish = Start selling
setup-without-file = Start without this file
setup-step-language = Language
setup-step-language-hint = For the screens and the receipts. You can change it later.
setup-step-shop = Your shop
setup-step-shop-hint = Its details go on every receipt.
setup-step-regime = Tax authority
setup-step-regime-hint = What the authority needs to know. Your accountant has most of it, and you can finish it later in Settings.
setup-step-policy = When things go wrong
setup-step-policy-hint = What the till does when the tax authority is unreachable or refuses a sale.
setup-step-manager = Manager
setup-step-manager-hint = A manager’s PIN unlocks the till and approves refunds and changes.
setup-step-backups = Backups
setup-step-backups-hint = Choose a folder on another drive, such as a USB stick that stays plugged in. If this computer’s disk dies, you then lose seconds of sales instead of all of them.
setup-step-printer = Printer
setup-step-printer-hint = Without one, receipts are shown on screen and saved as PDF.
setup-step-products = Products
setup-step-products-hint = Bring the list from your old till, or add products as you scan them.
setup-code = Set-up code
setup-code-hint = The command “sello serve” printed it when it started.
setup-regime = Tax regime (cannot be changed later)
setup-environment = Environment
setup-environment-sandbox = Practice
setup-environment-sandbox-hint = Receipts are marked as tests and have no tax value.
setup-environment-production = Live
setup-environment-production-hint = Every sale is a real tax document, from the very first.
setup-create = Create the shop
setup-only-choice = The law allows nothing else here.
setup-pin-again = The PIN again
setup-pins-differ = The two PINs differ.
setup-has-manager = { $name } is the manager. More people can be added under Settings → Staff.

## The first screen

welcome-set_up = Set up my shop
welcome-set_up-hint = About ten minutes, from the shop’s name to the first sale.
welcome-demo = Open the demo shop
welcome-demo-hint = Forty products and a practice tax authority. Nothing leaves this computer.
welcome-join = Join a shop
welcome-join-hint = Make this computer another till of a shop that runs Sello.
welcome-restore = Restore a backup
welcome-restore-hint = Carry on from a backup file.

## Going live

live-is-live = This shop is live. Its sales are real tax documents.
live-obstacles = Before you can go live
live-ready = Nothing stands in the way.
live-what = What going live does
live-consequence-real = Every sale becomes a real tax document. There is no way back to practice.
live-consequence-series = Numbers start afresh. Practice sales stay out of the live reports, and the stock they took is put back.
live-consequence-keys = API keys stop working, and paired devices need a new code. Tills that stand alone follow by themselves.
live-type-name = Type the shop’s name, { $name }, to confirm
live-confirm = Go live for good

## This computer

computer-shops = Shops on this computer
computer-current = Open now
computer-open = Switch to it
computer-add = Add a shop
computer-address = Main computer’s address
computer-join-hint = On the shop’s main computer, a manager finds the address and makes a code under Settings → Tills.
computer-join = Pair this till
computer-joined = This computer is a till of the shop at { $url }.
computer-revoked = This till is no longer paired
computer-leave = Leave the server
computer-leave-question = This computer stops being a till of that shop. Its sales stay on the server, and coming back takes a new code.

## Pairing

pairing-code = Pairing code
pairing-make = Pair a device
pairing-title = Pair a device with { $till }
pairing-hint = It works once, within an hour. Until the shop has staff, that device can do everything.
pairing-type-at = In the Sello app choose “Join a shop”, give the address { $url } and type the code.
pairing-link = Or open this link in its browser
pairing-needs-network = Switch network access on to pair another device.
pairing-devices = Paired devices
pairing-since = Paired on { $at }
pairing-none = No device is paired.
pairing-revoke-question = The device paired with “{ $till }” stops selling at once. Its sales stay.
pairing-this-one = This device
pairing-this-device = This is the device that you are using. It is signed out at once, and needs a new pairing code from another till or from the command line.

## Lost answers

lost-server = This till has lost the shop’s server and cannot sell. It keeps trying by itself.
lost-in-doubt = A payment got no answer. Do not ring it up again: the till is finding out what became of it.
lost-sold = The connection is back. The payment went through.
lost-not-sold = The connection is back. Nothing was sold: record the payment again, or hand the money back.
lost-finding-out = The last action got no answer. Do not repeat it: the till is finding out what became of it.
lost-fate-recorded = The action that got no answer was recorded. Do not repeat it.
lost-fate-unrecorded = The action that got no answer did not count, and nothing was recorded. Do it again.
lost-fate-untold = It is not known whether the action that got no answer was recorded. Check before you repeat it.
lost-secret = It was created, but its secret was lost on the way and cannot be shown again. Remove it if it is listed, and make another.
lost-settle-first = The last payment is not settled, so nothing was added. See to that first.

## Backups

backups-plan = Automatic backups
backups-every-hours = Hours between backups
backups-keep = Backups to keep
backups-folder = Folder
backups-folder-hint = On the computer that holds the shop, ideally on another disk. Blank means “backups” in the data folder.
backups-list = Backups made
backups-now = Back up now
backups-made = The backup is made.
backups-none = No backup yet.
backups-restore = Restore
backups-file = Backup file or folder, with its full path
backups-restore-hint = Everything later that can still be read is added back, so a restore undoes nothing. Numbering moves to fresh series. The records it replaces are kept in the data folder.
backups-restart = The backup of { $at } is sound. Close Sello and start it again to restore it.
backups-by-command = To restore one, stop Sello on the server and run this command there:
backups-command = sello restore FILE
backups-drives = Drives found
backups-no-drives = No other drive was found. Plug one in and it appears here, or type a folder.
backups-same-drive = These backups are on the same drive as the records, so a dead disk would lose both.
backups-same-drive-continue = Choose another drive, or continue to keep it so for now.
backups-trail = Between backups, each new sale is added to the same folder within seconds.
backups-trail-written = Last added: { $at }.
backups-none-in-reach = No backup can be seen in the folder now.
backups-restore-anyway = Replace this shop

## Retiring

retire-title = Retire the old computer
retire-question = Is the computer or folder that this shop came from off for good? This one will then check its unsent sales with the tax authority, and send them.
retire-warning = If it is ever started again, both could send the same sale. This cannot be undone.
retire-confirm = It is off for good
retire-done = The old computer is retired.
