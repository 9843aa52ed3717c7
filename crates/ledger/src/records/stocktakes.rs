//! Stocktakes and their counts. The differences that they apply are staged.

use rusqlite::params;
use sello_core::{actor::Actor, cost::Cost, money::Quantity, stock::LossReason};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::{Encoded, Named},
    handles::Write,
    new_row::new_row,
    record::Record,
    scope::Scope,
    sql::{Ms, first},
    tables::stocktakes::{CountedLine, Stocktake},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StocktakeSaved {
    id: Uuid,
    is_open: bool,
    content: Encoded<Stocktake>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProductCounted {
    stocktake_id: Uuid,
    product_id: Uuid,
    counted: Quantity,
    expected: Quantity,
    cost: Option<Cost>,
    reason: Option<Named<LossReason>>,
    counted_at: Ms,
    counted_by: Encoded<Actor>,
    last_file: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CountRemoved {
    stocktake_id: Uuid,
    product_id: Uuid,
}

impl Record for StocktakeSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO stocktakes (id, tenant_id, is_open, version, content) VALUES (?1, ?2, ?3, 1, ?4)
                   ON CONFLICT DO UPDATE SET is_open = ?3, version = version + 1, content = ?4 WHERE tenant_id = ?2";
        tx.run_on_own_row(sql, params![self.id, tx.tenant_id, self.is_open, self.content])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for ProductCounted {
    fn change(&self, tx: &Write) -> Result<()> {
        let turn = remove_line(tx, self.stocktake_id, self.product_id)?;
        let row = new_row!("stocktake_lines", self;
            stocktake_id, product_id, counted, expected, cost, reason, counted_at, counted_by, last_file);
        row.with("turn", &turn).insert(tx)
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for CountRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        remove_line(tx, self.stocktake_id, self.product_id).map(drop)
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

/// Returns the stocktake's new version. It fails for another tenant's.
fn remove_line(tx: &Write, stocktake_id: Uuid, product_id: Uuid) -> Result<u32> {
    let sql = "UPDATE stocktakes SET version = version + 1 WHERE tenant_id = ? AND id = ? RETURNING version";
    let version = tx.one(sql, [tx.tenant_id, stocktake_id], first)?;
    tx.run("DELETE FROM stocktake_lines WHERE stocktake_id = ? AND product_id = ?", [stocktake_id, product_id])?;
    Ok(version)
}

impl Write<'_> {
    pub fn save_stocktake(&self, stocktake: &Stocktake) -> Result<()> {
        self.record(&StocktakeSaved {
            id: stocktake.id,
            is_open: stocktake.is_open(),
            content: Encoded::new(stocktake)?,
        })
    }

    pub fn save_counted_line(&self, stocktake_id: Uuid, line: &CountedLine) -> Result<()> {
        self.record(&ProductCounted {
            stocktake_id,
            product_id: line.product_id,
            counted: line.counted,
            expected: line.expected,
            cost: line.cost,
            reason: line.reason.map(Named),
            counted_at: Ms(line.counted_at),
            counted_by: Encoded::new(&line.counted_by)?,
            last_file: line.last_file.clone(),
        })
    }

    pub fn remove_counted_line(&self, stocktake_id: Uuid, product_id: Uuid) -> Result<()> {
        self.record(&CountRemoved { stocktake_id, product_id })
    }
}
