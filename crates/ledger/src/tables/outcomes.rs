//! What became of a sale: its outcome at the counter, and its reversal.

use rusqlite::params;
use sello_core::{
    policy::{Cause, Outcome},
    sale::Sale,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::counts::Counted;
use crate::{
    Read, Result, Time, Write,
    journal::Kind,
    sql::{Columns, Ms, first, name},
};

#[derive(Debug, Clone)]
pub struct Decision {
    pub outcome: Outcome,
    pub cause: Option<Cause>,
    pub policy_version: u32,
    /// The manager who let the sale into a full queue.
    pub approved_by: Option<String>,
    pub at: Time,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Reversal {
    pub reason: String,
    pub by: String,
    /// The shift whose drawer the money goes back from.
    #[serde(skip)]
    pub shift_seq: Option<i64>,
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
}

impl Read<'_> {
    pub fn decision(&self, sale_id: Uuid) -> Result<Option<Decision>> {
        self.find("SELECT * FROM outcomes WHERE sale_id = ?", [sale_id], |row| {
            Ok(Decision {
                outcome: row.parsed("outcome")?,
                cause: row.optional_parsed("cause")?,
                policy_version: row.get("policy_version")?,
                approved_by: row.get("approved_by")?,
                at: row.time("at")?,
            })
        })
    }

    pub fn undecided_sales(&self, tenant_id: Uuid) -> Result<Vec<Uuid>> {
        self.all("SELECT sale_id FROM undecided_sales WHERE tenant_id = ? ORDER BY sale_id", [tenant_id], first)
    }

    pub fn reversal(&self, sale_id: Uuid) -> Result<Option<Reversal>> {
        self.find("SELECT * FROM reversals WHERE sale_id = ?", [sale_id], |row| {
            Ok(Reversal {
                reason: row.get("reason")?,
                by: row.get("reversed_by")?,
                shift_seq: row.get("shift_seq")?,
                at: row.time("at")?,
            })
        })
    }

    /// Sales adopted after a crash that the till's cashier has not seen yet.
    pub fn notices(&self, till_id: Uuid) -> Result<Vec<Uuid>> {
        self.all("SELECT sale_id FROM notices WHERE till_id = ? ORDER BY sale_id", [till_id], first)
    }
}

impl Write<'_> {
    pub fn add_decision(&self, sale: &Sale, decision: &Decision) -> Result<()> {
        let Decision { outcome, cause, policy_version, approved_by, at } = decision;
        self.run("DELETE FROM undecided_sales WHERE sale_id = ?", [sale.id])?;
        self.count_one(sale.tenant_id, Counted::Sales)?;
        let values = params![sale.id, name(outcome), cause.map(name), policy_version, approved_by, Ms(*at)];
        self.append(sale.tenant_id, Kind::Outcomes, "INSERT INTO outcomes VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)
            .map(drop)
    }

    /// Records the reversal and puts the goods back in stock.
    pub fn add_reversal(&self, sale: &Sale, reversal: &Reversal) -> Result<()> {
        for (product_id, taken) in sale.stock_taken() {
            self.move_stock(product_id, taken, sale.id, reversal.at)?;
        }
        let values = params![sale.id, reversal.reason, reversal.by, Ms(reversal.at), reversal.shift_seq];
        self.append(sale.tenant_id, Kind::Reversals, "INSERT INTO reversals VALUES (NULL, ?, ?, ?, ?, ?)", values)
            .map(drop)
    }

    pub fn add_notice(&self, sale: &Sale) -> Result<()> {
        self.run("INSERT INTO notices VALUES (?, ?)", [sale.id, sale.till_id]).map(drop)
    }

    pub fn dismiss_notice(&self, sale_id: Uuid) -> Result<()> {
        self.run("DELETE FROM notices WHERE sale_id = ?", [sale_id]).map(drop)
    }
}
