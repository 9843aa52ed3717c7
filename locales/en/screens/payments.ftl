charge-kind-debit = Debit card
charge-kind-credit = Credit card
charge-kind-pix = PIX
charge-instalments-label = Instalments on a credit card
charge-in-full = Credit in one payment
charge-instalments =
    { $count ->
        [one] { $count } instalment
       *[other] { $count } instalments
    }
charge-cancel = Cancel the charge
charge-manager-may = If the customer cannot wait, a manager can decide:
charge-covers-all = It is all paid. Do not charge again.
charge-finish = Finish the sale
charge-awaits-sale = { $amounts } is already paid by card or PIX. Finish the sale, or give it back.
charge-show = Open payment
charge-give-back = Give the money back
charge-give-back-question = { $amount } goes back to the card or account that it came from.
charge-giving-back = The money is on its way back. Queue shows it until it has gone.
charge-cleared = { $amount } that was paid by card or PIX goes back to the customer by itself.
blocked-charge-stays = { $amount } ({ $means }) stays paid. Do not charge it again: try the sale again, or give the money back.
reverse-charged = Sello sends { $charged } back by itself: do not pay that out.
reverse-charged-done = Reversed. { $charged } is on its way back to the customer.

pix-code = PIX code
pix-print = Print the code
pix-check-the-bank = Nothing confirms this code. Check in the shop’s own bank app that the money has arrived, and not on the customer’s phone.
pix-has-arrived = The money has arrived
pix-not-paid = Not paid
display-scan = Scan to pay by PIX
display-use-terminal = Please pay at the card terminal
display-checking = One moment: we are checking your payment

charge-state-waiting = Waiting
charge-state-unknown = Unknown
charge-state-approved = Paid
charge-state-declined = Not paid
charge-state-reversing = Going back
charge-state-reversed = Given back
charge-authorisation = Authorisation { $code }
charge-payback-under_way = { $amount } is going back
charge-payback-done = { $amount } has gone back
charge-payback-refused = { $amount } could not be sent back
charge-payback-by_hand = { $amount } was seen to by a manager
charge-verdict-saw_approved = I saw it approved
charge-verdict-saw_approved-hint = Only if the terminal or the shop’s bank shows it approved. It then counts as paid. The till goes on asking, and tells a manager if it was not.
charge-verdict-take_other_payment = Take other payment
charge-verdict-take_other_payment-hint = The customer pays again. If this charge turns out to be paid too, its money goes back by itself. Tell the customer so.
charge-verdict-record = Record it
charge-ask-now = Ask now
charge-pay-back-again = Try again to give it back
charge-asking-again = Asking the provider now.
charge-open-sale = Open the sale
charge-exchanges = Messages with the provider
charge-no-exchanges = Nothing was sent.
charge-operation-sign_in = Signed in
charge-operation-charge = Charge sent
charge-operation-query = Asked about it
charge-operation-stop = Asked to stop
charge-operation-pay_back = Asked to give money back
charge-show-all = Show settled ones too
charge-all-settled = Every card and PIX payment is settled.
charge-none = Nothing has been charged yet.
queue-documents = Tax documents
reports-tender-kinds = Debit, credit and PIX

reconcile-title = Compare with the provider
reconcile-day = Day
reconcile-compare = Compare
reconcile-matched =
    { $count ->
        [one] { $count } payment agrees.
       *[other] { $count } payments agree.
    }
reconcile-differ =
    { $count ->
        [one] { $count } does not.
       *[other] { $count } do not.
    }
reconcile-totals = Here { $here }, at the provider { $there }.
reconcile-difference = Difference
reconcile-here = Here
reconcile-there = Provider
reconcile-kind-only_here = The provider does not list it
reconcile-kind-only_there = Not charged through the till
reconcile-kind-amount_differs = The amounts differ
reconcile-kind-unknown = Its outcome is not known here
reconcile-nothing = Nothing was charged on that day.

