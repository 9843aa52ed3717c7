//! Events, written in the commit that caused them, so that none is lost and none is invented.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use derive_new::new;
use sello_core::language::Language;
use sello_ledger::{Delivery, Entry, EntryStatus, Webhook, WebhookEvent};
use sello_runtime::{Clock, Result, Tx};
use serde::Serialize;
use uuid::Uuid;

use crate::sales::{details::DocumentDetails, document_view::DocumentView};

pub(super) const TEST_EVENT: &str = "webhook.test";

#[derive(Serialize)]
struct EventBody {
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

#[derive(Clone, new)]
pub(crate) struct Outbox {
    clock: Arc<Clock>,
}

impl Outbox {
    /// A receiver is a program, so the event is in English. Only the home publishes, for the whole shop.
    pub fn publish(&self, tx: &Tx, event: WebhookEvent, entry: Entry) -> Result<()> {
        let mut subscribers = tx.webhooks()?;
        subscribers.retain(|webhook| webhook.events.contains(&event));
        if subscribers.is_empty() || !tx.is_home()? {
            return Ok(());
        }
        let document = DocumentDetails::read(tx, tx.document(entry.document_id)?)?;
        let body = EventBody {
            id: tx.new_id()?,
            event: event.into(),
            entry_id: entry.id,
            transaction_id: entry.sale_id,
            account_id: entry.tenant_id,
            status: entry.status,
            attempt: entry.attempt,
            max_attempts: tx.policy()?.settings.max_attempts,
            last_error: entry.last_error.map(|error| error.render(Language::English)),
            timestamp: tx.now(),
            document: DocumentView::of(document, Language::English),
        };
        let json = serde_json::to_string(&body)?;
        for webhook in &subscribers {
            self.post(tx, webhook, body.id, body.event, json.clone())?;
        }
        Ok(())
    }

    pub fn post_test(&self, tx: &Tx, webhook: &Webhook) -> Result<Delivery> {
        let id = tx.new_id()?;
        let body =
            serde_json::json!({ "id": id, "event": TEST_EVENT, "account_id": tx.tenant_id(), "timestamp": tx.now() });
        self.post(tx, webhook, id, TEST_EVENT, body.to_string())
    }

    /// Deliveries run on the system clock, which is the one their receivers compare with.
    fn post(&self, tx: &Tx, webhook: &Webhook, id: Uuid, event: &str, body: String) -> Result<Delivery> {
        let now = self.clock.system();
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
}
