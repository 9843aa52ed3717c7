use rusqlite::params;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Read, Result, Write, sql::first};

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Till {
    pub id: Uuid,
    pub name: String,
    pub series: String,
}

impl Read<'_> {
    /// Oldest first.
    pub fn tills(&self, tenant_id: Uuid) -> Result<Vec<Till>> {
        self.all("SELECT id, name, series FROM tills WHERE tenant_id = ? ORDER BY rowid", [tenant_id], |row| {
            Ok(Till { id: row.get(0)?, name: row.get(1)?, series: row.get(2)? })
        })
    }
}

impl Write<'_> {
    pub fn add_till(&self, tenant_id: Uuid, till: &Till) -> Result<()> {
        self.run("INSERT INTO tills VALUES (?, ?, ?, ?, 0)", params![till.id, tenant_id, till.name, till.series])
            .map(drop)
    }

    pub fn mint_ordinal(&self, till_id: Uuid) -> Result<u32> {
        self.one(
            "UPDATE tills SET last_ordinal = last_ordinal + 1 WHERE id = ? RETURNING last_ordinal",
            [till_id],
            first,
        )
    }
}
