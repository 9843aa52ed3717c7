//! Named values of the folder, a tenant or a till. A tenant's and a till's are records, unless they are working
//! settings: what only this node needs to carry on, such as its clock.

use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{FolderRead, FolderWrite, Owned, Read, Write},
    row::Row,
    sql::{Columns, Json, Mapped, Sql},
};

/// The owner of the folder's settings.
const FOLDER: Uuid = Uuid::nil();
const READ: &str = "SELECT value FROM settings WHERE owner_id = ? AND name = ?";
const READ_WORKING: &str = "SELECT value FROM working_settings WHERE owner_id = ? AND name = ?";
const SET_WORKING: &str = "REPLACE INTO working_settings (owner_id, name, value) VALUES (?, ?, ?)";

fn value<T: DeserializeOwned>(row: &Row) -> Mapped<T> {
    row.json("value")
}

impl FolderRead<'_> {
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.connection.find(READ, params![FOLDER, name], value)
    }
}

impl FolderWrite<'_> {
    pub fn set_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let sql = "REPLACE INTO settings (owner_id, name, value) VALUES (?, ?, ?)";
        self.connection.run(sql, params![FOLDER, name, Json(value)])?;
        Ok(())
    }

    pub fn clear_setting(&self, name: &str) -> Result<()> {
        self.connection.run("DELETE FROM settings WHERE owner_id = ? AND name = ?", params![FOLDER, name])?;
        Ok(())
    }
}

impl Read<'_> {
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.find(READ, params![self.tenant_id, name], value)
    }

    pub fn till_setting<T: DeserializeOwned>(&self, till_id: Uuid, name: &str) -> Result<Option<T>> {
        if self.owns(Owned::Till, till_id)? { self.find(READ, params![till_id, name], value) } else { Ok(None) }
    }

    pub fn working_setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.find(READ_WORKING, params![self.tenant_id, name], value)
    }

    pub fn till_working_setting<T: DeserializeOwned>(&self, till_id: Uuid, name: &str) -> Result<Option<T>> {
        if self.owns(Owned::Till, till_id)? { self.find(READ_WORKING, params![till_id, name], value) } else { Ok(None) }
    }
}

impl Write<'_> {
    pub fn set_working_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.run(SET_WORKING, params![self.tenant_id, name, Json(value)])
    }

    pub fn set_till_working_setting(&self, till_id: Uuid, name: &str, value: &impl Serialize) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.run(SET_WORKING, params![till_id, name, Json(value)])
    }

    pub fn clear_till_working_setting(&self, till_id: Uuid, name: &str) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.run("DELETE FROM working_settings WHERE owner_id = ? AND name = ?", params![till_id, name])
    }
}
