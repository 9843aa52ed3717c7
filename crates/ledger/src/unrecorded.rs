//! What no record holds, and a restore must therefore carry over beside the journal.

use std::collections::HashMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    copied::{Copied, copy_cells},
    copy::MADE_AT,
    error::Result,
    handles::{FolderRead, FolderWrite},
    inventory::{RECORDED, WORKING},
    new_row::{NewRow, ToColumn},
    row::Row,
    sql::Sql,
};

/// A ledger's secrets, sealed or hashed as it stores them, its customers' details, and its folder's settings.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unrecorded {
    secrets: Vec<StoredSecret>,
    folder_settings: Vec<(String, String)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct StoredSecret {
    table: String,
    id: Uuid,
    value: Copied,
}

impl Unrecorded {
    /// Without the secrets that `told` has already, since a shop's customers are too many to repeat for each new one.
    pub(crate) fn since(&self, told: &Self) -> Self {
        let known: HashMap<_, _> = told.secrets.iter().map(|secret| ((&secret.table, secret.id), secret)).collect();
        let news = self.secrets.iter().filter(|secret| known.get(&(&secret.table, secret.id)) != Some(secret));
        Self { secrets: news.cloned().collect(), folder_settings: self.folder_settings.clone() }
    }
}

/// Each table that has one, with its secret's column.
fn secret_columns() -> impl Iterator<Item = (&'static str, &'static str)> {
    RECORDED.iter().filter_map(|table| Some((table.name, table.secret.as_ref()?.column)))
}

impl FolderRead<'_> {
    pub(crate) fn unrecorded(&self) -> Result<Unrecorded> {
        let mut secrets = Vec::new();
        for (table, column) in secret_columns() {
            // A ledger of an earlier format has fewer tables.
            if !self.connection.table_exists(None, table)? {
                continue;
            }
            secrets.extend(self.connection.all(&format!("SELECT id, {column} FROM {table}"), [], |row| {
                Ok(StoredSecret { table: table.into(), id: row.get(0)?, value: Copied::new(row.get_ref(1)?) })
            })?);
        }
        let sql = "SELECT name, value FROM settings WHERE owner_id = zeroblob(16) AND name <> ? ORDER BY name";
        Ok(Unrecorded { secrets, folder_settings: self.connection.all(sql, [MADE_AT], |row| row.tuple())? })
    }
}

impl FolderWrite<'_> {
    /// A secret whose row this ledger lacks is left out.
    pub(crate) fn take_secrets(&self, from: &Unrecorded) -> Result<()> {
        for (table, column) in secret_columns() {
            let sql = format!("UPDATE {table} SET {column} = ? WHERE id = ?");
            for secret in from.secrets.iter().filter(|secret| secret.table == table) {
                self.connection.run(&sql, params![secret.value.value(), secret.id])?;
            }
        }
        Ok(())
    }

    pub(crate) fn take_folder_settings(&self, from: &Unrecorded) -> Result<()> {
        self.connection.run("DELETE FROM settings WHERE owner_id = zeroblob(16)", [])?;
        for (name, value) in &from.folder_settings {
            let sql = "INSERT INTO settings (owner_id, name, value) VALUES (zeroblob(16), ?, ?)";
            self.connection.run(sql, [name, value])?;
        }
        Ok(())
    }

    /// A table that cannot be read, or that no longer fits the records, stays as it is.
    pub(crate) fn take_working_state(&self, from: &FolderRead) -> Result<()> {
        let tx = self.tenant(Uuid::nil());
        for table in WORKING {
            let _: Result<()> = tx.attempt(|| {
                tx.run(&format!("DELETE FROM {table}"), [])?;
                let mut statement = from.connection.prepare(&format!("SELECT * FROM {table}"))?;
                let own = self.connection.prepare(&format!("SELECT * FROM {table}"))?;
                let columns: Vec<&str> = own.column_names().collect();
                for cells in statement.query_map([], |row| copy_cells(&Row::new(row), columns.len()))? {
                    let named = columns.iter().zip(cells?);
                    named.fold(NewRow::of(table), |row, (column, cell)| row.with(column, &cell)).insert(&tx)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Whether a code has been used is no record, so none outlives a restore.
    pub fn void_pairing_codes(&self) -> Result<()> {
        self.connection.run("DELETE FROM sign_ins", []).map(drop)
    }
}
