//! The table that a regime looks products up in. A new one is written beside it, under the next number.

use std::collections::BTreeMap;

use rusqlite::params;

use crate::{error::Result, handles::Read, sql::Columns};

pub(crate) const NUMBER_IN_USE: &str = "tax_table_number";

impl Read<'_> {
    pub(crate) fn tax_table_number(&self) -> Result<u32> {
        Ok(self.setting(NUMBER_IN_USE)?.unwrap_or(0))
    }

    pub fn tax_table_row(&self, key: &str) -> Result<Option<BTreeMap<String, String>>> {
        let sql = "SELECT figures FROM tax_table WHERE tenant_id = ? AND number = ? AND key = ?";
        self.find(sql, params![self.tenant_id, self.tax_table_number()?, key], |row| row.json("figures"))
    }
}
