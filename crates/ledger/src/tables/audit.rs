use rusqlite::params;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Listed, Page, Read, Result, Time, Write,
    journal::Kind,
    sql::{Columns, Ms},
};

/// Something a person did that no sale records.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct AuditRecord {
    pub actor: String,
    pub action: String,
    pub detail: String,
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
}

impl Read<'_> {
    pub fn audit(&self, tenant_id: Uuid, page: Page) -> Result<Listed<AuditRecord>> {
        self.page("audit WHERE tenant_id = ?", "seq DESC", &[&tenant_id], page, |row| {
            Ok(AuditRecord {
                actor: row.get("actor")?,
                action: row.get("action")?,
                detail: row.get("detail")?,
                at: row.time("at")?,
            })
        })
    }
}

impl Write<'_> {
    pub fn add_audit(&self, tenant_id: Uuid, record: &AuditRecord) -> Result<()> {
        let values = params![tenant_id, record.actor, record.action, record.detail, Ms(record.at)];
        self.append(tenant_id, Kind::Audit, "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?)", values).map(drop)
    }
}
