//! A period's figures. They are a finished report, in one language, that JSON, a spreadsheet and a PDF all show.

use chrono::{DateTime, NaiveDate, Utc};
use sello_core::{money::Currency, sale::Environment};
use sello_ledger::Total;
use uuid::Uuid;

/// Refunds count against sales. Reversed sales are in nothing but the outcomes.
pub struct Analytics {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub environment: Environment,
    pub currency: String,
    pub total: Figure,
    /// Every day of the period, by date.
    pub days: Vec<Figure>,
    /// `00` to `23`, for hours with sales.
    pub hours: Vec<Figure>,
    /// Largest first, as are the next three.
    pub products: Vec<Figure>,
    pub categories: Vec<Figure>,
    pub cashiers: Vec<Figure>,
    /// By method. The key `rounding` stands for what cash rounding forgave, so that these too come to the total.
    pub tenders: Vec<Figure>,
    pub tax_rates: Vec<Figure>,
    /// By name, largest first. The amount is what each saved.
    pub offers: Vec<Figure>,
    pub fiscal: FiscalHealth,
}

pub struct Figure {
    pub key: String,
    /// For a product of the catalogue, whose present name is the key.
    pub product_id: Option<Uuid>,
    pub sku: Option<String>,
    /// Sales; for products and categories their lines, and for tenders their payments.
    pub count: i64,
    pub quantity: String,
    /// With tax.
    pub amount: String,
    /// For a product, category or tender, its share of each sale's.
    pub tax: String,
}

pub struct FiscalHealth {
    /// By outcome at the counter.
    pub outcomes: Vec<Figure>,
    /// Of the sales that waited for a stamp. Null if none did.
    pub stamped_percent: Option<String>,
    pub mean_latency_ms: Option<i64>,
    pub latency: Vec<LatencyBand>,
    /// Newest first.
    pub outages: Vec<OutageView>,
    /// How much of the period they cover.
    pub outage_s: i64,
    /// Most frequent first.
    pub rejections: Vec<RejectionCount>,
}

pub struct LatencyBand {
    pub up_to_ms: u32,
    pub count: i64,
}

pub struct RejectionCount {
    pub code: String,
    pub message: String,
    pub count: i64,
}

pub struct OutageView {
    pub message: String,
    pub started_at: DateTime<Utc>,
    /// Null while it lasts.
    pub ended_at: Option<DateTime<Utc>>,
}

impl Figure {
    pub(super) fn of(total: Total, currency: Currency) -> Self {
        Self {
            key: total.key,
            product_id: None,
            sku: None,
            count: total.count,
            quantity: total.quantity.to_string(),
            amount: currency.show(total.amount),
            tax: currency.show(total.tax),
        }
    }
}
