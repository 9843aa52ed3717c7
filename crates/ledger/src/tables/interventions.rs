//! What managers did about documents, where that changed no state.

use rusqlite::params;
use sello_core::actor::Actor;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    sql::{Columns, Time, name},
};

/// Its name is also its action in the audit log.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum InterventionKind {
    EntryRetried,
    LeftToAccountant,
}

#[derive(Debug, Clone)]
pub struct Intervention {
    pub action: InterventionKind,
    /// Empty for a retry.
    pub reason: String,
    pub by: Actor,
    pub at: Time,
}

impl Read<'_> {
    /// Oldest first.
    pub fn interventions(&self, document_id: Uuid) -> Result<Vec<Intervention>> {
        self.all_of(
            Owned::Document,
            document_id,
            "SELECT * FROM interventions WHERE document_id = ? ORDER BY seq",
            |row| {
                Ok(Intervention {
                    action: row.parsed("action")?,
                    reason: row.get("reason")?,
                    by: row.actor("made_by")?,
                    at: row.time("at")?,
                })
            },
        )
    }

    /// Those that were ever left to the accountant.
    pub fn documents_once_left(&self) -> Result<Vec<Uuid>> {
        let sql = "SELECT DISTINCT id FROM interventions CROSS JOIN documents ON id = document_id WHERE action = ? AND tenant_id = ?";
        self.all(sql, params![name(InterventionKind::LeftToAccountant), self.tenant_id], |row| row.get(0))
    }
}
