//! A goods receipt with all that a screen shows of it.

use sello_core::{
    Message, label, message,
    money::{Currency, Money},
    number::Number,
};
use sello_ledger::{Dearer, GoodsReceipt, Product, Read, ReceiptLine, Supplier};
use sello_runtime::{Error, Result};
use uuid::Uuid;

pub struct DeliveryDetails {
    pub receipt: GoodsReceipt,
    pub supplier: Option<Supplier>,
    pub lines: Vec<LineDetails>,
    /// Of the lines that have a cost.
    pub cost: Money,
    pub warnings: Vec<Message>,
    pub currency: Currency,
}

pub struct LineDetails {
    pub line: ReceiptLine,
    pub product: Option<Product>,
    pub currency: Currency,
}

/// A price that would restore the margin which a delivery lowered. Margins are in percent.
pub struct PriceSuggestion {
    pub price: Money,
    pub margin_before: Option<Number>,
    pub margin_now: Option<Number>,
}

pub(super) fn find_receipt(db: &Read, id: Uuid) -> Result<GoodsReceipt> {
    db.goods_receipt(id)?.ok_or(Error::NotFound(label!("noun-goods-receipt")))
}

pub(super) fn find_open_receipt(db: &Read, id: Uuid) -> Result<GoodsReceipt> {
    let receipt = find_receipt(db, id)?;
    if receipt.received.is_some() {
        return Err(Error::conflict("already_received", message!("delivery-received")));
    }
    Ok(receipt)
}

/// Refuses a receipt that has changed since it was read at `version`.
pub(super) fn check_version(receipt: &GoodsReceipt, version: u32) -> Result<()> {
    if receipt.version != version {
        return Err(Error::conflict("receipt_changed", message!("delivery-changed")));
    }
    Ok(())
}

impl DeliveryDetails {
    pub(super) fn of(db: &Read, receipt: GoodsReceipt) -> Result<Self> {
        let currency = db.profile()?.currency;
        let lines = db.receipt_lines(receipt.id)?;
        let mut warnings = receipt.warnings.clone();
        let charged = Money::sum(lines.iter().filter_map(|line| line.billed.as_ref()?.charged))?;
        if let Some(total) = receipt.invoice_total.filter(|total| *total != charged) {
            let [lines, total] = [charged, total].map(|amount| currency.number(amount));
            warnings.push(message!("delivery-total-differs", lines = lines, total = total));
        }
        Ok(Self {
            supplier: receipt.supplier_id.map(|id| db.supplier(id)).transpose()?.flatten(),
            cost: Money::sum(lines.iter().filter_map(ReceiptLine::cost))?,
            lines: lines.into_iter().map(|line| LineDetails::of(db, line, currency)).collect::<Result<_>>()?,
            warnings,
            currency,
            receipt,
        })
    }
}

impl LineDetails {
    pub(super) fn of(db: &Read, line: ReceiptLine, currency: Currency) -> Result<Self> {
        Ok(Self { product: line.product_id.map(|id| db.product(id)).transpose()?.flatten(), line, currency })
    }

    /// It lasts until the product gets any other price.
    pub fn suggestion(&self) -> Option<PriceSuggestion> {
        let Dearer { cost_before, cost_after, price } = self.line.dearer?;
        let tax = self.product.as_ref().filter(|product| product.price == Some(price))?.tax;
        Some(PriceSuggestion {
            price: cost_after.price_keeping_margin(cost_before, price)?,
            margin_before: cost_before.margin_at(price, tax),
            margin_now: cost_after.margin_at(price, tax),
        })
    }
}
