use rusqlite::{Row, params};
use sello_core::policy::Policy;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Listed, Page, Read, Result, Time, Write,
    journal::Kind,
    sql::{Columns, Json, Mapped, Ms},
};

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct PolicyVersion {
    #[serde(flatten)]
    pub settings: Policy,
    pub version: u32,
    pub changed_by: String,
    #[schema(value_type = String, format = DateTime)]
    pub changed_at: Time,
}

fn version(row: &Row) -> Mapped<PolicyVersion> {
    Ok(PolicyVersion {
        settings: row.json("settings")?,
        version: row.get("version")?,
        changed_by: row.get("changed_by")?,
        changed_at: row.time("changed_at")?,
    })
}

impl Read<'_> {
    pub fn policy(&self, tenant_id: Uuid) -> Result<PolicyVersion> {
        self.one("SELECT * FROM policies WHERE tenant_id = ? ORDER BY version DESC LIMIT 1", [tenant_id], version)
    }

    pub fn policy_version(&self, tenant_id: Uuid, number: u32) -> Result<PolicyVersion> {
        self.one("SELECT * FROM policies WHERE tenant_id = ? AND version = ?", params![tenant_id, number], version)
    }

    pub fn policy_history(&self, tenant_id: Uuid, page: Page) -> Result<Listed<PolicyVersion>> {
        self.page("policies WHERE tenant_id = ?", "version DESC", &[&tenant_id], page, version)
    }
}

impl Write<'_> {
    pub fn add_policy(&self, tenant_id: Uuid, settings: &Policy, changed_by: &str, at: Time) -> Result<()> {
        self.append(
            tenant_id,
            Kind::Policies,
            "INSERT INTO policies VALUES (NULL, ?1, (SELECT count(*) + 1 FROM policies WHERE tenant_id = ?1), ?2, ?3, ?4)",
            params![tenant_id, Json(settings), changed_by, Ms(at)],
        )
        .map(drop)
    }
}
