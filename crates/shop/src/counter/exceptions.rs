//! Tells what an edit of a basket amounts to, asks for a manager where the rules say so, and records it.

use sello_core::{
    Invalid,
    audit::{AuditEvent, Particulars},
    exception::Exception,
    extras, limits, message,
    money::{Currency, Money, Percent, Quantity},
    pricing::Discount,
    sale::SoldLine,
    tender::Payment,
};
use sello_ledger::{Cart, Item, Product, TenantProfile};
use sello_runtime::{Result, Tx};

use crate::{
    counter::{cart_price::price_cart, order::ItemRequest},
    lookup::find_till,
    operator::Operator,
    till_rules::TillRules,
};

/// Something out of the ordinary at a till.
pub(super) struct Incident {
    pub kind: Exception,
    pub amount: Money,
    pub particulars: Particulars,
}

impl Incident {
    /// Records it, unless it needs a manager and `by` has none.
    pub fn allow(self, tx: &Tx, by: &Operator) -> Result<()> {
        let Self { kind, amount, particulars } = self;
        let rules = TillRules::read(tx)?;
        if rules.asks_manager_for(kind) {
            let doing = match kind {
                Exception::LargeDiscount => message!("doing-discount-above", percent = rules.discount_limit_percent),
                _ => kind.doing().into(),
            };
            by.manager_for(doing, particulars.describe())?;
        }
        tx.add_exception(find_till(tx, by.till_id())?.id, kind, amount, by.actor(), tx.now())?;
        tx.audit(by.actor(), AuditEvent::Exception { kind, particulars })
    }

    /// What is unusual about a new item. One that does not go at its product's price is marked.
    pub fn of_new_item(
        request: &ItemRequest,
        item: &mut Item,
        product: Option<Product>,
        currency: Currency,
    ) -> Result<Vec<Self>> {
        let quantity = item.quantity;
        let description = item.description.clone();
        let price = currency.number(item.unit_price);
        let amount = item.unit_price.times(quantity)?;
        let Some(product) = product else {
            let particulars = Particulars::OpenItem { quantity, description, price, tax: item.tax };
            return Ok(vec![Self { kind: Exception::OpenItem, amount, particulars }]);
        };
        let mut incidents = Vec::new();
        if request.tax_percent.is_some() || (request.unit_price.is_some() && product.price.is_some()) {
            let extras = extras::price_of(&item.extras)?;
            let usual = product.price.map_or(Ok(item.unit_price), |price| price.plus(extras))?;
            item.usual_price = Some(usual);
            incidents.push(Self::of_price(Exception::PriceOverride, item, quantity, usual, currency)?);
        }
        if description != product.name {
            let particulars = Particulars::RenamedItem { product: product.name, quantity, description, price };
            incidents.push(Self { kind: Exception::ItemRenamed, amount, particulars });
        }
        Ok(incidents)
    }

    /// Its amount is what the units cost.
    pub fn of_removal(item: &Item, quantity: Quantity, currency: Currency) -> Result<Self> {
        let price = currency.number(item.unit_price);
        let particulars = Particulars::Item { quantity, description: item.description.clone(), price };
        Ok(Self { kind: Exception::LineRemoved, amount: item.unit_price.times(quantity)?, particulars })
    }

    /// Its amount is how much less the units cost than at `usual`.
    pub fn of_price(
        kind: Exception,
        item: &Item,
        quantity: Quantity,
        usual: Money,
        currency: Currency,
    ) -> Result<Self> {
        let particulars = Particulars::Price {
            quantity,
            description: item.description.clone(),
            before: currency.number(usual),
            after: currency.number(item.unit_price),
        };
        let amount = usual.times(quantity)?.minus(item.unit_price.times(quantity)?)?;
        Ok(Self { kind, amount, particulars })
    }

    /// `item` has its new quantity.
    pub fn of_quantity(item: &Item, before: Quantity, currency: Currency) -> Result<Option<Self>> {
        let more = item.quantity.0 - before.0;
        match (more, item.usual_price) {
            (..=-1, _) => Self::of_removal(item, Quantity(-more), currency).map(Some),
            (1.., Some(usual)) => {
                Self::of_price(Exception::MoreAtOverride, item, Quantity(more), usual, currency).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn of_clearing(cart: &Cart, profile: &TenantProfile) -> Result<Self> {
        let amount = price_cart(cart, profile.prices)?.total;
        let descriptions = descriptions_of(cart);
        let particulars = Particulars::Basket { total: profile.currency.number(amount), descriptions };
        Ok(Self { kind: Exception::BasketCleared, amount, particulars })
    }

    pub fn of_returned_payment(part: &Payment, currency: Currency) -> Self {
        let particulars = Particulars::Payment { method: part.method, amount: currency.number(part.amount) };
        Self { kind: Exception::PartReturned, amount: part.amount, particulars }
    }

    /// Any edit can deepen a discount, such as lowering the quantity under a fixed amount. A percentage off the whole
    /// basket is approved once, and covers what is scanned after that.
    pub fn of_discount(before: &Cart, after: &Cart, profile: &TenantProfile, limit: Percent) -> Result<Option<Self>> {
        let approved = percent_off(before).max(limit);
        let still_approved = percent_off(after).clamp(limit, approved);
        let lines = price_cart(after, profile.prices)?.lines;
        let excess_before = excess(&price_cart(before, profile.prices)?.lines, approved)?;
        if percent_off(after) <= approved && excess(&lines, still_approved)? <= excess_before {
            return Ok(None);
        }
        let shares = lines.iter().map(discount_and_base).collect::<Result<Vec<_>, _>>()?;
        let amount = Money::sum(shares.iter().map(|(discount, _)| *discount))?;
        let gross = Money::sum(shares.iter().map(|(_, base)| *base))?;
        let particulars =
            Particulars::Discount { off: profile.currency.number(amount), gross: profile.currency.number(gross) };
        Ok(Some(Self { kind: Exception::LargeDiscount, amount, particulars }))
    }
}

/// For the audit log.
pub(super) fn descriptions_of(cart: &Cart) -> String {
    let names: Vec<&str> = cart.items.iter().map(|item| &*item.description).collect();
    names.join(", ").chars().take(limits::NOTE_CHARS).collect()
}

fn percent_off(cart: &Cart) -> Percent {
    if let Some(Discount::Percent(percent)) = cart.discount { percent } else { Percent::ZERO }
}

/// What the cashier took off a line, and what it cost after its offers, which need no manager.
fn discount_and_base(line: &SoldLine) -> Result<(Money, Money), Invalid> {
    let saved = line.saved()?;
    let discount = line.amounts.discount.plus(line.amounts.basket_discount)?.minus(saved)?;
    Ok((discount, line.amounts.gross.minus(saved)?))
}

/// How much is taken off beyond `limit`, line by line. One minor unit is allowed for rounding.
fn excess(lines: &[SoldLine], limit: Percent) -> Result<Money, Invalid> {
    let mut excess = Money::ZERO;
    for line in lines {
        let (taken_off, base) = discount_and_base(line)?;
        let allowed = limit.of(base).plus(Money(1))?;
        excess.increase_by(taken_off.minus(allowed)?.max(Money::ZERO))?;
    }
    Ok(excess)
}
