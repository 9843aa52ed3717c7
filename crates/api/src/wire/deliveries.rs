//! Goods receipts. Only managers and full keys read them, so every cost is shown.

use chrono::{DateTime, Utc};
use sello_core::{language::Language, money::Currency, stock::BilledLine};
use sello_shop::{DeliveryDetails, LineDetails};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{catalogue::Goods, lists::each, suppliers::Supplier};

#[derive(Serialize, ToSchema)]
pub struct GoodsReceiptSummary {
    id: Uuid,
    supplier: Option<Supplier>,
    /// The number on the supplier's paper.
    reference: String,
    opened_at: DateTime<Utc>,
    opened_by: String,
    /// Null while it is open, and has moved no stock.
    received_at: Option<DateTime<Utc>>,
    received_by: Option<String>,
    line_count: usize,
    /// Of the lines that have a cost.
    cost: String,
    /// Set if it came from an electronic invoice.
    invoice_total: Option<String>,
    /// Counts its changes.
    version: u32,
}

#[derive(Serialize, ToSchema)]
pub struct GoodsReceipt {
    #[serde(flatten)]
    summary: GoodsReceiptSummary,
    warnings: Vec<String>,
    lines: Vec<ReceiptLine>,
}

#[derive(Serialize, ToSchema)]
pub struct ReceiptLine {
    number: u32,
    /// Null until someone says which product a billed line is.
    product: Option<Goods>,
    /// The product's present average cost.
    product_cost: Option<String>,
    product_price: Option<String>,
    /// In the shop's units.
    quantity: String,
    /// With null, the goods leave the product's cost as it is.
    unit_cost: Option<String>,
    cost: Option<String>,
    /// Set on a line of a supplier's file or invoice.
    billed: Option<Billed>,
    /// Set once it is received, if it lowered the margin, until the product gets another price.
    suggestion: Option<PriceSuggestion>,
}

/// In the supplier's own words and units.
#[derive(Serialize, ToSchema)]
struct Billed {
    code: String,
    description: String,
    barcode: String,
    unit: String,
    quantity: String,
    /// With its share of freight and taxes.
    charged: Option<String>,
    /// How many of the shop's units each billed unit holds. Null until that is confirmed.
    units: Option<String>,
    proposed_units: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct PriceSuggestion {
    /// It restores the margin.
    price: String,
    margin_percent_before: Option<String>,
    margin_percent_now: Option<String>,
}

impl GoodsReceiptSummary {
    pub fn of(
        DeliveryDetails { receipt, supplier, lines, cost, currency, .. }: &DeliveryDetails,
        language: Language,
    ) -> Self {
        Self {
            id: receipt.id,
            supplier: supplier.clone().map(Supplier::from),
            reference: receipt.reference.clone(),
            opened_at: receipt.opened.at,
            opened_by: receipt.opened.by.shown().render(language),
            received_at: receipt.received.as_ref().map(|received| received.at),
            received_by: receipt.received.as_ref().map(|received| received.by.shown().render(language)),
            line_count: lines.len(),
            cost: currency.show(*cost),
            invoice_total: receipt.invoice_total.map(|total| currency.show(total)),
            version: receipt.version,
        }
    }
}

impl GoodsReceipt {
    pub fn of(details: DeliveryDetails, language: Language) -> Self {
        Self {
            summary: GoodsReceiptSummary::of(&details, language),
            warnings: details.warnings.iter().map(|warning| warning.render(language)).collect(),
            lines: each(details.lines),
        }
    }
}

impl From<LineDetails> for ReceiptLine {
    fn from(details: LineDetails) -> Self {
        let LineDetails { line, product, currency } = &details;
        let suggestion = details.suggestion().map(|suggestion| PriceSuggestion {
            price: currency.show(suggestion.price),
            margin_percent_before: suggestion.margin_before.map(|percent| percent.to_string()),
            margin_percent_now: suggestion.margin_now.map(|percent| percent.to_string()),
        });
        let units = line.units.map(|units| units.to_string());
        Self {
            number: line.number,
            product: product.as_ref().map(Goods::from),
            product_cost: product.as_ref().and_then(|product| product.cost).map(|cost| cost.show(*currency)),
            product_price: product.as_ref().and_then(|product| product.price).map(|price| currency.show(price)),
            quantity: line.quantity.to_string(),
            unit_cost: line.unit_cost.map(|cost| cost.show(*currency)),
            cost: line.cost().map(|cost| currency.show(cost)),
            billed: line.billed.clone().map(|billed| Billed::of(billed, units, *currency)),
            suggestion,
        }
    }
}

impl Billed {
    fn of(billed: BilledLine, units: Option<String>, currency: Currency) -> Self {
        Self {
            code: billed.code,
            description: billed.description,
            barcode: billed.barcode,
            unit: billed.unit,
            quantity: billed.quantity.to_string(),
            charged: billed.charged.map(|charged| currency.show(charged)),
            units,
            proposed_units: billed.proposed_units.map(|units| units.to_string()),
        }
    }
}
