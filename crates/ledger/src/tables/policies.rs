use rusqlite::params;
use sello_core::{actor::Actor, policy::Policy};

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Time},
};

#[derive(Debug, Clone)]
pub struct PolicyVersion {
    pub settings: Policy,
    pub version: u32,
    pub changed_by: Actor,
    pub changed_at: Time,
}

fn version(row: &Row) -> Mapped<PolicyVersion> {
    Ok(PolicyVersion {
        settings: row.json("settings")?,
        version: row.get("version")?,
        changed_by: row.actor("changed_by")?,
        changed_at: row.time("changed_at")?,
    })
}

impl Read<'_> {
    pub fn policy(&self) -> Result<PolicyVersion> {
        self.one("SELECT * FROM policies WHERE tenant_id = ? ORDER BY version DESC LIMIT 1", [self.tenant_id], version)
    }

    /// Another computer's sale may name a version of an earlier home's that never counted here.
    pub fn policy_version(&self, number: u32) -> Result<PolicyVersion> {
        self.one(
            "SELECT * FROM policies WHERE tenant_id = ? AND version <= ? ORDER BY version DESC LIMIT 1",
            params![self.tenant_id, number],
            version,
        )
    }

    pub fn policy_history(&self, page: Page) -> Result<Listed<PolicyVersion>> {
        self.page("policies WHERE tenant_id = ?", "version DESC", &[&self.tenant_id], page, version)
    }
}
