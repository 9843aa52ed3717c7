//! A basket's sums, so that no screen has to do any.

use sello_core::{
    Invalid, Message,
    money::{Currency, Money},
    pricing,
    pricing::Priced,
    tender,
    tender::{Method, Payment, Unsettled},
};
use sello_ledger::{Basket, Cart, TenantProfile};
use sello_runtime::Result;
use uuid::Uuid;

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
    pub tax: Money,
    pub total: Money,
    pub left_to_pay: Money,
    /// Why it cannot be sold as it is.
    pub obstacle: Option<Message>,
}

#[derive(Debug)]
pub struct PricedLine {
    pub discount: Money,
    /// After its own discount, and before the basket's.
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

pub(super) fn price_cart(cart: &Cart, profile: &TenantProfile) -> Result<Priced, Invalid> {
    let lines = cart.items.iter().map(|item| pricing::Line {
        quantity: item.quantity,
        unit_price: item.unit_price,
        tax: item.tax,
        discount: item.discount,
    });
    pricing::price(&lines.collect::<Vec<_>>(), cart.discount, profile.prices)
}

impl PricedBasket {
    pub(super) fn of(Basket { id, cart }: Basket, profile: &TenantProfile) -> Result<Self, Invalid> {
        let priced = price_cart(&cart, profile)?;
        let lines = priced
            .lines
            .iter()
            .map(|line| Ok(PricedLine { discount: line.discount, total: line.gross.minus(line.discount)? }));
        let paid = Money::sum(cart.part_payments.iter().map(|part| part.amount))?;
        Ok(Self {
            id,
            cart,
            currency: profile.currency,
            lines: lines.collect::<Result<_, Invalid>>()?,
            discount: Money::sum(priced.lines.iter().map(|line| line.basket_discount))?,
            tax: Money::sum(priced.taxes.iter().map(|rate| rate.tax))?,
            total: priced.total,
            left_to_pay: priced.total.minus(paid)?.max(Money::ZERO),
            obstacle: None,
        })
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
