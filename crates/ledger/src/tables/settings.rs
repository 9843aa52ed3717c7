use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, Json},
};

impl Read<'_> {
    pub fn setting<T: DeserializeOwned>(&self, owner_id: Uuid, name: &str) -> Result<Option<T>> {
        let sql = "SELECT value FROM settings WHERE owner_id = ? AND name = ?";
        self.find(sql, params![owner_id, name], |row| row.json("value"))
    }
}

impl Write<'_> {
    pub fn set_setting(&self, owner_id: Uuid, name: &str, value: &impl Serialize) -> Result<()> {
        self.run("REPLACE INTO settings VALUES (?, ?, ?)", params![owner_id, name, Json(value)]).map(drop)
    }

    pub fn clear_setting(&self, owner_id: Uuid, name: &str) -> Result<()> {
        self.run("DELETE FROM settings WHERE owner_id = ? AND name = ?", params![owner_id, name]).map(drop)
    }
}
