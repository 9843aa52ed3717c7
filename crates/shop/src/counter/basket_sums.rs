//! A basket's sums, so that no screen has to do any.

use sello_core::{
    Invalid, Message,
    charge::{Charge, PixCode},
    message,
    money::{Currency, Money},
    number::Number,
    offers::Saving,
    pricing::LineAmounts,
    sale::SoldLine,
    tender,
    tender::{Method, Payment, Unsettled},
};
use sello_ledger::{Basket, Cart, Read, TenantProfile};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    charges::oversight::ChargeDetails,
    counter::{basket_rows::shown_code, cart_price::price_cart, draws::named_balance, trade_in::Exchange},
    customers::standing::Account,
    lookup::find_customer,
};

#[derive(Debug)]
pub struct PricedBasket {
    /// Changes with every edit.
    pub id: Uuid,
    pub cart: Cart,
    pub currency: Currency,
    /// One for each item.
    pub lines: Vec<PricedLine>,
    /// Off the whole basket.
    pub discount: Money,
    /// By all of its offers.
    pub saved: Money,
    pub tax: Money,
    pub total: Money,
    pub left_to_pay: Money,
    /// Those that count as paid.
    pub charges: Vec<Charge>,
    /// While it has one, it cannot change.
    pub undecided_charge: Option<ChargeDetails>,
    pub pix_code: Option<PixCode>,
    pub account: Option<Account>,
    pub exchange: Option<Exchange>,
    /// Why it cannot be sold as it is.
    pub obstacle: Option<Message>,
}

impl PricedBasket {
    /// All that is taken so far, its charges first.
    pub fn parts(&self) -> Vec<Payment> {
        self.charges.iter().map(Charge::payment).chain(self.cart.part_payments.iter().cloned()).collect()
    }

    /// What was typed, or else all that is left to pay. Only cash gives change.
    pub(super) fn part_of(&self, typed: Option<Number>) -> Result<Money> {
        let amount = typed.map_or(Ok(self.left_to_pay), |typed| self.currency.amount(typed))?;
        if amount == Money::ZERO {
            return Err(Error::invalid("invalid_amount", message!("amount-not-positive")));
        }
        if amount > self.left_to_pay {
            return Err(Unsettled::OverpaidWithoutCash(amount.minus(self.left_to_pay)?).explain(self.currency).into());
        }
        Ok(amount)
    }

    /// For a reader who may not spend a gift card that pays a part of it.
    pub fn hide_card_codes(&mut self) {
        for part in self.cart.part_payments.iter_mut().filter(|part| named_balance(part).is_some()) {
            part.reference = None;
        }
    }
}

#[derive(Debug)]
pub struct PricedLine {
    /// The cashier's.
    pub discount: Money,
    pub savings: Vec<Saving>,
    /// After its offers and its own discount, and before the basket's.
    pub total: Money,
}

/// Where some payments leave a basket.
#[derive(Debug)]
pub struct Tendering {
    pub currency: Currency,
    pub payments: Vec<Payment>,
    pub balance: Balance,
    /// What one more payment in cash would have to be, after rounding.
    pub cash_due: Money,
}

#[derive(Debug, Clone, Copy)]
pub enum Balance {
    Change(Money),
    Short(Money),
}

impl PricedBasket {
    /// A parked basket is on no till.
    pub(super) fn of(db: &Read, till_id: Option<Uuid>, Basket { id, cart }: Basket) -> Result<Self> {
        let charges = till_id.map_or(Ok(Vec::new()), |till_id| db.charges_on_basket(till_id))?;
        let pix_code = till_id.map_or(Ok(None), |till_id| shown_code(db, till_id, id, &charges))?;
        let (charges, mut undecided): (Vec<_>, Vec<_>) = charges.into_iter().partition(Charge::counts_as_paid);
        let profile = db.profile()?;
        let priced = price_cart(&cart, profile.prices)?;
        let (exchange, obstacle) = match Exchange::of(db, &cart, priced.total) {
            Err(refusal @ (Error::Conflict { .. } | Error::Invalid(_))) => (None, Some(refusal.message())),
            exchange => (exchange?, None),
        };
        let credit = exchange.as_ref().map(|exchange| exchange.credit);
        let charged = charges.iter().map(|charge| charge.amount);
        let paid = Money::sum(cart.part_payments.iter().map(|part| part.amount).chain(charged).chain(credit))?;
        Ok(Self {
            id,
            currency: profile.currency,
            discount: Money::sum(priced.lines.iter().map(|line| line.amounts.basket_discount))?,
            saved: Money::sum(priced.lines.iter().flat_map(|line| &line.savings).map(|saving| saving.amount))?,
            lines: priced.lines.into_iter().map(PricedLine::of).collect::<Result<_, _>>()?,
            tax: Money::sum(priced.taxes.iter().map(|rate| rate.tax))?,
            total: priced.total,
            left_to_pay: priced.total.minus(paid)?.max(Money::ZERO),
            charges,
            undecided_charge: undecided.pop().map(|charge| ChargeDetails::of(db, charge)).transpose()?,
            pix_code,
            account: cart.customer_id.map(|id| Account::of(db, find_customer(db, id)?)).transpose()?,
            exchange,
            obstacle,
            cart,
        })
    }
}

impl PricedLine {
    fn of(line: SoldLine) -> Result<Self, Invalid> {
        let LineAmounts { gross, discount, .. } = line.amounts;
        Ok(Self { discount: discount.minus(line.saved()?)?, total: gross.minus(discount)?, savings: line.savings })
    }
}

impl Tendering {
    pub(super) fn of(total: Money, payments: Vec<Payment>, profile: &TenantProfile) -> Result<Self, Invalid> {
        let balance = match tender::settle(total, &payments, profile.cash_step) {
            Ok(settled) => Balance::Change(settled.change),
            Err(Unsettled::Short(by)) => Balance::Short(by),
            Err(unsettled) => return Err(unsettled.explain(profile.currency)),
        };
        let (cash, other): (Vec<_>, Vec<_>) = payments.iter().partition(|paid| paid.method == Method::Cash);
        let sum = |payments: Vec<&Payment>| Money::sum(payments.iter().map(|paid| paid.amount));
        let due_in_cash = tender::round_cash(total.minus(sum(other)?)?, profile.cash_step);
        let cash_due = due_in_cash.minus(sum(cash)?)?.max(Money::ZERO);
        Ok(Self { currency: profile.currency, payments, balance, cash_due })
    }

    /// Round sums above what is due, which a customer is likely to hand over.
    pub fn quick_amounts(&self) -> Vec<Money> {
        tender::quick_amounts(self.cash_due, self.currency)
    }
}
