//! A basket with its sums.

use chrono::{DateTime, Utc};
use sello_core::{language::Language, money::Money, sale::Customer};
use sello_shop::{Balance, PricedBasket, Tendering};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::transaction::Payment;

#[derive(Debug, Serialize, ToSchema)]
pub struct Basket {
    /// Changes with every edit. Paying names it, so a basket is paid once and as it was seen.
    id: Uuid,
    lines: Vec<BasketLine>,
    discount: Option<String>,
    note: String,
    customer: Option<Customer>,
    part_payments: Vec<Payment>,
    tax: String,
    total: String,
    /// The total less the part payments.
    left_to_pay: String,
    /// Why it cannot be sold as it is. A line for each cause. Take no money while this is set.
    obstacle: Option<String>,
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
    pub basket: Basket,
}

/// Where some payments leave the basket: either `change` or `short` is null.
#[derive(Debug, Serialize, ToSchema)]
pub struct Tendered {
    pub payments: Vec<Payment>,
    pub change: Option<String>,
    pub short: Option<String>,
    /// What one more payment in cash would have to be, after rounding.
    pub cash_due: String,
    /// Round sums above that, which a customer is likely to hand over.
    pub quick_amounts: Vec<String>,
}

impl Basket {
    pub fn of(basket: PricedBasket, language: Language) -> Self {
        let PricedBasket { cart, currency, .. } = basket;
        let unless_zero = |amount| (amount != Money::ZERO).then(|| currency.show(amount));
        let lines = cart.items.into_iter().zip(basket.lines).map(|(item, priced)| BasketLine {
            product_id: item.product_id,
            description: item.description,
            quantity: item.quantity.to_string(),
            by_weight: item.by_weight,
            unit_price: currency.show(item.unit_price),
            discount: unless_zero(priced.discount),
            total: currency.show(priced.total),
        });
        Self {
            id: basket.id,
            lines: lines.collect(),
            discount: unless_zero(basket.discount),
            note: cart.note,
            customer: cart.customer,
            part_payments: Payment::list(&cart.part_payments, currency),
            tax: currency.show(basket.tax),
            total: currency.show(basket.total),
            left_to_pay: currency.show(basket.left_to_pay),
            obstacle: basket.obstacle.map(|obstacle| obstacle.render(language)),
        }
    }
}

impl From<Tendering> for Tendered {
    fn from(tendering: Tendering) -> Self {
        let show = |amount| tendering.currency.show(amount);
        let (change, short) = match tendering.balance {
            Balance::Change(change) => (Some(show(change)), None),
            Balance::Short(short) => (None, Some(show(short))),
        };
        Self {
            payments: Payment::list(&tendering.payments, tendering.currency),
            change,
            short,
            cash_due: show(tendering.cash_due),
            quick_amounts: tendering.quick_amounts().into_iter().map(show).collect(),
        }
    }
}
