//! A till's open basket. It lives in the ledger, so it outlasts a crash, and all its sums are done here.

use sello_core::{
    money::{Money, Quantity},
    number::Number,
    tender::{self, Unsettled},
};
use sello_ledger::{Basket, Item, Read, Tenant, Write};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::order::{self, Unweighed};
use crate::{Account, Error, ItemRequest, PaymentRequest, PaymentView, Result};

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Basket)]
pub struct BasketView {
    /// Changes with every edit. Paying names it, so a basket is paid once and as it was seen.
    pub id: Uuid,
    pub lines: Vec<BasketLine>,
    pub tax: String,
    pub total: String,
    /// The total after cash rounding.
    pub cash_due: String,
    /// Round sums that a customer is likely to hand over.
    pub quick_amounts: Vec<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BasketLine {
    pub product_id: Option<Uuid>,
    pub description: String,
    pub quantity: String,
    pub by_weight: bool,
    pub unit_price: String,
    pub total: String,
}

#[derive(Debug, Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LineChange {
    Quantity(Number),
    /// Whole units more, or fewer if negative. Two quick taps both count.
    Add(i32),
}

/// What some payments would leave: either `change` or `short` is null.
#[derive(Debug, Serialize, ToSchema)]
pub struct Tendered {
    pub payments: Vec<PaymentView>,
    pub change: Option<String>,
    pub short: Option<String>,
}

fn view(basket: Basket, tenant: &Tenant) -> Result<BasketView> {
    let priced = order::price(&basket.items, None, tenant)?;
    let show = |amount| tenant.currency.show(amount);
    let cash_due = tender::round_cash(priced.total, tenant.cash_step);
    let lines = basket.items.into_iter().zip(&priced.lines).map(|(item, amounts)| BasketLine {
        product_id: item.product_id,
        description: item.description,
        quantity: item.quantity.to_string(),
        by_weight: item.by_weight,
        unit_price: show(item.unit_price),
        total: show(amounts.gross - amounts.discount),
    });
    Ok(BasketView {
        id: basket.id,
        lines: lines.collect(),
        tax: show(priced.taxes.iter().map(|rate| rate.tax).sum::<Money>()),
        total: show(priced.total),
        cash_due: show(cash_due),
        quick_amounts: tender::quick_amounts(cash_due, tenant.currency).into_iter().map(show).collect(),
    })
}

impl Account {
    pub fn basket(&self, till_id: Option<Uuid>) -> Result<BasketView> {
        self.read(|db| view(db.basket(self.till(db, till_id)?.id)?, &db.tenant(self.id)?))
    }

    /// Another unit of what is already there joins its line. Each weighing keeps its own.
    pub fn add_to_basket(&self, till_id: Option<Uuid>, request: &ItemRequest) -> Result<BasketView> {
        self.edit_basket(till_id, |db, tenant, items| {
            let new = request.resolve(db, tenant, Unweighed::Ask)?;
            let mergeable = !new.by_weight && new.discount.is_none();
            match items.iter_mut().find(|old| mergeable && **old == Item { quantity: old.quantity, ..new.clone() }) {
                Some(old) => old.quantity = old.quantity.plus(new.quantity)?,
                None => items.push(new),
            }
            Ok(())
        })
    }

    pub fn change_basket_line(&self, till_id: Option<Uuid>, line: usize, change: LineChange) -> Result<BasketView> {
        self.edit_basket(till_id, |_, _, items| {
            let item = items.get_mut(line).ok_or(Error::NotFound("line"))?;
            item.quantity = match change {
                LineChange::Quantity(typed) => Quantity::to_sell(typed)?,
                LineChange::Add(units) => item.quantity.plus(Quantity(i64::from(units) * Quantity::ONE.0))?,
            };
            Ok(order::check_whole(item)?)
        })
    }

    pub fn remove_basket_line(&self, till_id: Option<Uuid>, line: usize) -> Result<BasketView> {
        self.edit_basket(till_id, |_, _, items| {
            (line < items.len()).then(|| drop(items.remove(line))).ok_or(Error::NotFound("line"))
        })
    }

    pub fn clear_basket(&self, till_id: Option<Uuid>) -> Result<BasketView> {
        self.write(|tx| self.store_basket(tx, self.till(tx, till_id)?.id, Vec::new()))
    }

    pub fn try_tender(&self, till_id: Option<Uuid>, payments: &[PaymentRequest]) -> Result<Tendered> {
        let (tenant, basket) = self.read(|db| Ok((db.tenant(self.id)?, db.basket(self.till(db, till_id)?.id)?)))?;
        let total = order::price(&basket.items, None, &tenant)?.total;
        let payments = order::payments(payments, tenant.currency)?;
        let show = |amount| Some(tenant.currency.show(amount));
        let (change, short) = match tender::settle(total, &payments, tenant.cash_step) {
            Ok(settled) => (show(settled.change), None),
            Err(Unsettled::Short(by)) => (None, show(by)),
            Err(unsettled) => return Err(unsettled.explain(tenant.currency).into()),
        };
        Ok(Tendered { payments: PaymentView::of(&payments, tenant.currency), change, short })
    }

    fn edit_basket(
        &self,
        till_id: Option<Uuid>,
        edit: impl FnOnce(&Read, &Tenant, &mut Vec<Item>) -> Result<()>,
    ) -> Result<BasketView> {
        self.write(|tx| {
            let till = self.till(tx, till_id)?;
            let mut items = tx.basket(till.id)?.items;
            edit(tx, &tx.tenant(self.id)?, &mut items)?;
            self.store_basket(tx, till.id, items)
        })
    }

    /// Prices the items first, so a basket that cannot be priced is never stored.
    pub(super) fn store_basket(&self, tx: &Write, till_id: Uuid, items: Vec<Item>) -> Result<BasketView> {
        let basket = Basket { id: self.new_id()?, items };
        let view = view(basket.clone(), &tx.tenant(self.id)?)?;
        tx.save_basket(till_id, &basket)?;
        Ok(view)
    }
}
