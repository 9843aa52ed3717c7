//! Tells what an edit of a basket amounts to, asks for a manager where the rules say so, and records it.

use sello_core::{
    exception::Exception,
    money::{Currency, Money, Percent, Quantity},
    pricing::Discount,
};
use sello_ledger::{Cart, Item, Tenant, Write};

use super::order;
use crate::{Account, Result, Seller};

pub(crate) struct Incident {
    pub kind: Exception,
    pub amount: Money,
    /// For the audit log.
    pub detail: String,
}

impl Incident {
    /// `amount` is what the units cost.
    pub(super) fn about(kind: Exception, item: &Item, units: Quantity, currency: Currency) -> Result<Self> {
        let detail = format!("{units} × {}, {}", item.description, currency.show(item.unit_price));
        Ok(Self { kind, amount: item.unit_price.times(units)?, detail })
    }

    /// `amount` is how much less the units cost than at `usual`.
    pub(super) fn of_price(
        kind: Exception,
        item: &Item,
        units: Quantity,
        usual: Money,
        currency: Currency,
    ) -> Result<Self> {
        let [before, after] = [usual, item.unit_price].map(|price| currency.show(price));
        let amount = usual.times(units)? - item.unit_price.times(units)?;
        Ok(Self { kind, amount, detail: format!("{units} × {}, {before} → {after}", item.description) })
    }

    /// `item` has its new quantity.
    pub(super) fn of_quantity(item: &Item, before: Quantity, currency: Currency) -> Result<Option<Self>> {
        let more = Quantity(item.quantity.0 - before.0);
        match (more.0, item.usual_price) {
            (..=-1, _) => Self::about(Exception::LineRemoved, item, Quantity(-more.0), currency).map(Some),
            (1.., Some(usual)) => Self::of_price(Exception::MoreAtOverride, item, more, usual, currency).map(Some),
            _ => Ok(None),
        }
    }

    /// Any edit can deepen a discount, such as lowering the quantity under a fixed amount. A percentage off the whole
    /// basket is approved once, and covers what is scanned after that.
    pub(super) fn of_discount(before: &Cart, after: &Cart, tenant: &Tenant, limit: Percent) -> Result<Option<Self>> {
        let approved = percent_off(before).max(limit);
        let still_approved = percent_off(after).clamp(limit, approved);
        if percent_off(after) <= approved && excess(after, tenant, still_approved)? <= excess(before, tenant, approved)?
        {
            return Ok(None);
        }
        let lines = order::price(after, tenant)?.lines;
        let amount = lines.iter().map(|line| line.discount + line.basket_discount).sum();
        let [off, gross] = [amount, lines.iter().map(|line| line.gross).sum()].map(|it| tenant.currency.show(it));
        Ok(Some(Self { kind: Exception::LargeDiscount, amount, detail: format!("{off} / {gross}") }))
    }
}

fn percent_off(cart: &Cart) -> Percent {
    if let Some(Discount::Percent(percent)) = cart.discount { percent } else { Percent::ZERO }
}

/// How much is taken off beyond `limit`, line by line. One minor unit is allowed for rounding.
fn excess(cart: &Cart, tenant: &Tenant, limit: Percent) -> Result<Money> {
    let lines = order::price(cart, tenant)?.lines.into_iter();
    let beyond = lines.map(|line| line.discount + line.basket_discount - limit.of(line.gross) - Money(1));
    Ok(beyond.map(|amount| amount.max(Money::ZERO)).sum())
}

impl Account {
    pub(crate) fn allow(&self, tx: &Write, seller: &Seller, Incident { kind, amount, detail }: Incident) -> Result<()> {
        let rules = self.till_rules(tx)?;
        if kind == Exception::LargeDiscount {
            seller.needs_manager_for(&format!("A discount above {} %", rules.discount_limit_percent), &detail)?;
        }
        if rules.asks_manager_for(kind) {
            seller.needs_manager_for(kind.doing(), &detail)?;
        }
        tx.add_exception(self.id, self.till(tx, seller.till_id)?.id, kind, amount, &seller.name, self.now())?;
        self.audit(tx, &seller.name, kind.into(), &detail)
    }
}
