//! Subscriptions, and their log of deliveries.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::language::Language;
use sello_ledger::WebhookEvent;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Debug, Serialize, ToSchema)]
pub struct Webhook {
    id: Uuid,
    url: String,
    events: Vec<WebhookEvent>,
    created_at: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Delivery {
    /// The `id` in the body, the same on every try.
    id: Uuid,
    webhook_id: Uuid,
    event: String,
    body: String,
    tries: u32,
    next_try_at: Option<DateTime<Utc>>,
    last_status: Option<u16>,
    last_error: Option<String>,
    created_at: DateTime<Utc>,
    delivered_at: Option<DateTime<Utc>>,
}

impl From<sello_ledger::Webhook> for Webhook {
    fn from(webhook: sello_ledger::Webhook) -> Self {
        Self { id: webhook.id, url: webhook.url, events: webhook.events, created_at: webhook.created_at }
    }
}

impl Delivery {
    pub fn of(delivery: sello_ledger::Delivery, language: Language) -> Self {
        Self {
            id: delivery.id,
            webhook_id: delivery.webhook_id,
            event: delivery.event,
            body: delivery.body,
            tries: delivery.tries,
            next_try_at: delivery.next_try_at,
            last_status: delivery.last_status,
            last_error: delivery.last_error.map(|error| error.render(language)),
            created_at: delivery.created_at,
            delivered_at: delivery.delivered_at,
        }
    }
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewWebhook)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    url: String,
    /// Every event, if left out.
    events: Option<Vec<WebhookEvent>>,
}
