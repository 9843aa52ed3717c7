//! The settings of a tenant or a till, and the tenant's policy.

use rusqlite::params;
use sello_core::{actor::Actor, policy::Policy};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    fields::Encoded,
    handles::{Owned, Write},
    new_row::{NewRow, new_row},
    record::Record,
    sql::{Ms, Time, first},
};

#[derive(Serialize, Deserialize)]
pub(super) struct SettingSet {
    #[serde(skip_serializing_if = "Option::is_none")]
    till_id: Option<Uuid>,
    name: String,
    value: Encoded<Value>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SettingCleared {
    #[serde(skip_serializing_if = "Option::is_none")]
    till_id: Option<Uuid>,
    name: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PolicySet {
    seq: i64,
    version: u32,
    settings: Encoded<Policy>,
    changed_by: Encoded<Actor>,
    changed_at: Ms,
}

impl Record for SettingSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO settings (owner_id, name, value) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET value = ?3 WHERE value <> ?3";
        tx.run(sql, params![self.till_id.unwrap_or(tx.tenant_id), self.name, self.value])
    }
}

impl Record for SettingCleared {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM settings WHERE owner_id = ? AND name = ?";
        tx.run(sql, params![self.till_id.unwrap_or(tx.tenant_id), self.name])
    }
}

impl Record for PolicySet {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Policies, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("policies", self; seq, version, settings, changed_by, changed_at).with("tenant_id", &tenant_id)]
    }
}

impl Write<'_> {
    pub fn set_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.record(&SettingSet { till_id: None, name: name.into(), value: Encoded::any(value)? })
    }

    pub fn clear_setting(&self, name: &str) -> Result<()> {
        self.record(&SettingCleared { till_id: None, name: name.into() })
    }

    pub fn set_till_setting(&self, till_id: Uuid, name: &str, value: &impl Serialize) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.record(&SettingSet { till_id: Some(till_id), name: name.into(), value: Encoded::any(value)? })
    }

    pub fn clear_till_setting(&self, till_id: Uuid, name: &str) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.record(&SettingCleared { till_id: Some(till_id), name: name.into() })
    }

    pub fn add_policy(&self, settings: &Policy, changed_by: &Actor, at: Time) -> Result<()> {
        self.record(&PolicySet {
            seq: self.next_seq(Chained::Policies)?,
            version: self.one("SELECT count(*) + 1 FROM policies WHERE tenant_id = ?", [self.tenant_id], first)?,
            settings: Encoded::new(settings)?,
            changed_by: Encoded::new(changed_by)?,
            changed_at: Ms(at),
        })
    }
}
