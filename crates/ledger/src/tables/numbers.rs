//! Where each series stands.

use rusqlite::params;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::first,
};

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

impl Write<'_> {
    /// Makes `next` the series' next number. It replaces a leap that no document has followed yet.
    pub fn continue_series(&self, series: &str, next: u32) -> Result<()> {
        let first_free = self.last_ordinal(series)? + 1;
        let sql = "DELETE FROM skipped_numbers WHERE tenant_id = ? AND series = ? AND first = ?";
        self.run(sql, params![self.tenant_id, series, first_free])?;
        if next > first_free {
            let sql = "INSERT INTO skipped_numbers (tenant_id, series, first, last) VALUES (?, ?, ?, ?)";
            self.run(sql, params![self.tenant_id, series, first_free, next - 1])?;
        }
        Ok(())
    }
}
