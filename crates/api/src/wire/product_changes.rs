//! What a caller may change in the catalogue.

use std::collections::BTreeMap;

use o2o::o2o;
use sello_core::{number::Number, stock::LossReason};
use sello_fiscal::forms::Values;
use sello_ledger::MovementKind;
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::nullable::given;

/// Changes every product in a category, or with a tax rate, or both.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::BulkChange)]
#[serde(deny_unknown_fields)]
pub struct BulkChange {
    in_category: Option<String>,
    with_tax_percent: Option<Number>,
    category: Option<String>,
    tax_percent: Option<Number>,
    tax_profile: Option<String>,
}

/// What is left out stays as it is. A new product needs a name, a tax rate, and a price or `open_price`.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::ProductChange)]
#[serde(deny_unknown_fields)]
pub struct ProductChange {
    name: Option<String>,
    price: Option<Number>,
    /// The price is typed at the till.
    open_price: Option<bool>,
    tax_percent: Option<Number>,
    tax_profile: Option<String>,
    /// By the names of the regime's `product_fields`. One that is left out stays, and an empty one is removed.
    tax_codes: Option<Values>,
    /// For a new product, the next free number if left out.
    sku: Option<String>,
    /// Replaces them all.
    barcodes: Option<Vec<String>>,
    /// Unlike `barcodes`, these two leave the others alone.
    #[serde(default)]
    add_barcodes: Vec<String>,
    #[serde(default)]
    remove_barcodes: Vec<String>,
    category: Option<String>,
    by_weight: Option<bool>,
    archived: Option<bool>,
    tracks_stock: Option<bool>,
    /// Stock at or below this is low.
    low_stock: Option<Number>,
    /// An order fills the stock up to this.
    full_stock: Option<Number>,
    /// Of a unit or kilo, before any tax that the shop gets back. It replaces the average, and null removes it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Number>)]
    cost: Option<Option<Number>>,
    /// Null removes it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Uuid>)]
    supplier_id: Option<Option<Uuid>>,
    supplier_code: Option<String>,
    /// Such as `250 g`, for the unit price on its label. If empty, it is read from the name.
    contents: Option<String>,
    /// Makes it a variant of that product, from which a new one takes whatever is left out.
    parent_id: Option<Uuid>,
    /// Which variant it is, such as `{"Size": "M"}`.
    options: Option<BTreeMap<String, String>>,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::ProductOption)]
#[serde(deny_unknown_fields)]
pub struct ProductOption {
    name: String,
    values: Vec<String>,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::StockChange)]
#[serde(deny_unknown_fields)]
pub struct StockChange {
    kind: MovementKind,
    /// What came in, was counted or was lost, or by how much the stock is put up or (if negative) down.
    quantity: Number,
    #[serde(default)]
    note: String,
    /// A loss needs one.
    reason: Option<LossReason>,
    /// Of goods that came in. It moves the product's average cost.
    unit_cost: Option<Number>,
}
