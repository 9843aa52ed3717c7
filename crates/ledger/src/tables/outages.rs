use rusqlite::params;
use sello_core::sale::Environment;
use serde::Serialize;
use uuid::Uuid;

use crate::{
    Read, Result, Time, Write,
    sql::{Columns, Ms, first, name},
};

#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct Outage {
    pub message: String,
    #[schema(value_type = String, format = DateTime)]
    pub started_at: Time,
    /// Null while it lasts.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub ended_at: Option<Time>,
}

impl Read<'_> {
    pub fn has_open_outage(&self, tenant_id: Uuid) -> Result<bool> {
        self.one("SELECT count(*) > 0 FROM outages WHERE tenant_id = ? AND ended_at IS NULL", [tenant_id], first)
    }

    /// Those that touch the period, newest first.
    pub fn outages(&self, tenant_id: Uuid, environment: Environment, from: Time, to: Time) -> Result<Vec<Outage>> {
        let sql = "SELECT * FROM outages WHERE tenant_id = ?1 AND environment = ?2
                   AND coalesce(ended_at, ?3) >= ?3 AND started_at < ?4 ORDER BY seq DESC";
        self.all(sql, params![tenant_id, name(environment), Ms(from), Ms(to)], |row| {
            Ok(Outage {
                message: row.get("message")?,
                started_at: row.time("started_at")?,
                ended_at: row.optional_time("ended_at")?,
            })
        })
    }
}

impl Write<'_> {
    /// Starts an outage unless one is open.
    pub fn start_outage(&self, tenant_id: Uuid, message: &str, at: Time) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO outages SELECT NULL, id, environment, ?, ?, NULL FROM tenants WHERE id = ?";
        self.run(sql, params![message, Ms(at), tenant_id]).map(drop)
    }

    pub fn end_outage(&self, tenant_id: Uuid, at: Time) -> Result<()> {
        let sql = "UPDATE outages SET ended_at = max(?, started_at) WHERE tenant_id = ? AND ended_at IS NULL";
        self.run(sql, params![Ms(at), tenant_id]).map(drop)
    }
}
