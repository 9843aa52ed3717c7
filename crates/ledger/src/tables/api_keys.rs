//! API keys, and the one-time tokens that give a browser a key. Both are stored hashed.

use rusqlite::params;
use sello_core::sale::Environment;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{FolderRead, Owned, Read, Write},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Ms, Sql, Time},
};

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = Access)]
pub enum KeyAccess {
    #[default]
    Full,
    ReadOnly,
}

#[derive(Debug, Clone)]
pub struct ApiKey {
    pub id: Uuid,
    pub tenant_id: Uuid,
    pub environment: Environment,
    /// Set for a browser that signed in as a till.
    pub till_id: Option<Uuid>,
    pub name: String,
    pub access: KeyAccess,
    pub ends_with: String,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
}

pub(crate) fn api_key(row: &Row) -> Mapped<ApiKey> {
    Ok(ApiKey {
        id: row.get("id")?,
        tenant_id: row.get("tenant_id")?,
        environment: row.parsed("environment")?,
        till_id: row.get("till_id")?,
        name: row.get("name")?,
        access: row.parsed("access")?,
        ends_with: row.get("ends_with")?,
        created_at: row.time("created_at")?,
        revoked_at: row.optional_time("revoked_at")?,
    })
}

impl FolderRead<'_> {
    /// A key works until it is revoked or its tenant leaves the environment it was made for.
    pub fn working_key(&self, hash: &[u8]) -> Result<Option<ApiKey>> {
        let sql = "SELECT k.* FROM api_keys k JOIN tenants t ON t.id = tenant_id AND t.environment = k.environment
                   WHERE hash = ? AND revoked_at IS NULL";
        self.connection.find(sql, [hash], api_key)
    }

    /// The tenant and till that an unspent token signs in to.
    pub fn sign_in(&self, hash: &[u8], now: Time) -> Result<Option<(Uuid, Uuid)>> {
        let sql = "SELECT tenant_id, till_id FROM sign_ins WHERE hash = ? AND expires_at > ?";
        self.connection.find(sql, params![hash, Ms(now)], |row| row.tuple())
    }
}

impl Read<'_> {
    /// The till that a pairing code is for, while it is good.
    pub fn till_of_sign_in(&self, hash: &[u8], now: Time) -> Result<Option<Uuid>> {
        let sql = "SELECT till_id FROM sign_ins WHERE tenant_id = ? AND hash = ? AND expires_at > ?";
        self.connection.find(sql, params![self.tenant_id, hash, Ms(now)], |row| row.get(0))
    }

    pub fn api_keys(&self, page: Page) -> Result<Listed<ApiKey>> {
        self.page("api_keys WHERE tenant_id = ?", "seq DESC", &[&self.tenant_id], page, api_key)
    }

    /// The keys of paired devices that still work, oldest first.
    pub fn pairings(&self) -> Result<Vec<ApiKey>> {
        let sql = "SELECT k.* FROM api_keys k JOIN tenants t ON t.id = tenant_id AND t.environment = k.environment
                   WHERE tenant_id = ? AND till_id IS NOT NULL AND revoked_at IS NULL ORDER BY seq";
        self.all(sql, [self.tenant_id], api_key)
    }
}

impl Write<'_> {
    pub fn add_sign_in(&self, hash: &[u8], till_id: Uuid, expires_at: Time) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.run(
            "INSERT INTO sign_ins (hash, tenant_id, till_id, expires_at) VALUES (?, ?, ?, ?)",
            params![hash, self.tenant_id, till_id, Ms(expires_at)],
        )
    }

    pub fn spend_sign_in(&self, hash: &[u8], now: Time) -> Result<()> {
        self.run(
            "DELETE FROM sign_ins WHERE tenant_id = ? AND (hash = ? OR expires_at <= ?)",
            params![self.tenant_id, hash, Ms(now)],
        )
    }
}
