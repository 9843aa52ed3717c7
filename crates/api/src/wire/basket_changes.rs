//! What a cashier may do to a basket.

use o2o::o2o;
use sello_core::{
    number::Number,
    sale::{Customer, GoodsUse},
};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{
    lists::each,
    nullable::given,
    orders::{DiscountRequest, ExtraRequest, PaymentRequest},
};

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::LineChange)]
#[serde(rename_all = "snake_case")]
pub enum LineChange {
    Quantity(Number),
    /// Whole units more, or fewer if negative. Two quick taps both count.
    Add(i32),
    UnitPrice(Number),
    Discount(#[map(~.into())] DiscountRequest),
    /// Replaces them all.
    Extras(#[map(each(~))] Vec<ExtraRequest>),
    Note(String),
}

/// What is left out stays as it is. A zero discount, an empty note or an empty tax id removes it.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::BasketChange)]
#[serde(deny_unknown_fields)]
pub struct BasketChange {
    #[map(~.map(Into::into))]
    discount: Option<DiscountRequest>,
    note: Option<String>,
    /// A person's or a table's, to find it by when it is parked.
    name: Option<String>,
    /// Whom the tax document names.
    customer: Option<Customer>,
    /// From the shop's list. Null removes them.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Uuid>)]
    pub customer_id: Option<Option<Uuid>>,
    /// Gives the listed customer a goods invoice in place of a receipt. Null goes back to a receipt, as another customer does.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<GoodsUse>)]
    company_invoice: Option<Option<GoodsUse>>,
    /// Remembers the parts of a split payment that are already taken. Paying still lists every payment.
    #[map(~.map(each))]
    part_payments: Option<Vec<PaymentRequest>>,
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::BasketPayment)]
#[serde(deny_unknown_fields)]
pub struct BasketPayment {
    basket_id: Uuid,
    #[map(each(~))]
    payments: Vec<PaymentRequest>,
    /// Lets the sale into a full queue where the policy is `ask_manager`.
    manager_pin: Option<String>,
}
