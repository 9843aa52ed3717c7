//! Deliveries and their lines. The stock and the costs that they move are staged.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::Encoded,
    handles::{Owned, Write},
    record::Record,
    scope::Scope,
    tables::goods_receipts::{GoodsReceipt, ReceiptLine},
};

#[derive(Serialize, Deserialize)]
pub(super) struct ReceiptSaved {
    id: Uuid,
    source_key: Option<String>,
    is_open: bool,
    content: Encoded<GoodsReceipt>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ReceiptRemoved {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ReceiptLinesSet {
    receipt_id: Uuid,
    /// By number. `None` removes the line.
    lines: Vec<(u32, Option<Encoded<ReceiptLine>>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct InvoiceKept {
    receipt_id: Uuid,
    file: String,
}

impl Record for ReceiptSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO goods_receipts (id, tenant_id, source_key, is_open, version, content)
                   VALUES (?1, ?2, ?3, ?4, 1, ?5) ON CONFLICT (id) DO UPDATE
                   SET is_open = ?4, version = version + 1, content = ?5 WHERE tenant_id = ?2";
        tx.run_on_own_row(sql, params![self.id, tx.tenant_id, self.source_key, self.is_open, self.content])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for ReceiptRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM goods_receipts WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for ReceiptLinesSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE goods_receipts SET version = version + 1 WHERE tenant_id = ? AND id = ?";
        tx.run_on_own_row(sql, [tx.tenant_id, self.receipt_id])?;
        for (number, line) in &self.lines {
            match line {
                Some(line) => tx.run(
                    "REPLACE INTO goods_receipt_lines (receipt_id, number, content) VALUES (?, ?, ?)",
                    params![self.receipt_id, number, line],
                )?,
                None => tx.run(
                    "DELETE FROM goods_receipt_lines WHERE receipt_id = ? AND number = ?",
                    params![self.receipt_id, number],
                )?,
            }
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for InvoiceKept {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("INSERT INTO supplier_invoices (receipt_id, file) VALUES (?, ?)", params![self.receipt_id, self.file])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Write<'_> {
    pub fn save_goods_receipt(&self, receipt: &GoodsReceipt) -> Result<()> {
        self.record(&ReceiptSaved {
            id: receipt.id,
            source_key: receipt.source_key.clone(),
            is_open: receipt.received.is_none(),
            content: Encoded::new(receipt)?,
        })
    }

    pub fn remove_goods_receipt(&self, id: Uuid) -> Result<()> {
        self.record(&ReceiptRemoved { id })
    }

    pub fn save_receipt_lines(&self, receipt_id: Uuid, lines: &[ReceiptLine]) -> Result<()> {
        let lines = lines.iter().map(|line| Ok((line.number, Some(Encoded::new(line)?)))).collect::<Result<_>>()?;
        self.record(&ReceiptLinesSet { receipt_id, lines })
    }

    pub fn remove_receipt_line(&self, receipt_id: Uuid, number: u32) -> Result<()> {
        self.record(&ReceiptLinesSet { receipt_id, lines: vec![(number, None)] })
    }

    pub fn keep_supplier_invoice(&self, receipt_id: Uuid, file: &str) -> Result<()> {
        self.require(Owned::GoodsReceipt, receipt_id)?;
        self.record(&InvoiceKept { receipt_id, file: file.into() })
    }
}
