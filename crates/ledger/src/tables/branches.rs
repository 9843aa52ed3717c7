//! What computers recorded after they had forked.

use rusqlite::params;
use sello_core::money::Money;
use uuid::Uuid;

use crate::{
    Read, Result, Time,
    sql::{Columns, first},
};

pub struct BranchSale {
    /// That of its first document.
    pub number: String,
    pub total: Money,
    pub sold_at: Time,
}

/// A sale that the ledger has was made before the fork, and came late by way of another computer.
const ONLY_ON_BRANCH: &str =
    "branch_sales b WHERE tenant_id = ? AND computer_id = ? AND NOT EXISTS (SELECT 1 FROM sales WHERE id = b.id)";

impl Read<'_> {
    pub fn has_forked(&self, computer_id: Uuid) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM journal_nodes CROSS JOIN branch_links b USING (tenant_id, node_id)
                   WHERE b.tenant_id = ? AND computer_id = ?)";
        self.one(sql, [self.tenant_id, computer_id], first)
    }

    /// The first `most`, in the order in which they were made.
    pub fn branch_sales(&self, computer_id: Uuid, most: u32) -> Result<Vec<BranchSale>> {
        let sql = format!("SELECT number, total, sold_at FROM {ONLY_ON_BRANCH} ORDER BY rowid LIMIT ?");
        self.all(&sql, params![self.tenant_id, computer_id, most], |row| {
            Ok(BranchSale {
                number: row.get("number")?,
                total: Money(row.get("total")?),
                sold_at: row.time("sold_at")?,
            })
        })
    }

    pub fn branch_sale_count(&self, computer_id: Uuid) -> Result<u32> {
        self.one(&format!("SELECT count(*) FROM {ONLY_ON_BRANCH}"), [self.tenant_id, computer_id], first)
    }
}
