//! Products.

use std::collections::BTreeMap;

use sello_fiscal::forms::Values;
use sello_shop::{Family, ProductDetails};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::reader::Reader;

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
    /// An order fills the stock up to this.
    full_stock: String,
    /// The weighted average, with up to two more decimals than a price. Null if it is not known.
    /// Only managers and full keys get the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    cost: Option<Option<String>>,
    supplier_id: Option<Uuid>,
    supplier_code: String,
    /// Such as `250 g`.
    contents: String,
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
    /// The head office decides all but its cost, its supplier and its stock.
    managed: bool,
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

impl Product {
    pub fn of(details: ProductDetails, reader: Reader) -> Self {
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
            managed: details.is_managed,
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
            full_stock: product.full_stock.to_string(),
            cost: reader.cost(product.cost.map(|cost| cost.show(currency))),
            supplier_id: product.supplier_id,
            supplier_code: product.supplier_code,
            contents: product.contents,
        }
    }
}

/// As much of a product as the stock room's lists show.
#[derive(Serialize, ToSchema)]
pub struct Goods {
    id: Uuid,
    sku: String,
    name: String,
    by_weight: bool,
    stock: String,
}

impl From<&sello_ledger::Product> for Goods {
    fn from(product: &sello_ledger::Product) -> Self {
        Self {
            id: product.id,
            sku: product.sku.clone(),
            name: product.name.clone(),
            by_weight: product.by_weight,
            stock: product.stock.to_string(),
        }
    }
}
