//! A basket's sums, so that no screen has to do any.

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    money::Money,
    pricing::Priced,
    sale::Customer,
    tender::{self, Method, Unsettled},
};
use sello_ledger::{Basket, Parked, Read, Tenant};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::order;
use crate::{Account, PaymentRequest, PaymentView, Result};

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Basket)]
pub struct BasketView {
    /// Changes with every edit. Paying names it, so a basket is paid once and as it was seen.
    pub id: Uuid,
    pub lines: Vec<BasketLine>,
    pub discount: Option<String>,
    pub note: String,
    pub customer: Option<Customer>,
    pub part_payments: Vec<PaymentView>,
    pub tax: String,
    pub total: String,
    /// The total less the part payments.
    pub left_to_pay: String,
    /// Why it cannot be sold as it is. A line for each cause. Take no money while this is set.
    pub obstacle: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BasketLine {
    pub product_id: Option<Uuid>,
    pub description: String,
    pub quantity: String,
    pub by_weight: bool,
    pub unit_price: String,
    pub discount: Option<String>,
    /// After its own discount, and before the basket's.
    pub total: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ParkedView {
    pub parked_at: DateTime<Utc>,
    pub basket: BasketView,
}

/// Where some payments leave the basket: either `change` or `short` is null.
#[derive(Debug, Serialize, ToSchema)]
pub struct Tendered {
    pub payments: Vec<PaymentView>,
    pub change: Option<String>,
    pub short: Option<String>,
    /// What one more payment in cash would have to be, after rounding.
    pub cash_due: String,
    /// Round sums above that, which a customer is likely to hand over.
    pub quick_amounts: Vec<String>,
}

fn view(Basket { id, cart }: Basket, priced: &Priced, tenant: &Tenant, obstacle: Option<String>) -> BasketView {
    let show = |amount| tenant.currency.show(amount);
    let unless_zero = |amount| (amount != Money::ZERO).then(|| show(amount));
    let lines = cart.items.into_iter().zip(&priced.lines).map(|(item, amounts)| BasketLine {
        product_id: item.product_id,
        description: item.description,
        quantity: item.quantity.to_string(),
        by_weight: item.by_weight,
        unit_price: show(item.unit_price),
        discount: unless_zero(amounts.discount),
        total: show(amounts.gross - amounts.discount),
    });
    BasketView {
        id,
        lines: lines.collect(),
        discount: unless_zero(priced.lines.iter().map(|line| line.basket_discount).sum()),
        note: cart.note,
        customer: cart.customer,
        part_payments: PaymentView::of(&cart.part_payments, tenant.currency),
        tax: show(priced.taxes.iter().map(|rate| rate.tax).sum()),
        total: show(priced.total),
        left_to_pay: show((priced.total - cart.part_payments.iter().map(|part| part.amount).sum()).max(Money::ZERO)),
        obstacle,
    }
}

impl Account {
    pub fn basket(&self, till_id: Option<Uuid>) -> Result<BasketView> {
        self.read(|db| self.view_basket(db, till_id, db.basket(self.till(db, till_id)?.id)?))
    }

    pub(super) fn view_basket(&self, db: &Read, till_id: Option<Uuid>, basket: Basket) -> Result<BasketView> {
        let tenant = db.tenant(self.id)?;
        let priced = order::price(&basket.cart, &tenant)?;
        let mut obstacles = Vec::new();
        if !basket.cart.items.is_empty() {
            obstacles = self.obstacles_to_cart(db, &basket.cart, priced.total, Money::ZERO)?;
            obstacles.extend(self.certain_block(db, &self.till(db, till_id)?)?);
        }
        let obstacle = Invalid::unless_none(obstacles).err().map(|invalid| invalid.message);
        Ok(view(basket, &priced, &tenant, obstacle))
    }

    /// Oldest first. Any of the shop's tills may resume one.
    pub fn parked_baskets(&self) -> Result<Vec<ParkedView>> {
        self.read(|db| {
            let view = |Parked { id, cart, at }| {
                Ok(ParkedView { parked_at: at, basket: self.view_basket(db, None, Basket { id, cart })? })
            };
            db.parked(self.id)?.into_iter().map(view).collect()
        })
    }

    pub fn try_tender(&self, till_id: Option<Uuid>, payments: &[PaymentRequest]) -> Result<Tendered> {
        let (tenant, basket) = self.read(|db| Ok((db.tenant(self.id)?, db.basket(self.till(db, till_id)?.id)?)))?;
        let Tenant { currency, cash_step, .. } = tenant;
        let (total, payments) = (order::price(&basket.cart, &tenant)?.total, self.payments(payments, currency)?);
        let (change, short) = match tender::settle(total, &payments, cash_step) {
            Ok(settled) => (Some(settled.change), None),
            Err(Unsettled::Short(by)) => (None, Some(by)),
            Err(unsettled) => return Err(unsettled.explain(currency).into()),
        };
        if let Some(change) = change.filter(|change| *change > Money::ZERO) {
            Invalid::unless_none(self.read(|db| self.obstacles_to_cart(db, &basket.cart, total, change))?)?;
        }
        let paid =
            |in_cash| payments.iter().filter(|one| (one.method == Method::Cash) == in_cash).map(|one| one.amount).sum();
        let cash_due = (tender::round_cash(total - paid(false), cash_step) - paid(true)).max(Money::ZERO);
        let show = |amount| currency.show(amount);
        Ok(Tendered {
            payments: PaymentView::of(&payments, currency),
            change: change.map(show),
            short: short.map(show),
            cash_due: show(cash_due),
            quick_amounts: tender::quick_amounts(cash_due, currency).into_iter().map(show).collect(),
        })
    }
}
