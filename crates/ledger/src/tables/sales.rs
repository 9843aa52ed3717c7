use rusqlite::{Row, params};
use sello_core::{
    actor::Actor,
    money::Quantity,
    pricing::{LineAmounts, TaxLine},
    sale::{RefundOf, Sale, SoldLine},
    tender::Payment,
};
use uuid::Uuid;

use crate::{
    error::{Error, Result},
    handles::{Owned, Read, Write},
    journal::Kind,
    sql::{Columns, Json, Mapped, Ms, Time, first, name},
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

    /// For each line, the category that it was sold under.
    pub(crate) fn line_categories(&self, sale_id: Uuid) -> Result<Vec<String>> {
        let sql =
            "SELECT coalesce(l.category, earlier_category, '') FROM sale_lines l LEFT JOIN products ON id = product_id
                   WHERE sale_id = ? ORDER BY position";
        self.all(sql, [sale_id], first)
    }

    /// How many of the newest sales are dated by an estimate.
    pub fn trailing_estimates(&self) -> Result<u32> {
        let sql = "SELECT count(*) FROM sales WHERE tenant_id = ?1 AND seq > coalesce(
                       (SELECT seq FROM sales WHERE tenant_id = ?1 AND NOT time_is_estimate ORDER BY seq DESC LIMIT 1), 0)";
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

impl Write<'_> {
    /// Records the sale, still without an outcome, and takes its goods out of stock.
    pub fn add_sale(&self, sale: &Sale, origin: &Origin) -> Result<()> {
        if !sale.balances() {
            return Err(Error::Unbalanced(sale.id));
        }
        self.run(
            "INSERT INTO sales VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                sale.id,
                sale.tenant_id,
                sale.till_id,
                Ms(sale.sold_at),
                sale.time_is_estimate,
                sale.currency.code(),
                name(sale.prices),
                sale.total.0,
                sale.rounding.0,
                sale.change.0,
                origin.policy_version,
                Json(&origin.sold_by),
                origin.at_till,
                origin.idempotency_key,
                origin.fingerprint,
                sale.note,
                sale.refund_of.map(|refund| refund.sale_id),
                sale.refund_of.map(|refund| refund.restock),
                origin.shift_seq,
                origin.sold_by.agent.name(),
            ],
        )?;
        let seq = self.connection.last_insert_rowid();
        for (position, line) in (0_u32..).zip(&sale.lines) {
            self.add_line(sale, position, line)?;
        }
        for rate in &sale.taxes {
            let values = params![sale.id, rate.percent.millionths(), rate.net.0, rate.tax.0];
            self.run("INSERT INTO sale_taxes VALUES (?, ?, ?, ?)", values)?;
        }
        for (position, payment) in (0_u32..).zip(&sale.payments) {
            let values =
                params![sale.id, position, name(payment.method), payment.amount.0, payment.reference, payment.kind];
            self.run("INSERT INTO payments VALUES (?, ?, ?, ?, ?, ?)", values)?;
        }
        for (product_id, taken) in sale.stock_taken() {
            self.move_stock(product_id, Quantity(-taken.0), sale.id, sale.sold_at)?;
        }
        self.run("INSERT INTO undecided_sales VALUES (?, ?)", [sale.id, sale.tenant_id])?;
        self.chain(Kind::Sales, seq)
    }

    fn add_line(&self, sale: &Sale, position: u32, line: &SoldLine) -> Result<()> {
        if let Some(product_id) = line.product_id {
            self.fold_product(product_id)?;
        }
        // A refund's line counts under the category that it was sold under.
        self.run(
            "INSERT INTO sale_lines (sale_id, position, product_id, description, quantity, by_weight, unit_price, tax,
                gross, discount, basket_discount, total, returns_line, barcode, category)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, iif(?15 IS NULL,
                (SELECT category FROM products WHERE id = ?3),
                (SELECT category FROM sale_lines WHERE sale_id = ?15 AND position = ?13)))",
            params![
                sale.id,
                position,
                line.product_id,
                line.description,
                line.quantity.0,
                line.by_weight,
                line.unit_price.0,
                line.tax.millionths(),
                line.amounts.gross.0,
                line.amounts.discount.0,
                line.amounts.basket_discount.0,
                line.amounts.total.0,
                line.returns_line,
                line.barcode,
                sale.refund_of.map(|refund| refund.sale_id)
            ],
        )
    }
}
