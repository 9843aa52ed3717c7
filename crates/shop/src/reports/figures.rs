//! A period's figures. They are a finished report, in one language, that JSON, a spreadsheet and a PDF all show.

use chrono::{DateTime, NaiveDate, Utc};
use sello_core::{
    cost::margin_percent,
    money::{Currency, Money},
    sale::Environment,
    stock::LossReason,
};
use sello_ledger::{Figures, Total};
use uuid::Uuid;

/// Refunds count against sales. Reversed sales are in nothing but the outcomes.
pub struct Analytics {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub environment: Environment,
    pub currency: String,
    pub total: Figure,
    /// Of the sales, without the refunds. `None` if there were none.
    pub average_basket: Option<String>,
    pub previous: PreviousPeriod,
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
    /// The parts of those that were `debit`, `credit`, `pix` or `pix_static`.
    pub tender_kinds: Vec<Figure>,
    pub tax_rates: Vec<Figure>,
    /// By name, largest first. The amount is what each saved.
    pub offers: Vec<Figure>,
    /// Dearest first. Empty for a reader who may not see costs.
    pub losses: Vec<Loss>,
    pub fiscal: FiscalHealth,
}

/// The period of the same length just before, or the same number of whole months.
pub struct PreviousPeriod {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub total: Figure,
    pub average_basket: Option<String>,
}

pub struct Loss {
    pub reason: LossReason,
    pub quantity: String,
    pub cost: String,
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
    pub net: String,
    /// These four are set where goods were sold, and only for a reader who may see costs.
    pub cost: Option<String>,
    /// The takings before tax, less the cost.
    pub margin: Option<String>,
    /// Of the lines that have a cost. `None` too if they took nothing.
    pub margin_percent: Option<String>,
    /// The takings before tax of the lines without a cost, all of which count as margin.
    pub uncosted: Option<String>,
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
    pub fn of(Total { key, figures }: Total, currency: Currency) -> Self {
        Self {
            key,
            product_id: None,
            sku: None,
            count: figures.count,
            quantity: figures.quantity.to_string(),
            amount: currency.show(figures.amount),
            tax: currency.show(figures.tax),
            net: currency.show(Money(figures.amount.0.saturating_sub(figures.tax.0))),
            cost: None,
            margin: None,
            margin_percent: None,
            uncosted: None,
        }
    }

    pub fn with_margin(total: Total, currency: Currency) -> Self {
        let Figures { amount, tax, cost, costed, .. } = total.figures;
        let net_less = |part: Money| Some(currency.show(Money(amount.0.saturating_sub(tax.0).saturating_sub(part.0))));
        Self {
            cost: Some(currency.show(cost)),
            margin: net_less(cost),
            margin_percent: margin_percent(costed, cost).map(|percent| percent.to_string()),
            uncosted: net_less(costed),
            ..Self::of(total, currency)
        }
    }
}
