//! What moved a product's stock, and what the stock is worth.

use chrono::{DateTime, Utc};
use sello_core::{language::Language, money::Currency, stock::LossReason};
use sello_ledger::{MovementKind, StockMovement};
use sello_shop::{HistoryEntry, HistoryEvent, SaleEvent};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Serialize, ToSchema)]
pub struct Movement {
    kind: MovementKind,
    change: String,
    note: String,
    /// Of a loss, or of a count that found less.
    reason: Option<LossReason>,
    made_by: String,
    at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
pub struct StockEvent {
    kind: StockEventKind,
    change: String,
    stock_after: String,
    /// For a sale, the number of its document.
    note: String,
    reason: Option<LossReason>,
    transaction_id: Option<Uuid>,
    made_by: String,
    at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum StockEventKind {
    Work(MovementKind),
    Sale(SaleEvent),
}

#[derive(Serialize, ToSchema)]
pub struct StockValue {
    currency: String,
    total: Holding,
    /// Dearest first.
    categories: Vec<CategoryHolding>,
    /// Those whose stock is below zero. They count as none.
    negative_products: u32,
}

#[derive(Serialize, ToSchema)]
struct CategoryHolding {
    name: String,
    #[serde(flatten)]
    holding: Holding,
}

#[derive(Serialize, ToSchema)]
struct Holding {
    /// Those with stock.
    products: u32,
    /// At their average costs.
    cost: String,
    /// At today's prices, with tax.
    retail: String,
    /// Those that have no cost, and so are not in `cost`.
    uncosted_products: u32,
}

impl Movement {
    pub fn of(
        StockMovement { kind, change, note, made_by, at, reason, .. }: StockMovement,
        language: Language,
    ) -> Self {
        let made_by = made_by.shown().render(language);
        Self { kind, change: change.to_string(), note: note.render(language), reason, made_by, at }
    }
}

impl StockEvent {
    pub fn of(HistoryEntry { event, stock_after }: HistoryEntry, language: Language) -> Self {
        let stock_after = stock_after.to_string();
        match event {
            HistoryEvent::Work(movement) => {
                let Movement { kind, change, note, reason, made_by, at } = Movement::of(movement, language);
                let kind = StockEventKind::Work(kind);
                Self { kind, change, stock_after, note, reason, transaction_id: None, made_by, at }
            }
            HistoryEvent::Sale { kind, sale_id, number, change, sold_by, at } => Self {
                kind: StockEventKind::Sale(kind),
                change: change.to_string(),
                stock_after,
                note: number,
                reason: None,
                transaction_id: Some(sale_id),
                made_by: sold_by.render(language),
                at,
            },
        }
    }
}

impl From<sello_shop::StockValue> for StockValue {
    fn from(sello_shop::StockValue { total, categories, negative_products, currency }: sello_shop::StockValue) -> Self {
        let category = |(name, holding)| CategoryHolding { name, holding: Holding::of(holding, currency) };
        Self {
            currency: currency.code().into(),
            total: Holding::of(total, currency),
            categories: categories.into_iter().map(category).collect(),
            negative_products,
        }
    }
}

impl Holding {
    fn of(
        sello_shop::Holding { products, cost, retail, uncosted_products }: sello_shop::Holding,
        currency: Currency,
    ) -> Self {
        Self { products, cost: currency.show(cost), retail: currency.show(retail), uncosted_products }
    }
}