settings-tab-payments = Cards and PIX
settings-intro-payments = Send the amount to the terminal or the bank, so that nobody types it twice.
payments-real-money = This shop is practising, but a real account below moves real money. Use the practice terminal, or a provider’s test account.
payments-set-up = Saved
payments-secrets-kept = Keys and certificates are sealed, and never shown again. Leave them blank to keep them.
payments-test = Test the saved account
payments-remove = Remove the account
payments-remove-question = Remove { $provider }? The till can then neither charge nor refund through it.
terminal-title = Card terminal of { $till }
terminal-none = None is connected, so cashiers type the amount into a terminal themselves.
terminal-is-practice = The practice terminal. It moves no money, and its faults are under Practice.
terminal-is-reader = The SumUp reader “{ $name }”.
terminal-use-practice = Use the practice terminal
terminal-remove = Disconnect
terminal-remove-question = Cashiers at this till will type each amount into a terminal themselves.
terminal-needs-account = To pair a SumUp reader, first save the account below.
terminal-code = Pairing code
terminal-code-hint = On the reader: Connections → API → Connect.
terminal-pair = Pair the reader
terminal-paired = SumUp took the code. The reader confirms on its own screen.
terminal-list = Choose one that is already paired
terminal-unconfirmed = Not confirmed yet
terminal-use = Use at this till
terminal-no-readers = No reader is paired with this account.

practice-terminal-intro = Choose how the practice terminal behaves, then take a card or PIX.
practice-terminal-approves = Approves
practice-terminal-approves-hint = The customer pays at once.
practice-terminal-declines = Declines
practice-terminal-declines-hint = Every card is declined.
practice-terminal-hesitates = Customer hesitates
practice-terminal-hesitates-hint = Nobody pays, so cancel it.
practice-terminal-races = Pays as you cancel
practice-terminal-races-hint = The card is tapped at that very moment.
practice-terminal-loses_replies = Charges in silence
practice-terminal-loses_replies-hint = It takes the money, and no answer comes.
practice-terminal-loses_requests = Hears nothing
practice-terminal-loses_requests-hint = No money is taken, and no answer comes.
practice-terminal-refuses_refunds = Refuses refunds
practice-terminal-refuses_refunds-hint = They wait under Queue for a manager.
charge-verdict-noted = Mark as seen
charge-verdict-noted-hint = This only clears the notice. Money that is on its way back still goes by itself, so do not pay it out.
charge-verdict-settled_by_hand = Settle by hand
charge-verdict-settled_by_hand-hint = The till stops asking, and sends no more money back for it: whatever the customer is owed, you repay. Check the provider’s own list first, so that they are not repaid twice.
charge-left-on-basket = It has no sale yet. Finish the sale at that till, or give the money back.
charge-by-hand = Another terminal
charge-by-hand-hint = Charge on that terminal first. The till then only records the card or PIX.
charge-goes-to-terminal = A card’s amount goes to the terminal by itself.
charge-overpaid = The basket now comes to less than was charged. Give that payment back below, and charge the new amount.
charge-stop-takes-time = A terminal can take a little over a minute to be sure.
charge-unsettled-at-till = Card or PIX payments at this till are not settled: { $amounts }. They go on the Z report, and stay under Queue.
refund-hand-back-charge = { $amount } ({ $means }) goes back by itself. Do not pay it out.
swap-back-charge = Goes back by itself, the way it came
refund-charge-stuck = { $amount } ({ $means }) cannot go back by itself for now.
refund-by-hand = The till does not send this: you do.
refund-pix-or-transfer = PIX or transfer
payments-test-passed = { $provider }: the test passed, and the shop’s credentials were accepted.
reconcile-hint = Compares a day’s sales with the provider’s own list. Amounts are after refunds.
reconcile-kind-still_owed = Money is still owed to the customer
reconcile-kind-no_sale = It was paid, and has no sale
