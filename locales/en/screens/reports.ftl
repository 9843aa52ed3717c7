## Reports

reports-title = Reports
reports-period = Period
reports-preset-today = Today
reports-preset-week = 7 days
reports-preset-thirty = 30 days
reports-preset-month = This month
reports-preset-last_month = Last month
reports-preset-year = This year
reports-preset-custom = Custom
reports-from = From
reports-to = To
reports-part-day = Day
reports-part-month = Month
reports-part-year = Year
reports-practice = Show practice sales
reports-practice-note = These are practice sales. They are in no live report.
reports-save = Save { $format }
reports-file-name = report
reports-practice-file-name = practice
reports-basket = Average basket
reports-basket-hint = Takings for each sale
reports-before = Period before
reports-change = Against the period before
reports-losses = Losses, at cost
reports-takings = Takings
reports-takings-hint = With tax, less refunds
reports-tax = Tax
reports-tax-hint = Included in the takings
reports-count = Transactions
reports-count-hint = Sales and refunds
reports-best-day = Best day
reports-best-hour = Best hour
reports-none = No sales in this period
reports-none-hint = Choose a longer one, or come back after the first sale.
reports-by-day = Takings by day
reports-by-hour = Takings by hour
reports-chart-hint = Touch a bar, or use the arrow keys.
reports-transactions =
    { $count ->
        [one] { $count } transaction
       *[other] { NUMBER($count, useGrouping: "auto") } transactions
    }
reports-products = Products
reports-categories = Categories
reports-cashiers = Cashiers
reports-tenders = Payment methods
reports-offers = Given away in offers
reports-sold = { $quantity } sold
reports-show-more = Show more
reports-tax-rates = Tax by rate
reports-rate = Rate
reports-with-tax = Takings with tax
reports-total = Total
reports-fiscal-title = Fiscal health
reports-fiscal-stamped = Stamped at the counter
reports-fiscal-stamped-hint = Before the customer left
reports-fiscal-latency = Authority’s answer
reports-fiscal-latency-hint = On average
reports-fiscal-offline = Authority offline
reports-fiscal-outage-count =
    { $count ->
        [one] { $count } outage
       *[other] { $count } outages
    }
reports-fiscal-rejected = Rejections
reports-fiscal-rejected-hint = Refused by the authority
reports-fiscal-outcomes = How sales left the counter
reports-fiscal-issued = Issued
reports-fiscal-bands = Time to answer
reports-fiscal-up-to = Up to { $time }
reports-fiscal-outages = Outages
reports-fiscal-no-outages = No outage in this period.
reports-fiscal-ongoing = Still going on
reports-fiscal-reasons = Rejections by reason
reports-fiscal-no-rejections = Nothing was rejected in this period.
reports-fiscal-nothing = Nothing in this period.
reports-archive-title = For the accountant
reports-archive-hint = One zip file with a month’s fiscal documents, a list of them, and any that are still owed.
reports-archive-action = Save the month
reports-archive-file-name = documents
reports-rounding = Cash rounding

## Margin

margin = Margin
margin-hint = { $percent } of takings before tax
margin-percent = Margin %
margin-net = Takings before tax
margin-cost = Cost of goods
margin-cost-hint = As it was at each sale
margin-uncosted = Goods without a cost brought in { $amount } before tax. All of that counts as margin, and none of it in the percentage.
margin-no-cost = No cost
margin-by = Margin by
margin-by-products = Product
margin-by-categories = Category
margin-by-days = Day

## The accountant’s book

book-title = Sales book
book-hint = A row for each document, with its net and tax by rate, its tenders and its customer, and the totals of each day.
book-xlsx = Save for Excel, with every table
book-one-table = Or one table
book-table-documents = Documents
book-table-days_by_rate = Days by tax rate
book-table-days_by_tender = Days by tender
book-table-days = Days, with margin
book-table-categories = Categories, with margin
book-table-products = Products, with margin
book-file-name = book
