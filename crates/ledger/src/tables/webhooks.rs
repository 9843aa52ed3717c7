use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    sql::{Columns, Time},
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
