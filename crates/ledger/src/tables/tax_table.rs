//! The table that a regime looks products up in.

use std::collections::BTreeMap;

use rusqlite::params;
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, Json},
};

impl Read<'_> {
    pub fn tax_table_row(&self, tenant_id: Uuid, key: &str) -> Result<Option<BTreeMap<String, String>>> {
        let sql = "SELECT figures FROM tax_table WHERE tenant_id = ? AND key = ?";
        self.find(sql, params![tenant_id, key], |row| row.json("figures"))
    }
}

impl Write<'_> {
    pub fn replace_tax_table<'r>(
        &self,
        tenant_id: Uuid,
        rows: impl Iterator<Item = (&'r str, &'r BTreeMap<String, String>)>,
    ) -> Result<()> {
        self.run("DELETE FROM tax_table WHERE tenant_id = ?", [tenant_id])?;
        for (key, figures) in rows {
            let sql = "INSERT INTO tax_table (tenant_id, key, figures) VALUES (?, ?, ?)";
            self.run(sql, params![tenant_id, key, Json(figures)])?;
        }
        Ok(())
    }
}
