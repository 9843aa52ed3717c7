//! A period's sales, and how the authority behaved.

use chrono::{DateTime, NaiveDate, Utc};
use o2o::o2o;
use sello_core::{sale::Environment, stock::LossReason};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::lists::each;

/// Refunds count against sales. Reversed sales are in nothing but the outcomes.
#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Analytics)]
pub struct Analytics {
    #[schema(value_type = String, format = Date)]
    from: NaiveDate,
    #[schema(value_type = String, format = Date)]
    to: NaiveDate,
    environment: Environment,
    currency: String,
    #[map(~.into())]
    total: Figure,
    /// Of the sales, without the refunds. Null if there were none.
    average_basket: Option<String>,
    #[map(~.into())]
    previous: PreviousPeriod,
    /// Every day of the period, by date.
    #[map(each(~))]
    days: Vec<Figure>,
    /// `00` to `23`, for hours with sales.
    #[map(each(~))]
    hours: Vec<Figure>,
    /// Largest first, as are the next three.
    #[map(each(~))]
    products: Vec<Figure>,
    #[map(each(~))]
    categories: Vec<Figure>,
    #[map(each(~))]
    cashiers: Vec<Figure>,
    /// By method. The key `rounding` stands for what cash rounding forgave, so that these too come to the total.
    #[map(each(~))]
    tenders: Vec<Figure>,
    /// The parts of those that were `debit`, `credit`, `pix` or `pix_static`.
    #[map(each(~))]
    tender_kinds: Vec<Figure>,
    #[map(each(~))]
    tax_rates: Vec<Figure>,
    /// By name, largest first. The amount is what each saved.
    #[map(each(~))]
    offers: Vec<Figure>,
    /// Goods written off or found short, by reason, dearest first. Empty for a read-only key.
    #[map(each(~))]
    losses: Vec<Loss>,
    #[map(~.into())]
    fiscal: FiscalHealth,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Figure)]
pub struct Figure {
    key: String,
    /// For a product of the catalogue, whose present name is the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    product_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sku: Option<String>,
    /// Sales; for products and categories their lines, and for tenders their payments.
    count: i64,
    quantity: String,
    /// With tax.
    amount: String,
    /// For a product, category or tender, its share of each sale's.
    tax: String,
    /// The amount before tax.
    net: String,
    /// Of the goods, as it was at each sale. It and the next three are for managers and full keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<String>,
    /// The takings before tax, less the cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<String>,
    /// Of the lines that have a cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    margin_percent: Option<String>,
    /// The takings before tax of the lines without a cost, all of which count as margin.
    #[serde(skip_serializing_if = "Option::is_none")]
    uncosted: Option<String>,
}

/// The period of the same length just before, or the same number of whole months.
#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::PreviousPeriod)]
pub struct PreviousPeriod {
    #[schema(value_type = String, format = Date)]
    from: NaiveDate,
    #[schema(value_type = String, format = Date)]
    to: NaiveDate,
    #[map(~.into())]
    total: Figure,
    average_basket: Option<String>,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Loss)]
pub struct Loss {
    reason: LossReason,
    quantity: String,
    cost: String,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::FiscalHealth)]
pub struct FiscalHealth {
    /// By outcome at the counter.
    #[map(each(~))]
    outcomes: Vec<Figure>,
    /// Of the sales that waited for a stamp. Null if none did.
    stamped_percent: Option<String>,
    mean_latency_ms: Option<i64>,
    #[map(each(~))]
    latency: Vec<LatencyBand>,
    /// Newest first.
    #[map(each(~))]
    outages: Vec<Outage>,
    /// How much of the period they cover.
    outage_s: i64,
    /// Most frequent first.
    #[map(each(~))]
    rejections: Vec<Rejection>,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::LatencyBand)]
pub struct LatencyBand {
    up_to_ms: u32,
    count: i64,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::RejectionCount)]
pub struct Rejection {
    code: String,
    message: String,
    count: i64,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::OutageView)]
pub struct Outage {
    message: String,
    started_at: DateTime<Utc>,
    /// Null while it lasts.
    ended_at: Option<DateTime<Utc>>,
}
