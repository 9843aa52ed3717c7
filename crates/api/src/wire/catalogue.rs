//! Products and their stock.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_fiscal::forms::Values;
use sello_ledger::{MovementKind, StockMovement};
use sello_shop::{Family, ProductDetails};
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
    /// Those of its barcodes that sell more than one unit.
    packs: Vec<Pack>,
    /// Set on a variant, as are its options.
    parent_id: Option<Uuid>,
    options: BTreeMap<String, String>,
    /// Set on a parent, which is sold only as one of them.
    variants: Option<VariantSummary>,
    /// It differs for each picture. Null if there is none.
    picture: Option<String>,
    extra_sets: Vec<Uuid>,
}

#[derive(Serialize, ToSchema)]
struct Pack {
    barcode: String,
    units: u32,
}

#[derive(Serialize, ToSchema)]
struct VariantSummary {
    count: usize,
    /// Of them all. Null if none tracks its stock.
    stock: Option<String>,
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
    fn from(details: ProductDetails) -> Self {
        let ProductDetails { product, currency, .. } = details;
        let summary = |Family { count, stock }| VariantSummary { count, stock: stock.map(|stock| stock.to_string()) };
        Self {
            barcodes: details.barcodes,
            packs: details.packs.into_iter().map(|(barcode, units)| Pack { barcode, units }).collect(),
            parent_id: details.variant.as_ref().map(|variant| variant.parent_id),
            options: details.variant.map(|variant| variant.options).unwrap_or_default(),
            variants: details.family.map(summary),
            picture: details.picture_version,
            extra_sets: details.extra_sets,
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
