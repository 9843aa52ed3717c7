use rusqlite::params;
use sello_core::{
    actor::Actor,
    cost::Cost,
    pricing::{LineAmounts, TaxLine},
    sale::{RefundOf, Sale, SoldLine},
    tender::Payment,
};
use uuid::Uuid;

use crate::{
    error::{Error, Result},
    handles::{Owned, Read},
    row::Row,
    sql::{Columns, Mapped, Ms, Time, first},
    tables::keepers::kept_here,
};

/// How a sale came about.
#[derive(Debug, Clone)]
pub struct Origin {
    pub policy_version: u32,
    pub sold_by: Actor,
    /// Rung up by a cashier, who has a printer and a drawer, rather than posted by a program.
    pub at_till: bool,
    pub idempotency_key: String,
    /// Tells a repeat of the request from another request under the same key.
    pub fingerprint: Vec<u8>,
    /// Set for what was rung up at a till.
    pub shift_seq: Option<i64>,
}

fn line(row: &Row) -> Mapped<SoldLine> {
    Ok(SoldLine {
        returns_line: row.get("returns_line")?,
        product_id: row.get("product_id")?,
        barcode: row.get("barcode")?,
        description: row.get("description")?,
        quantity: row.quantity("quantity")?,
        by_weight: row.get("by_weight")?,
        unit_price: row.money("unit_price")?,
        tax: row.percent("tax")?,
        amounts: LineAmounts {
            gross: row.money("gross")?,
            discount: row.money("discount")?,
            basket_discount: row.money("basket_discount")?,
            total: row.money("total")?,
        },
        savings: row.optional_json("savings")?.unwrap_or_default(),
        note: row.get::<_, Option<String>>("note")?.unwrap_or_default(),
    })
}

impl Read<'_> {
    pub fn sale(&self, id: Uuid) -> Result<Option<(Sale, Origin)>> {
        let lines = self.all("SELECT * FROM sale_lines WHERE sale_id = ? ORDER BY position", [id], line)?;
        let taxes = self.all("SELECT * FROM sale_taxes WHERE sale_id = ? ORDER BY rate", [id], |row| {
            Ok(TaxLine { percent: row.percent("rate")?, net: row.money("net")?, tax: row.money("tax")? })
        })?;
        let payments = self.all("SELECT * FROM payments WHERE sale_id = ? ORDER BY position", [id], |row| {
            Ok(Payment {
                method: row.parsed("method")?,
                amount: row.money("amount")?,
                reference: row.get("reference")?,
                kind: row.get("kind")?,
                draw: row.optional_json("draw")?,
                charge: row.optional_json("charge")?,
            })
        })?;
        let found = self.find("SELECT * FROM sales WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], |row| {
            let refund_of = row.get::<_, Option<Uuid>>("refund_of")?.zip(row.get("restock")?);
            let sale = Sale {
                id,
                tenant_id: self.tenant_id,
                till_id: row.get("till_id")?,
                sold_at: row.time("sold_at")?,
                time_is_estimate: row.get("time_is_estimate")?,
                currency: row.parsed("currency")?,
                prices: row.parsed("prices")?,
                lines: lines.clone(),
                taxes: taxes.clone(),
                payments: payments.clone(),
                total: row.money("total")?,
                rounding: row.money("rounding")?,
                change: row.money("change")?,
                note: row.get("note")?,
                refund_of: refund_of.map(|(sale_id, restock)| RefundOf { sale_id, restock }),
                customer_id: row.get("customer_id")?,
            };
            let origin = Origin {
                policy_version: row.get("policy_version")?,
                sold_by: row.actor("sold_by")?,
                at_till: row.get("at_till")?,
                idempotency_key: row.get("idempotency_key")?,
                fingerprint: row.get("fingerprint")?,
                shift_seq: row.get("shift_seq")?,
            };
            Ok((sale, origin))
        })?;
        match found {
            Some((sale, _)) if !sale.balances() => Err(Error::Unbalanced(id)),
            found => Ok(found),
        }
    }

    /// For each line, the category that it was sold under and what a unit then cost.
    pub(crate) fn frozen_with_lines(&self, sale_id: Uuid) -> Result<Vec<(String, Option<Cost>)>> {
        let sql = "SELECT coalesce(l.category, earlier_category, '') AS category, l.cost
                   FROM sale_lines l LEFT JOIN products ON id = product_id WHERE sale_id = ? ORDER BY position";
        self.all(sql, [sale_id], |row| Ok((row.get("category")?, row.optional_cost("cost")?)))
    }

    /// How many of this computer's newest sales are dated by an estimate.
    pub fn trailing_estimates(&self) -> Result<u32> {
        let sql = concat!(
            "SELECT count(*) FROM sales s WHERE tenant_id = ?1 AND ",
            kept_here!("s.id"),
            " AND seq > coalesce(
                       (SELECT seq FROM sales s WHERE tenant_id = ?1 AND NOT time_is_estimate AND ",
            kept_here!("s.id"),
            " ORDER BY seq DESC LIMIT 1), 0)"
        );
        self.one(sql, [self.tenant_id], first)
    }

    /// The sale's refunds that were not reversed, oldest first.
    pub fn standing_refunds(&self, sale: &Sale) -> Result<Vec<Sale>> {
        let sql = "SELECT id FROM sales s WHERE refund_of = ?
                   AND NOT EXISTS (SELECT 1 FROM reversals WHERE sale_id = s.id) ORDER BY seq";
        let mut refunds = Vec::new();
        for id in self.all(sql, [sale.id], first)? {
            if let Some((refund, _)) = self.sale(id)? {
                refunds.push(refund);
            }
        }
        Ok(refunds)
    }

    /// The newest thing that was rung up at the till and has left the counter.
    pub fn last_sale_id(&self, till_id: Uuid) -> Result<Option<Uuid>> {
        let sql = "SELECT id FROM sales WHERE shift_seq = (SELECT max(seq) FROM shifts WHERE till_id = ?)
                   AND id NOT IN (SELECT sale_id FROM undecided_sales) ORDER BY seq DESC LIMIT 1";
        self.find_of(Owned::Till, till_id, sql, first)
    }

    pub fn sale_id_by_key(&self, idempotency_key: &str) -> Result<Option<Uuid>> {
        let sql = "SELECT id FROM sales WHERE tenant_id = ? AND idempotency_key = ?";
        self.find(sql, params![self.tenant_id, idempotency_key], first)
    }

    /// The sales of a period, oldest first.
    pub fn sales_between(&self, from: Time, to: Time) -> Result<Vec<Uuid>> {
        let sql = "SELECT id FROM sales WHERE tenant_id = ? AND sold_at >= ? AND sold_at < ? ORDER BY seq";
        self.all(sql, params![self.tenant_id, Ms(from), Ms(to)], first)
    }
}
