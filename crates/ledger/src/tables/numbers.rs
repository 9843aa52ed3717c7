//! Where each series stands.

use rusqlite::params;

use crate::{error::Result, handles::Read, sql::first};

impl Read<'_> {
    /// Zero for a series that has no document yet.
    pub fn last_ordinal(&self, series: &str) -> Result<u32> {
        let sql = "SELECT coalesce(max(ordinal), 0) FROM documents WHERE tenant_id = ? AND series = ?";
        self.one(sql, params![self.tenant_id, series], first)
    }

    pub fn next_ordinal(&self, series: &str) -> Result<u32> {
        let sql = "SELECT coalesce(max(last), 0) FROM skipped_numbers WHERE tenant_id = ? AND series = ?";
        let last_skipped: u32 = self.one(sql, params![self.tenant_id, series], first)?;
        Ok(self.last_ordinal(series)?.max(last_skipped) + 1)
    }
}
