## What extras and offers are for

targets-category = all of { $name }
targets-more = { $count } more
targets-add-category = Add a whole category
targets-add-product = Add one product
targets-choose = Choose…
targets-remove = Remove { $name }

## Extras

extras-intro = Choices that go with a product, free or priced.
extras-add = Add a set of extras
extras-edit = Edit the set of extras
extras-none = No extras yet
extras-none-hint = Such as the milk in a coffee, or the fillings of a sandwich.
extras-rule-exactly = must choose { $min }
extras-rule-optional = optional, up to { $max }
extras-rule-between = must choose { $min } to { $max }
extras-for = For { $goods }.
extras-for-nothing = No product has it yet.
extras-remove-question = The till stops offering “{ $name }”. Past sales keep their extras.
extras-name-hint = Such as Milk
extras-min = Choose at least
extras-max = Choose at most
extras-limits-hint = With at least 1, the cashier must choose. With 0, a tile still offers them, and a scan does not ask.
extras-choices = Choices, and what each adds to the price
extras-choice = Choice { $place }
extras-price = Price of choice { $place }
extras-free = Free
extras-add-choice = Add a choice
extras-remove-choice = Remove choice { $place }
extras-targets = Offered with

## Offers

offers-intro = They apply by themselves, with no PIN. Each unit takes part in one offer at most.
offers-add = Add an offer
offers-edit = Edit the offer
offers-none = No offers yet
offers-none-hint = Such as 3 for 2, or bread at half price in the last hour.
offers-state-running = On now
offers-state-waiting = Not on now
offers-state-ended = Ended
offers-for-nothing = It applies to no product.
offers-remove-question = “{ $name }” stops at once. Past sales keep what they saved.
offers-name = Name on the receipt
offers-kind = Kind of offer
offers-kind-multi_buy = Buy several, pay for fewer
offers-kind-multi_buy-hint = Such as 3 for 2. The products can be mixed, and the cheapest of each group is free.
offers-kind-bundle = Several for one price
offers-kind-bundle-hint = Such as any 3 for 5.00. The products can be mixed.
offers-kind-percent = Percent off
offers-kind-percent-hint = It comes off every unit.
offers-kind-price = A special price
offers-kind-price-hint = For each unit or kilo, while the offer is on. The usual price then returns by itself.
offers-buy = Takes
offers-pay = Pays for
offers-quantity = How many
offers-bundle-price = Price for all
offers-percent = Discount (%)
offers-price = Offer price
offers-targets = Applies to
offers-when = When
offers-has-hours = Only at some hours
offers-from_time = From this time
offers-to_time = Until this time
offers-first_day = Starts on a date
offers-last_day = Has a last day
offers-no-weekday = Tick at least one day of the week.
offers-unfinished = Fill in the offer and what it applies to, and it is summed up here.

## The parts of an offer's sentence, which commas join

offers-deal-multi_buy = { $buy } for the price of { $pay } on { $goods }
offers-deal-bundle = Any { $quantity } for { $price } on { $goods }
offers-deal-percent = { $percent } off { $goods }
offers-deal-price = A price of { $price } on { $goods }
offers-on-weekdays = every { $days }
offers-off-weekdays = except on { $days }
offers-between-hours = from { $from } to { $to }
offers-overnight = from { $from } to { $to } the next day
offers-on-day = only on { $first }
offers-between-days = from { $first } to { $last }
offers-from-day = starting { $first }
offers-until-day = until { $last }
