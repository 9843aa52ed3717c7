//! Products and their stock.

use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_fiscal::forms::Values;
use sello_ledger::{MovementKind, StockMovement};
use sello_shop::ProductDetails;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Serialize, ToSchema)]
pub struct Product {
    id: Uuid,
    sku: String,
    name: String,
    category: String,
    barcodes: Vec<String>,
    /// Zero if the price is open.
    price: String,
    /// The price is typed at the till.
    open_price: bool,
    tax_percent: String,
    tax_profile: String,
    /// By the names of the regime's `product_fields`.
    tax_codes: Values,
    by_weight: bool,
    archived: bool,
    tracks_stock: bool,
    stock: String,
    low_stock: String,
    is_low: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Movement {
    kind: MovementKind,
    change: String,
    note: String,
    made_by: String,
    at: DateTime<Utc>,
}

impl From<ProductDetails> for Product {
    fn from(ProductDetails { product, barcodes, currency }: ProductDetails) -> Self {
        Self {
            barcodes,
            is_low: product.is_low(),
            id: product.id,
            sku: product.sku,
            name: product.name,
            category: product.category,
            price: currency.show(product.price.unwrap_or_default()),
            open_price: product.price.is_none(),
            tax_percent: product.tax.to_string(),
            tax_profile: product.tax_profile,
            tax_codes: Values(product.tax_codes),
            by_weight: product.by_weight,
            archived: product.archived,
            tracks_stock: product.tracks_stock,
            stock: product.stock.to_string(),
            low_stock: product.low_stock.to_string(),
        }
    }
}

impl Movement {
    pub fn of(StockMovement { kind, change, note, made_by, at }: StockMovement, language: Language) -> Self {
        Self {
            kind,
            change: change.to_string(),
            note: note.render(language),
            made_by: made_by.shown().render(language),
            at,
        }
    }
}
