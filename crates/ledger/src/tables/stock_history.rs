//! All that has moved one product's stock, its sales too.

use rusqlite::params;
use sello_core::money::Quantity;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Read, Write},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Ms, Time, first},
    tables::{products::Product, stock::StockMovement},
};

const INDEXED_AT_ONCE: i64 = 200;
/// The `seq` of each movement of product `?1`: stock work, the sales that are indexed, and those since `?2`.
const OF_PRODUCT: &str = "SELECT seq FROM stock_movements WHERE product_id = ?1 AND kind IS NOT NULL
    UNION ALL SELECT seq FROM sold_movements WHERE product_id = ?1
    UNION ALL SELECT seq FROM stock_movements WHERE seq > ?2 AND +product_id = ?1 AND kind IS NULL";

#[derive(Debug)]
pub enum StockEvent {
    Work(StockMovement),
    /// A sale or a refund, or the reversal of either.
    Sale {
        sale_id: Uuid,
        change: Quantity,
        at: Time,
    },
}

impl StockEvent {
    fn from_row(row: &Row) -> Mapped<Self> {
        match row.get("sale_id")? {
            Some(sale_id) => Ok(Self::Sale { sale_id, change: row.quantity("change")?, at: row.time("at")? }),
            None => StockMovement::from_row(row).map(Self::Work),
        }
    }

    pub fn change(&self) -> Quantity {
        let (Self::Work(StockMovement { change, .. }) | Self::Sale { change, .. }) = self;
        *change
    }
}

impl Read<'_> {
    /// Newest first, each with the stock that it left.
    pub fn stock_history(&self, product: &Product, page: Page) -> Result<Listed<(StockEvent, Quantity)>> {
        let moved = self.indexed_movements()?;
        let sql = format!("SELECT * FROM stock_movements WHERE seq IN ({OF_PRODUCT}) ORDER BY seq DESC LIMIT ?3");
        let events = self.all(&sql, params![product.id, moved, page.offset + page.limit], StockEvent::from_row)?;
        let mut stock = product.stock;
        let with_stock = events.into_iter().map(|event| {
            let left = stock;
            stock.0 -= event.change().0;
            (event, left)
        });
        let rows = with_stock.collect::<Vec<_>>().into_iter().skip(page.offset as usize).collect();
        let total = self.one(&format!("SELECT count(*) FROM ({OF_PRODUCT})"), params![product.id, moved], first)?;
        Ok(Listed { rows, total })
    }

    /// What has come and gone after `since`, for each product that moved. Counts only correct the record, and are left out.
    pub fn moved_since(&self, since: Time) -> Result<Vec<(Uuid, Quantity)>> {
        // Only one computer's movements are numbered in the order of time.
        let is_later = match self.has_company()? {
            true => "m.at > ?1",
            false => "seq > coalesce((SELECT seq FROM stock_movements WHERE at <= ?1 ORDER BY seq DESC LIMIT 1), 0)",
        };
        let sql = format!(
            "SELECT product_id, sum(change) AS change FROM stock_movements m CROSS JOIN products p ON p.id = product_id
             WHERE {is_later} AND tenant_id = ?2 AND kind IS NOT 'count' GROUP BY product_id"
        );
        self.all(&sql, params![Ms(since), self.tenant_id], |row| Ok((row.get("product_id")?, row.quantity("change")?)))
    }

    fn indexed_movements(&self) -> Result<i64> {
        Ok(self.find("SELECT moved FROM digests WHERE tenant_id = ?", [self.tenant_id], first)?.unwrap_or(0))
    }
}

impl Write<'_> {
    /// Another computer's movements may be numbered before those that are indexed already.
    pub(crate) fn index_late_movements(&self, first_seq: i64, count: usize) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO sold_movements (product_id, seq) SELECT product_id, seq FROM stock_movements
                   WHERE seq >= ?1 AND seq < ?1 + ?2 AND seq <= (SELECT moved FROM digests WHERE tenant_id = ?3)";
        self.run(sql, params![first_seq, count as i64, self.tenant_id])
    }

    /// Indexes a few more of the movements that sales made, and returns whether there were any to look at.
    pub(crate) fn index_movements(&self) -> Result<bool> {
        let from = self.indexed_movements()?;
        let sql = "SELECT max(seq) FROM (SELECT seq FROM stock_movements WHERE seq > ? ORDER BY seq LIMIT ?)";
        let Some(to) = self.one::<Option<i64>>(sql, [from, INDEXED_AT_ONCE], first)? else { return Ok(false) };
        let sql = "INSERT OR IGNORE INTO sold_movements (product_id, seq)
                   SELECT product_id, seq FROM stock_movements CROSS JOIN products p ON p.id = product_id
                   WHERE seq > ? AND seq <= ? AND kind IS NULL AND tenant_id = ?";
        self.run(sql, params![from, to, self.tenant_id])?;
        let sql =
            "INSERT INTO digests (tenant_id, position, moved) VALUES (?1, 0, ?2) ON CONFLICT DO UPDATE SET moved = ?2";
        self.run(sql, params![self.tenant_id, to])?;
        Ok(true)
    }
}
