use rusqlite::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{Columns, Json, Ms, Time},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr)]
pub enum WebhookEvent {
    #[serde(rename = "fiscalization.completed")]
    #[strum(serialize = "fiscalization.completed")]
    Completed,
    #[serde(rename = "fiscalization.dead_letter")]
    #[strum(serialize = "fiscalization.dead_letter")]
    DeadLetter,
}

#[derive(Debug, Clone)]
pub struct Webhook {
    pub id: Uuid,
    pub url: String,
    pub events: Vec<WebhookEvent>,
    pub sealed_secret: Vec<u8>,
    pub created_at: Time,
}

impl Read<'_> {
    /// Oldest first.
    pub fn webhooks(&self) -> Result<Vec<Webhook>> {
        self.all("SELECT * FROM webhooks WHERE tenant_id = ? ORDER BY seq", [self.tenant_id], |row| {
            Ok(Webhook {
                id: row.get("id")?,
                url: row.get("url")?,
                events: row.json("events")?,
                sealed_secret: row.get("secret")?,
                created_at: row.time("created_at")?,
            })
        })
    }
}

impl Write<'_> {
    pub fn save_webhook(&self, webhook: &Webhook) -> Result<()> {
        let Webhook { id, url, events, sealed_secret, created_at } = webhook;
        self.run(
            "INSERT INTO webhooks VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET secret = excluded.secret",
            params![id, self.tenant_id, url, Json(events), sealed_secret, Ms(*created_at)],
        )
    }

    /// Its deliveries go with it.
    pub fn remove_webhook(&self, id: Uuid) -> Result<()> {
        self.run("DELETE FROM webhooks WHERE id = ?", [id])
    }
}
