//! The table that a regime looks products up in. A new one is written beside it, under the next number.

use std::collections::BTreeMap;

use rusqlite::params;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{Columns, Json, Sql},
};

const NUMBER_IN_USE: &str = "tax_table_number";

impl Read<'_> {
    fn tax_table_number(&self) -> Result<u32> {
        Ok(self.setting(NUMBER_IN_USE)?.unwrap_or(0))
    }

    pub fn tax_table_row(&self, key: &str) -> Result<Option<BTreeMap<String, String>>> {
        let sql = "SELECT figures FROM tax_table WHERE tenant_id = ? AND number = ? AND key = ?";
        self.find(sql, params![self.tenant_id, self.tax_table_number()?, key], |row| row.json("figures"))
    }
}

impl Write<'_> {
    pub fn add_to_next_tax_table(&self, key: &str, figures: &BTreeMap<String, String>) -> Result<()> {
        let sql = "INSERT INTO tax_table (tenant_id, number, key, figures) VALUES (?, ?, ?, ?)";
        self.run(sql, params![self.tenant_id, self.tax_table_number()? + 1, key, Json(figures)])
    }

    pub fn switch_to_next_tax_table(&self) -> Result<()> {
        self.set_setting(NUMBER_IN_USE, &(self.tax_table_number()? + 1))
    }

    /// Removes some rows of the tables that are not in use, and returns whether there were any.
    pub fn trim_unused_tax_tables(&self) -> Result<bool> {
        let sql = "DELETE FROM tax_table WHERE tenant_id = ?1 AND (number, key) IN (
                       SELECT number, key FROM tax_table WHERE tenant_id = ?1 AND number < ?2 UNION ALL
                       SELECT number, key FROM tax_table WHERE tenant_id = ?1 AND number > ?2 LIMIT 100)";
        Ok(self.connection.run(sql, params![self.tenant_id, self.tax_table_number()?])? > 0)
    }
}
