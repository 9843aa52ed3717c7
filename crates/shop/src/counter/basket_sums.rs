//! A basket's sums, so that no screen has to do any.

use sello_core::{
    Invalid, Message,
    money::{Currency, Money},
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
    counter::{cart_price::price_cart, draws::named_balance, trade_in::Exchange},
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
    pub account: Option<Account>,
    pub exchange: Option<Exchange>,
    /// Why it cannot be sold as it is.
    pub obstacle: Option<Message>,
}

impl PricedBasket {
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
    pub(super) fn of(db: &Read, Basket { id, cart }: Basket) -> Result<Self> {
        let profile = db.profile()?;
        let priced = price_cart(&cart, profile.prices)?;
        let (exchange, obstacle) = match Exchange::of(db, &cart, priced.total) {
            Err(refusal @ (Error::Conflict { .. } | Error::Invalid(_))) => (None, Some(refusal.message())),
            exchange => (exchange?, None),
        };
        let credit = exchange.as_ref().map(|exchange| exchange.credit);
        let paid = Money::sum(cart.part_payments.iter().map(|part| part.amount).chain(credit))?;
        Ok(Self {
            id,
            currency: profile.currency,
            discount: Money::sum(priced.lines.iter().map(|line| line.amounts.basket_discount))?,
            saved: Money::sum(priced.lines.iter().flat_map(|line| &line.savings).map(|saving| saving.amount))?,
            lines: priced.lines.into_iter().map(PricedLine::of).collect::<Result<_, _>>()?,
            tax: Money::sum(priced.taxes.iter().map(|rate| rate.tax))?,
            total: priced.total,
            left_to_pay: priced.total.minus(paid)?.max(Money::ZERO),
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
