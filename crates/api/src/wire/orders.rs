//! What a caller asks to sell or to refund.

use o2o::o2o;
use sello_core::{number::Number, sale::Customer, tender::Method};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::lists::each;

/// A sale that a program posts.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::Order)]
#[serde(deny_unknown_fields)]
pub struct Order {
    #[map(each(~))]
    items: Vec<ItemRequest>,
    #[map(~.map(Into::into))]
    discount: Option<DiscountRequest>,
    #[serde(default)]
    #[map(each(~))]
    payments: Vec<PaymentRequest>,
    note: Option<String>,
    customer: Option<Customer>,
    /// The till whose number series is used. The default is the first.
    till_id: Option<Uuid>,
}

/// A product by `sku` or `barcode`, or anything else by `description`, `unit_price` and `tax_percent`.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::ItemRequest)]
#[serde(deny_unknown_fields)]
pub struct ItemRequest {
    sku: Option<String>,
    /// Also a scale label, or a SKU printed as a barcode.
    barcode: Option<String>,
    description: Option<String>,
    unit_price: Option<Number>,
    tax_percent: Option<Number>,
    quantity: Option<Number>,
    #[map(~.map(Into::into))]
    discount: Option<DiscountRequest>,
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::DiscountRequest)]
#[serde(rename_all = "snake_case")]
pub enum DiscountRequest {
    Percent(Number),
    Amount(Number),
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::PaymentRequest)]
#[serde(deny_unknown_fields)]
pub struct PaymentRequest {
    method: Method,
    amount: Number,
    /// From a card terminal's slip, for instance.
    reference: Option<String>,
    /// One of the kinds that `GET /v1/status` lists for the method, such as `debit` or `pix`.
    kind: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::RefundRequest)]
#[serde(deny_unknown_fields)]
pub struct RefundRequest {
    #[map(each(~))]
    items: Vec<RefundItem>,
    /// Give this or `as_paid`.
    method: Option<Method>,
    /// Each of the sale's tenders gives back its share.
    #[serde(default)]
    as_paid: bool,
    /// Whether the goods go back into stock. They do unless this is false.
    restock: Option<bool>,
    note: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::RefundItem)]
#[serde(deny_unknown_fields)]
pub struct RefundItem {
    /// Counts from 0.
    line: u32,
    /// 1, if left out.
    quantity: Option<Number>,
}
