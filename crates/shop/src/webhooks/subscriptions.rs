//! Who is to be told, and of what.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message};
use sello_ledger::{Delivery, Listed, Page, Read, Webhook, WebhookEvent};
use sello_runtime::{Error, Host, Result, Store};
use uuid::Uuid;

use crate::{
    operator::Manager,
    vault::sealing::Vault,
    webhooks::{guard, outbox::Outbox},
};

const ALL_EVENTS: [WebhookEvent; 2] = [WebhookEvent::Completed, WebhookEvent::DeadLetter];

#[derive(Debug)]
pub struct NewWebhook {
    pub url: String,
    /// Every event, if left out.
    pub events: Option<Vec<WebhookEvent>>,
}

/// All of a webhook's address that anyone may see. The rest may hold a token.
pub fn webhook_origin(webhook: &Webhook) -> String {
    url::Url::parse(&webhook.url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Webhooks {
    store: Store,
    host: Arc<dyn Host>,
    vault: Arc<Vault>,
    outbox: Outbox,
}

impl Webhooks {
    pub fn list(&self, _: &Manager) -> Result<Vec<Webhook>> {
        self.store.read(|db| Ok(db.webhooks()?))
    }

    /// Returns the subscription and its secret, which is not shown again.
    pub fn add(&self, new: NewWebhook, by: &Manager) -> Result<(Webhook, String)> {
        let mut events = ALL_EVENTS.to_vec();
        if let Some(chosen) = new.events {
            events.retain(|event| chosen.contains(event));
        }
        if events.is_empty() {
            return Err(Error::invalid("invalid_webhook", message!("webhook-needs-event")));
        }
        let secret = self.host.new_secret("whsec_")?;
        self.vault.prepare()?;
        self.store.write(|tx| {
            let url = guard::checked_url(&new.url, tx.profile()?.environment)?;
            if tx.webhooks()?.len() >= limits::WEBHOOKS_PER_TENANT {
                let message = message!("too-many-webhooks", most = limits::WEBHOOKS_PER_TENANT);
                return Err(Error::conflict("too_many_webhooks", message));
            }
            let sealed_secret = self.vault.seal(tx.tenant_id(), secret.as_bytes())?;
            let webhook = Webhook { id: tx.new_id()?, url: url.into(), events, sealed_secret, created_at: tx.now() };
            tx.save_webhook(&webhook)?;
            tx.audit(by.actor(), AuditEvent::WebhookAdded { origin: webhook_origin(&webhook) })?;
            Ok((webhook, secret))
        })
    }

    pub fn remove(&self, id: Uuid, by: &Manager) -> Result<Webhook> {
        self.store.write(|tx| {
            let webhook = find_webhook(tx, id)?;
            tx.remove_webhook(id)?;
            tx.audit(by.actor(), AuditEvent::WebhookRemoved { origin: webhook_origin(&webhook) })?;
            Ok(webhook)
        })
    }

    /// Newest first.
    pub fn deliveries(&self, id: Uuid, page: Page, _: &Manager) -> Result<Listed<Delivery>> {
        self.store.read_long(|db| Ok(db.deliveries(find_webhook(db, id)?.id, page)?))
    }

    /// Queues a signed test event, which is tried once.
    pub fn test(&self, id: Uuid, _: &Manager) -> Result<Delivery> {
        self.store.write(|tx| self.outbox.post_test(tx, &find_webhook(tx, id)?))
    }
}

fn find_webhook(db: &Read, id: Uuid) -> Result<Webhook> {
    db.webhooks()?.into_iter().find(|webhook| webhook.id == id).ok_or(Error::NotFound(label!("noun-webhook")))
}
