//! Replacing the table that a regime looks products up in.

use std::collections::BTreeMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::Encoded,
    handles::Write,
    new_row::{NewRow, new_row},
    record::Record,
    scope::Scope,
    sql::first,
    tables::tax_table::NUMBER_IN_USE,
};

/// Few enough that a sale does not wait for them.
const DROPPED_AT_ONCE: u32 = 100;

#[derive(Serialize, Deserialize)]
pub(super) struct TaxRowAdded {
    number: u32,
    key: String,
    figures: Encoded<BTreeMap<String, String>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TaxRowsDropped {
    number: u32,
    up_to_key: String,
}

impl Record for TaxRowAdded {
    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("tax_table", self; number, key, figures).with("tenant_id", &tenant_id)]
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for TaxRowsDropped {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM tax_table WHERE tenant_id = ? AND number = ? AND key <= ?";
        tx.run(sql, params![tx.tenant_id, self.number, self.up_to_key])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Write<'_> {
    pub fn add_to_next_tax_table(&self, key: &str, figures: &BTreeMap<String, String>) -> Result<()> {
        self.record(&TaxRowAdded {
            number: self.tax_table_number()? + 1,
            key: key.into(),
            figures: Encoded::new(figures)?,
        })
    }

    pub fn switch_to_next_tax_table(&self) -> Result<()> {
        self.set_setting(NUMBER_IN_USE, &(self.tax_table_number()? + 1))
    }

    /// Removes some rows of the tables that are not in use, and returns whether there were any.
    pub fn trim_unused_tax_tables(&self) -> Result<bool> {
        let sql = "SELECT number FROM tax_table WHERE tenant_id = ?1 AND number < ?2 UNION ALL
                   SELECT number FROM tax_table WHERE tenant_id = ?1 AND number > ?2 LIMIT 1";
        let Some(number) = self.find(sql, params![self.tenant_id, self.tax_table_number()?], first)? else {
            return Ok(false);
        };
        let sql =
            "SELECT max(key) FROM (SELECT key FROM tax_table WHERE tenant_id = ? AND number = ? ORDER BY key LIMIT ?)";
        let up_to_key = self.one(sql, params![self.tenant_id, number, DROPPED_AT_ONCE], first)?;
        self.record(&TaxRowsDropped { number, up_to_key })?;
        Ok(true)
    }
}
