//! Deliveries: open while they are checked, and then received. Both types are stored as JSON.

use rusqlite::params;
use sello_core::{
    Message,
    actor::Actor,
    cost::Cost,
    money::{Money, Quantity},
    number::Number,
    stock::BilledLine,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Time, first},
};

/// Who did something, and when.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Signed {
    pub by: Actor,
    pub at: Time,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GoodsReceipt {
    pub id: Uuid,
    pub supplier_id: Option<Uuid>,
    /// The number on the supplier's paper.
    pub reference: String,
    /// Names the invoice or file that it came from. No two receipts have the same.
    pub source_key: Option<String>,
    /// What the supplier's invoice comes to.
    pub invoice_total: Option<Money>,
    pub warnings: Vec<Message>,
    pub opened: Signed,
    pub received: Option<Signed>,
    /// Counts the changes to it and its lines. The ledger sets it.
    #[serde(skip)]
    pub version: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReceiptLine {
    /// It keeps its number when others are removed.
    pub number: u32,
    /// `None` until someone says which product a billed line is.
    pub product_id: Option<Uuid>,
    /// In the shop's units.
    pub quantity: Quantity,
    /// With `None`, the goods leave the product's cost as it is.
    pub unit_cost: Option<Cost>,
    pub billed: Option<BilledLine>,
    /// How many of the shop's units each billed unit holds. `None` until that is confirmed.
    pub units: Option<Number>,
    /// Set on receiving, where the goods raised the product's cost.
    pub dearer: Option<Dearer>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Dearer {
    pub cost_before: Cost,
    pub cost_after: Cost,
    /// The product's price at that time.
    pub price: Money,
}

impl ReceiptLine {
    pub fn new(number: u32, quantity: Quantity) -> Self {
        Self { number, product_id: None, quantity, unit_cost: None, billed: None, units: None, dearer: None }
    }

    /// A billed line's units have to be confirmed.
    pub fn needs_units(&self) -> bool {
        self.billed.is_some() && self.units.is_none()
    }

    /// As billed, unless its quantity or cost was changed since.
    pub fn cost(&self) -> Option<Money> {
        let unit_cost = self.unit_cost?;
        let billed = self.billed.as_ref().and_then(BilledLine::cost);
        let as_billed = billed.filter(|cost| Cost::per_unit(*cost, self.quantity) == Ok(unit_cost));
        Some(as_billed.unwrap_or(unit_cost.of(self.quantity)))
    }
}

fn receipt(row: &Row) -> Mapped<GoodsReceipt> {
    Ok(GoodsReceipt { version: row.get("version")?, ..row.json("content")? })
}

fn line(row: &Row) -> Mapped<ReceiptLine> {
    row.json("content")
}

impl Read<'_> {
    /// The open ones first, and newest first.
    pub fn goods_receipts(&self, page: Page) -> Result<Listed<GoodsReceipt>> {
        self.page("goods_receipts WHERE tenant_id = ?", "is_open DESC, rowid DESC", &[&self.tenant_id], page, receipt)
    }

    pub fn goods_receipt(&self, id: Uuid) -> Result<Option<GoodsReceipt>> {
        self.find("SELECT * FROM goods_receipts WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], receipt)
    }

    pub fn goods_receipt_from(&self, source_key: &str) -> Result<Option<GoodsReceipt>> {
        let sql = "SELECT * FROM goods_receipts WHERE tenant_id = ? AND source_key = ?";
        self.find(sql, params![self.tenant_id, source_key], receipt)
    }

    pub fn open_goods_receipt_count(&self) -> Result<usize> {
        let sql = "SELECT count(*) FROM goods_receipts WHERE tenant_id = ? AND is_open";
        Ok(self.one(sql, [self.tenant_id], first::<u32>)? as usize)
    }

    /// By number.
    pub fn receipt_lines(&self, receipt_id: Uuid) -> Result<Vec<ReceiptLine>> {
        let sql = "SELECT * FROM goods_receipt_lines WHERE receipt_id = ? ORDER BY number";
        self.all_of(Owned::GoodsReceipt, receipt_id, sql, line)
    }

    /// The supplier's own file, byte for byte.
    pub fn supplier_invoice(&self, receipt_id: Uuid) -> Result<Option<String>> {
        self.find_of(Owned::GoodsReceipt, receipt_id, "SELECT file FROM supplier_invoices WHERE receipt_id = ?", first)
    }
}
