//! What a caller may say about a goods receipt.

use o2o::o2o;
use sello_core::number::Number;
use sello_shop::NamedGoods;
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{lists::each, nullable::given};

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewDelivery)]
#[serde(deny_unknown_fields)]
pub struct NewGoodsReceipt {
    supplier_id: Option<Uuid>,
    /// The number on the supplier's paper.
    #[serde(default)]
    reference: String,
    #[serde(default)]
    #[map(each(~))]
    items: Vec<DeliveredGoods>,
    /// It stays open, and moves no stock yet.
    #[serde(default)]
    draft: bool,
}

/// One of `product_id`, `sku` and `barcode` names the product.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeliveredGoods {
    product_id: Option<Uuid>,
    sku: Option<String>,
    /// Whatever was scanned or typed: a barcode, a pack's, a scale's label or a SKU.
    barcode: Option<String>,
    /// Of packs, if the code is a pack's. One if left out, but a weight has to be given.
    quantity: Option<Number>,
    /// Of one unit or kilo, before any tax that the shop gets back. If left out, the product's cost stays.
    unit_cost: Option<Number>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::DeliveryChange)]
#[serde(deny_unknown_fields)]
pub struct GoodsReceiptChange {
    /// Null removes it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Uuid>)]
    supplier_id: Option<Option<Uuid>>,
    reference: Option<String>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::DeliveryLineChange)]
#[serde(deny_unknown_fields)]
pub struct ReceiptLineChange {
    product_id: Option<Uuid>,
    /// How many of the shop's units each billed unit holds. The quantity and the cost follow.
    units: Option<Number>,
    quantity: Option<Number>,
    /// Null removes it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Number>)]
    unit_cost: Option<Option<Number>>,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewProducts)]
#[serde(deny_unknown_fields)]
pub struct NewProducts {
    /// One line's number. If left out, every line that has no product and whose units are settled.
    line: Option<u32>,
    /// It and `price` are for one line.
    name: Option<String>,
    price: Option<Number>,
    /// Added to the cost, before tax, where no price is given. With neither, the price is typed at the till.
    markup_percent: Option<Number>,
    tax_percent: Number,
    /// If left out, the one that the invoice suggests.
    tax_profile: Option<String>,
    #[serde(default)]
    category: String,
}

/// What was on the screen of whoever confirms.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reviewed {
    /// 409 if it has changed since.
    pub version: Option<u32>,
}

impl From<DeliveredGoods> for sello_shop::DeliveredGoods {
    fn from(DeliveredGoods { product_id, sku, barcode, quantity, unit_cost }: DeliveredGoods) -> Self {
        Self { goods: NamedGoods { product_id, sku, barcode, quantity }, unit_cost }
    }
}
