//! The settings of a tenant or a till, and the tenant's policy.

use rusqlite::params;
use sello_core::{actor::Actor, policy::Policy};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::{
    News, Read,
    chained::{Anchor, Chained},
    error::Result,
    fields::Encoded,
    handles::{Owned, Write},
    new_row::{NewRow, new_row},
    record::Record,
    scope::Author,
    scope::Scope,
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

/// The tenant's settings of which each computer has its own. They were recorded before there were others, and so are
/// known by their names. One that ends in a space stands for all that start so.
const LOCAL_SETTINGS: [&str; 10] = [
    "numbering",
    "installation",
    "objections",
    "surveyed_series",
    "wrong_estimates",
    "inheritance",
    "restore_notice",
    "gaps",
    "lost_refunds",
    "lost_sale ",
];

pub(crate) fn scope_of(till_id: Option<Uuid>, name: &str) -> Scope {
    let is_local = |local: &&str| if local.ends_with(' ') { name.starts_with(local) } else { name == *local };
    match till_id {
        Some(till_id) => Scope::Keeper(till_id),
        None if LOCAL_SETTINGS.iter().any(is_local) => Scope::Local,
        None => Scope::edit(format_args!("setting {name}"), ""),
    }
}

impl Record for SettingSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO settings (owner_id, name, value) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET value = ?3 WHERE value <> ?3";
        tx.run(sql, params![self.till_id.unwrap_or(tx.tenant_id), self.name, self.value])
    }

    fn scope(&self) -> Scope {
        scope_of(self.till_id, &self.name)
    }

    fn arrive(&self, tx: &Write, _: Author) -> Result<()> {
        tx.tell(News::SettingChanged { name: self.name.clone() });
        Ok(())
    }
}

impl Record for SettingCleared {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM settings WHERE owner_id = ? AND name = ?";
        tx.run(sql, params![self.till_id.unwrap_or(tx.tenant_id), self.name])
    }

    fn scope(&self) -> Scope {
        scope_of(self.till_id, &self.name)
    }
}

impl Record for PolicySet {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Policies, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let row = new_row!("policies", self; seq, settings, changed_by, changed_at);
        vec![row.with("tenant_id", &tenant_id).with_initial("version", &self.version)]
    }

    fn scope(&self) -> Scope {
        Scope::edit("policy", "")
    }

    /// Two homes may have given one version.
    fn make_way(&mut self, tx: &Write, _: Author) -> Result<()> {
        self.version = tx.next_policy_version()?;
        Ok(())
    }

    /// Only a second home can have made a version move.
    fn has_stray_parts(&self, db: &Read) -> Result<bool> {
        let stored: u32 = db.one("SELECT version FROM policies WHERE seq = ?", [self.seq], first)?;
        Ok(stored != self.version && db.computers()?.roll().home.is_none())
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(db.tenant_id)
    }
}

impl Write<'_> {
    pub fn set_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.record(&SettingSet { till_id: None, name: name.into(), value: Encoded::any(value)? })
    }

    pub fn clear_setting(&self, name: &str) -> Result<()> {
        self.record(&SettingCleared { till_id: None, name: name.into() })
    }

    /// For a computer that has just joined. A snapshot of an early ledger brings those of the computer that made it.
    pub fn clear_local_settings(&self) -> Result<()> {
        LOCAL_SETTINGS.iter().try_for_each(|name| self.clear_setting(name))
    }

    pub fn set_till_setting(&self, till_id: Uuid, name: &str, value: &impl Serialize) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.record(&SettingSet { till_id: Some(till_id), name: name.into(), value: Encoded::any(value)? })
    }

    pub fn clear_till_setting(&self, till_id: Uuid, name: &str) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.record(&SettingCleared { till_id: Some(till_id), name: name.into() })
    }

    fn next_policy_version(&self) -> Result<u32> {
        self.one("SELECT count(*) + 1 FROM policies WHERE tenant_id = ?", [self.tenant_id], first)
    }

    pub fn add_policy(&self, settings: &Policy, changed_by: &Actor, at: Time) -> Result<()> {
        self.record(&PolicySet {
            seq: self.next_seq(Chained::Policies)?,
            version: self.next_policy_version()?,
            settings: Encoded::new(settings)?,
            changed_by: Encoded::new(changed_by)?,
            changed_at: Ms(at),
        })
    }
}
