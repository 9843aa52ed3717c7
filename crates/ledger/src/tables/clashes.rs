//! What two computers did unknown to each other, and that could not simply both stand.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, Json},
};

/// It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Clash {
    /// Both products stand, and a scan finds `keeper_id`.
    Barcode { code: String, keeper_id: Uuid, other_id: Uuid },
    /// Both products stand, and this one has had its SKU lengthened.
    Sku { sku: String, product_id: Uuid },
    /// Both sales stand.
    IdempotencyKey { sale_id: Uuid },
    /// A change to shared data by a computer that was no longer the home. `name` is empty if it has none.
    LateEdit { name: String, is_overruled: bool },
    /// The record is kept, and changed nothing.
    SetAside { kind: String },
    /// The same, because only a later release can read it.
    Unknown,
    /// The computer was put back and ran alone. What it recorded since is kept as a branch.
    Forked,
}

#[derive(Debug, Clone)]
pub struct NotedClash {
    pub seq: i64,
    /// Whose record brought it to light.
    pub computer_id: Uuid,
    pub clash: Clash,
}

impl Read<'_> {
    /// The first `most` that were noted after `seq`, each once.
    pub fn clashes_after(&self, seq: i64, most: u32) -> Result<Vec<NotedClash>> {
        let sql = "SELECT max(seq) AS last, computer_id, clash FROM clashes WHERE seq > ? AND +tenant_id = ?
                   GROUP BY computer_id, clash ORDER BY last LIMIT ?";
        self.all(sql, params![seq, self.tenant_id, most], |row| {
            Ok(NotedClash { seq: row.get("last")?, computer_id: row.get("computer_id")?, clash: row.json("clash")? })
        })
    }
}

impl Write<'_> {
    /// Only while a record is taken in or applied, so that a replay notes the same.
    pub(crate) fn add_clash(&self, computer_id: Uuid, clash: &Clash) -> Result<()> {
        let sql = "INSERT INTO clashes (tenant_id, computer_id, clash) VALUES (?, ?, ?)";
        self.run(sql, params![self.tenant_id, computer_id, Json(clash)])
    }
}
