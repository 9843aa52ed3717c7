use rusqlite::params;
use sello_core::{Message, sale::Environment};

use crate::{
    error::Result,
    handles::Read,
    sql::{Columns, Ms, Time, first, name},
};

#[derive(Debug, Clone)]
pub struct Outage {
    pub message: Message,
    pub started_at: Time,
    /// `None` while it lasts.
    pub ended_at: Option<Time>,
}

impl Read<'_> {
    pub fn has_open_outage(&self) -> Result<bool> {
        self.one("SELECT count(*) > 0 FROM outages WHERE tenant_id = ? AND ended_at IS NULL", [self.tenant_id], first)
    }

    /// Those that touch the period, newest first.
    pub fn outages(&self, environment: Environment, from: Time, to: Time) -> Result<Vec<Outage>> {
        let sql = "SELECT * FROM outages WHERE tenant_id = ?1 AND environment = ?2
                   AND coalesce(ended_at, ?3) >= ?3 AND started_at < ?4 ORDER BY seq DESC";
        self.all(sql, params![self.tenant_id, name(environment), Ms(from), Ms(to)], |row| {
            Ok(Outage {
                message: row.message("message")?,
                started_at: row.time("started_at")?,
                ended_at: row.optional_time("ended_at")?,
            })
        })
    }
}
