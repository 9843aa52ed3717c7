use rusqlite::params;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{first, name},
};

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TalliedRows {
    /// Those that have left the counter.
    Sales,
    Entries,
}

impl Read<'_> {
    pub(crate) fn count_of(&self, what: TalliedRows) -> Result<u32> {
        let sql = "SELECT count FROM counts WHERE tenant_id = ? AND name = ?";
        Ok(self.find(sql, params![self.tenant_id, name(what)], first)?.unwrap_or(0))
    }

    pub fn sale_count(&self) -> Result<u32> {
        self.count_of(TalliedRows::Sales)
    }
}

impl Write<'_> {
    /// Only for applying a record.
    pub(crate) fn count_one(&self, what: TalliedRows) -> Result<()> {
        let sql = "INSERT INTO counts (tenant_id, name, count) VALUES (?, ?, 1)
                   ON CONFLICT DO UPDATE SET count = count + 1";
        self.run(sql, params![self.tenant_id, name(what)])
    }
}
