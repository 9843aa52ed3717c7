//! Stocktakes and their counts.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::{language::Language, money::Currency, number::Number, stock::LossReason};
use sello_ledger::StocktakeState;
use sello_shop::{CountDetails, Review, StocktakeDetails};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{catalogue::Goods, reader::Reader};

#[derive(Serialize, ToSchema)]
pub struct Stocktake {
    id: Uuid,
    name: String,
    /// Null for the whole shop.
    category: Option<String>,
    status: StocktakeStatus,
    opened_at: DateTime<Utc>,
    opened_by: String,
    closed_at: Option<DateTime<Utc>>,
    closed_by: Option<String>,
    counted_products: u32,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StocktakeStatus {
    Open,
    Applied,
    Discarded,
}

#[derive(Serialize, ToSchema)]
pub struct Count {
    product: Goods,
    counted: String,
    /// The stock on record when it was counted.
    expected: String,
    /// What applying does to the stock.
    difference: String,
    /// Of the difference, at cost. Null without one. Only managers and full keys get the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    value: Option<Option<String>>,
    reason: Option<LossReason>,
    /// The product was counted another way since, so this count changes nothing.
    is_overtaken: bool,
    counted_at: DateTime<Utc>,
    counted_by: String,
}

#[derive(Serialize, ToSchema)]
pub struct AddedCount {
    #[serde(flatten)]
    pub count: Count,
    /// By this request. A pack's barcode adds its units, and a scale's label its weight.
    pub added: String,
}

/// What applying a stocktake does.
#[derive(Serialize, ToSchema)]
pub struct StocktakeReview {
    /// Counts its changes.
    version: u32,
    short: Differences,
    over: Differences,
    /// The products with stock on record that nobody has counted. They stay as they are.
    uncounted_products: u32,
    /// Those that differ and have no cost, and so are in no value.
    uncosted_products: u32,
}

/// Negative for what is short.
#[derive(Serialize, ToSchema)]
struct Differences {
    products: u32,
    quantity: String,
    value: String,
}

/// One of `product_id`, `sku` and `barcode` names the product.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NamedGoods)]
#[serde(deny_unknown_fields)]
pub struct CountedGoods {
    product_id: Option<Uuid>,
    sku: Option<String>,
    /// Whatever was scanned or typed: a barcode, a pack's, a scale's label or a SKU.
    barcode: Option<String>,
    /// Of packs, if the code is a pack's. One if left out, but a weight has to be given. Below zero it takes some back.
    quantity: Option<Number>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::CountChange)]
#[serde(deny_unknown_fields)]
pub struct CountChange {
    /// All there is of the product now, in place of what was counted before.
    counted: Option<Number>,
    /// Why some is missing.
    reason: Option<LossReason>,
}

impl Stocktake {
    pub fn of(StocktakeDetails { stocktake, counted_products }: StocktakeDetails, language: Language) -> Self {
        let (status, closed) = match stocktake.state {
            StocktakeState::Open => (StocktakeStatus::Open, None),
            StocktakeState::Applied(closed) => (StocktakeStatus::Applied, Some(closed)),
            StocktakeState::Discarded(closed) => (StocktakeStatus::Discarded, Some(closed)),
        };
        Self {
            id: stocktake.id,
            name: stocktake.name,
            category: stocktake.category,
            status,
            opened_at: stocktake.opened.at,
            opened_by: stocktake.opened.by.shown().render(language),
            closed_at: closed.as_ref().map(|closed| closed.at),
            closed_by: closed.map(|closed| closed.by.shown().render(language)),
            counted_products,
        }
    }
}

impl Count {
    pub fn of(CountDetails { line, product, value, currency }: CountDetails, reader: Reader) -> Self {
        Self {
            product: Goods::from(&product),
            counted: line.counted.to_string(),
            expected: line.expected.to_string(),
            difference: line.difference().to_string(),
            value: reader.cost(value.map(|value| currency.show(value))),
            reason: line.reason,
            is_overtaken: line.is_overtaken,
            counted_at: line.counted_at,
            counted_by: line.counted_by.shown().render(reader.language),
        }
    }
}

impl From<Review> for StocktakeReview {
    fn from(Review { version, short, over, uncounted_products, uncosted_products, currency }: Review) -> Self {
        let [short, over] = [short, over].map(|differences| Differences::of(differences, currency));
        Self { version, short, over, uncounted_products, uncosted_products }
    }
}

impl Differences {
    fn of(sello_shop::Differences { products, quantity, value }: sello_shop::Differences, currency: Currency) -> Self {
        Self { products, quantity: quantity.to_string(), value: currency.show(value) }
    }
}
