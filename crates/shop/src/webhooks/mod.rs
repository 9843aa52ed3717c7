//! Subscriptions, and the outbox that events are written to.

mod courier;
mod guard;
mod worker;

use chrono::{DateTime, Utc};
pub(crate) use courier::Courier;
use sello_core::limits;
use sello_ledger::{Delivery, Entry, EntryStatus, Listed, Page, Read, Webhook, WebhookEvent, Write};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Account, DocumentView, Error, Result};

const TEST_EVENT: &str = "webhook.test";

#[derive(Debug, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    pub url: String,
    /// Every event, if left out.
    pub events: Option<Vec<WebhookEvent>>,
}

#[derive(Serialize)]
struct Body {
    id: Uuid,
    event: &'static str,
    entry_id: Uuid,
    transaction_id: Uuid,
    account_id: Uuid,
    status: EntryStatus,
    attempt: u32,
    max_attempts: u32,
    last_error: Option<String>,
    timestamp: DateTime<Utc>,
    document: DocumentView,
}

/// The rest of an address may hold a token.
pub(crate) fn origin(webhook: &Webhook) -> String {
    url::Url::parse(&webhook.url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

impl Account {
    /// Returns the subscription and its secret, which is not shown again.
    pub fn add_webhook(&self, new: NewWebhook, by: &str) -> Result<(Webhook, String)> {
        let events = new.events.unwrap_or_else(|| vec![WebhookEvent::Completed, WebhookEvent::DeadLetter]);
        let events: Vec<_> =
            [WebhookEvent::Completed, WebhookEvent::DeadLetter].into_iter().filter(|e| events.contains(e)).collect();
        if events.is_empty() {
            return Err(Error::invalid("invalid_webhook", "Choose at least one event."));
        }
        let secret = self.services.host.new_secret("whsec_")?;
        self.services.vault.prepare()?;
        self.write(|tx| {
            let url = guard::checked_url(&new.url, tx.tenant(self.id)?.environment)?;
            if tx.webhooks(self.id)?.len() >= limits::WEBHOOKS_PER_TENANT {
                let message = format!("A shop has at most {} webhooks.", limits::WEBHOOKS_PER_TENANT);
                return Err(Error::conflict("too_many_webhooks", message));
            }
            let sealed_secret = self.services.vault.seal(self.id, secret.as_bytes())?;
            let webhook =
                Webhook { id: self.new_id()?, url: url.into(), events, sealed_secret, created_at: self.now() };
            tx.save_webhook(self.id, &webhook)?;
            self.audit(tx, by, "webhook_added", &origin(&webhook))?;
            Ok((webhook, secret))
        })
    }

    pub fn remove_webhook(&self, id: Uuid, by: &str) -> Result<Webhook> {
        self.write(|tx| {
            let webhook = self.webhook(tx, id)?;
            tx.remove_webhook(id)?;
            self.audit(tx, by, "webhook_removed", &origin(&webhook)).map(|()| webhook)
        })
    }

    pub fn deliveries(&self, webhook_id: Uuid, page: Page) -> Result<Listed<Delivery>> {
        self.read_long(|db| Ok(db.deliveries(self.webhook(db, webhook_id)?.id, page)?))
    }

    /// Queues a signed test event, which is tried once.
    pub fn test_webhook(&self, webhook_id: Uuid) -> Result<Delivery> {
        let id = self.new_id()?;
        let body = serde_json::json!({ "id": id, "event": TEST_EVENT, "account_id": self.id, "timestamp": self.now() });
        self.write(|tx| self.post(tx, &self.webhook(tx, webhook_id)?, id, TEST_EVENT, body.to_string()))
    }

    /// Runs in the commit that changed the entry, so an event is never lost and never invented.
    pub(crate) fn publish(&self, tx: &Write, event: WebhookEvent, entry: Entry) -> Result<()> {
        let mut subscribers = tx.webhooks(self.id)?;
        subscribers.retain(|webhook| webhook.events.contains(&event));
        if subscribers.is_empty() {
            return Ok(());
        }
        let body = Body {
            id: self.new_id()?,
            event: event.into(),
            entry_id: entry.id,
            transaction_id: entry.sale_id,
            account_id: self.id,
            status: entry.status,
            attempt: entry.attempt,
            max_attempts: tx.policy(self.id)?.settings.max_attempts,
            last_error: entry.last_error,
            timestamp: self.now(),
            document: DocumentView::of(tx, &tx.document(entry.document_id)?)?,
        };
        let json = serde_json::to_string(&body)?;
        subscribers.iter().try_for_each(|webhook| self.post(tx, webhook, body.id, body.event, json.clone()).map(drop))
    }

    /// Deliveries run on the system clock, which is the one their receivers compare with.
    fn post(&self, tx: &Write, webhook: &Webhook, id: Uuid, event: &str, body: String) -> Result<Delivery> {
        let now = self.services.host.clocks().system;
        let delivery = Delivery {
            id,
            webhook_id: webhook.id,
            event: event.to_owned(),
            body,
            tries: 0,
            next_try_at: Some(now),
            last_status: None,
            last_error: None,
            created_at: now,
            delivered_at: None,
        };
        tx.save_delivery(&delivery)?;
        Ok(delivery)
    }

    fn webhook(&self, db: &Read, id: Uuid) -> Result<Webhook> {
        db.webhooks(self.id)?.into_iter().find(|webhook| webhook.id == id).ok_or(Error::NotFound("webhook"))
    }
}
