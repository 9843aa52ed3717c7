//! What became of a sale: its outcome at the counter, and its reversal.

use sello_core::{
    Message,
    actor::{Actor, Agent},
    policy::{Cause, Outcome},
};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    sql::{Columns, Time, first},
    tables::keepers::kept_here,
};

#[derive(Debug, Clone)]
pub struct Decision {
    pub outcome: Outcome,
    pub cause: Option<Cause>,
    pub policy_version: u32,
    /// The manager who let the sale into a full queue.
    pub approved_by: Option<Agent>,
    pub at: Time,
}

#[derive(Debug, Clone)]
pub struct Reversal {
    pub reason: Message,
    pub by: Actor,
    /// The shift whose drawer the money goes back from.
    pub shift_seq: Option<i64>,
    pub at: Time,
}

impl Read<'_> {
    pub fn decision(&self, sale_id: Uuid) -> Result<Option<Decision>> {
        self.find_of(Owned::Sale, sale_id, "SELECT * FROM outcomes WHERE sale_id = ?", |row| {
            Ok(Decision {
                outcome: row.parsed("outcome")?,
                cause: row.optional_parsed("cause")?,
                policy_version: row.get("policy_version")?,
                approved_by: row.optional_agent("approved_by")?,
                at: row.time("at")?,
            })
        })
    }

    /// Those that this computer keeps.
    pub fn undecided_sales(&self) -> Result<Vec<Uuid>> {
        let sql = concat!(
            "SELECT sale_id FROM undecided_sales WHERE tenant_id = ? AND ",
            kept_here!("sale_id"),
            " ORDER BY sale_id"
        );
        self.all(sql, [self.tenant_id], first)
    }

    pub fn reversal(&self, sale_id: Uuid) -> Result<Option<Reversal>> {
        self.find_of(Owned::Sale, sale_id, "SELECT * FROM reversals WHERE sale_id = ?", |row| {
            Ok(Reversal {
                reason: row.message("reason")?,
                by: row.actor("reversed_by")?,
                shift_seq: row.get("shift_seq")?,
                at: row.time("at")?,
            })
        })
    }

    /// Sales adopted after a crash that the till's cashier has not seen yet.
    pub fn notices(&self, till_id: Uuid) -> Result<Vec<Uuid>> {
        self.all_of(Owned::Till, till_id, "SELECT sale_id FROM notices WHERE till_id = ? ORDER BY sale_id", first)
    }
}
