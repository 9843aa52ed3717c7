use rusqlite::params;
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{first, name},
};

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Counted {
    /// Those that have left the counter.
    Sales,
    Entries,
}

impl Read<'_> {
    pub(crate) fn count_of(&self, tenant_id: Uuid, what: Counted) -> Result<u32> {
        let sql = "SELECT count FROM counts WHERE tenant_id = ? AND name = ?";
        Ok(self.find(sql, params![tenant_id, name(what)], first)?.unwrap_or(0))
    }

    pub fn sale_count(&self, tenant_id: Uuid) -> Result<u32> {
        self.count_of(tenant_id, Counted::Sales)
    }
}

impl Write<'_> {
    pub(crate) fn count_one(&self, tenant_id: Uuid, what: Counted) -> Result<()> {
        let sql = "INSERT INTO counts VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1";
        self.run(sql, params![tenant_id, name(what)]).map(drop)
    }
}
