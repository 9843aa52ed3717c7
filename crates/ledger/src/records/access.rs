//! Staff, API keys and webhooks. Each has a secret, which its record leaves blank and the writer then fills in.

use rusqlite::params;
use sello_core::sale::Environment;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    record::Record,
    scope::Scope,
    sql::{Ms, Time},
    tables::{
        api_keys::{ApiKey, KeyAccess, api_key},
        staff::{Role, StaffMember},
        webhooks::{Webhook, WebhookEvent},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StaffSaved {
    id: Uuid,
    name: String,
    role: Named<Role>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StaffRemoved {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct KeyAdded {
    id: Uuid,
    environment: Named<Environment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    till_id: Option<Uuid>,
    name: String,
    access: Named<KeyAccess>,
    ends_with: String,
    created_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct KeyRevoked {
    id: Uuid,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WebhookAdded {
    id: Uuid,
    url: String,
    events: Encoded<Vec<WebhookEvent>>,
    created_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WebhookRemoved {
    id: Uuid,
}

impl Record for StaffSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM staff WHERE tenant_id = ? AND id <> ? AND name = ?";
        tx.run(sql, params![tx.tenant_id, self.id, self.name])?;
        let sql = "INSERT INTO staff (id, tenant_id, name, role, pin_hash) VALUES (?1, ?2, ?3, ?4, '')
                   ON CONFLICT (id) DO UPDATE SET name = ?3, role = ?4 WHERE tenant_id = ?2";
        tx.run_on_own_row(sql, params![self.id, tx.tenant_id, self.name, self.role])
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, &self.name)
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.id)
    }
}

impl Record for StaffRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM staff WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, "")
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.id)
    }
}

impl Record for KeyAdded {
    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let row = new_row!("api_keys", self; id, environment, till_id, name, access, ends_with, created_at);
        // The blank must be unique, and an id is too short to be any key's hash.
        vec![row.with("tenant_id", &tenant_id).with("hash", &self.id)]
    }
}

impl Record for KeyRevoked {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE api_keys SET revoked_at = ? WHERE tenant_id = ? AND id = ? AND revoked_at IS NULL";
        tx.run(sql, params![self.at, tx.tenant_id, self.id])
    }
}

impl Record for WebhookAdded {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO webhooks (id, tenant_id, url, events, secret, created_at) VALUES (?, ?, ?, ?, x'', ?)
                   ON CONFLICT (id) DO NOTHING";
        tx.run(sql, params![self.id, tx.tenant_id, self.url, self.events, self.created_at])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for WebhookRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM webhooks WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Write<'_> {
    /// Replaces the member of that name, if there is one.
    pub fn save_staff(&self, member: &StaffMember) -> Result<()> {
        self.record(&StaffSaved { id: member.id, name: member.name.clone(), role: Named(member.role) })?;
        self.run("UPDATE staff SET pin_hash = ? WHERE id = ?", params![member.pin_hash, member.id])
    }

    pub fn remove_staff(&self, id: Uuid) -> Result<()> {
        self.record(&StaffRemoved { id })
    }

    pub fn add_api_key(&self, key: &ApiKey, hash: &[u8]) -> Result<()> {
        self.require_tenant(key.tenant_id)?;
        self.require_each(Owned::Till, key.till_id)?;
        self.record(&KeyAdded {
            id: key.id,
            environment: Named(key.environment),
            till_id: key.till_id,
            name: key.name.clone(),
            access: Named(key.access),
            ends_with: key.ends_with.clone(),
            created_at: Ms(key.created_at),
        })?;
        self.run("UPDATE api_keys SET hash = ? WHERE id = ?", params![hash, key.id])
    }

    pub fn revoke_api_key(&self, id: Uuid, at: Time) -> Result<Option<ApiKey>> {
        self.record(&KeyRevoked { id, at: Ms(at) })?;
        self.find("SELECT * FROM api_keys WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], api_key)
    }

    /// Of a webhook that exists, only the secret changes.
    pub fn save_webhook(&self, webhook: &Webhook) -> Result<()> {
        self.record(&WebhookAdded {
            id: webhook.id,
            url: webhook.url.clone(),
            events: Encoded::new(&webhook.events)?,
            created_at: Ms(webhook.created_at),
        })?;
        let sql = "UPDATE webhooks SET secret = ? WHERE tenant_id = ? AND id = ?";
        self.run_on_own_row(sql, params![webhook.sealed_secret, self.tenant_id, webhook.id])
    }

    /// Its deliveries go with it.
    pub fn remove_webhook(&self, id: Uuid) -> Result<()> {
        self.record(&WebhookRemoved { id })
    }
}
