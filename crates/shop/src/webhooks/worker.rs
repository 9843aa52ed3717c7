//! Empties the outbox, one delivery at a time for each receiver, so a dead one delays no other.

use std::{sync::Arc, time::Duration};

use sello_core::{Message, message, sale::Environment};
use sello_engine::Keyring;
use sello_ledger::{Delivery, Time, Webhook};
use sello_runtime::{Claim, Claims, Clock, Result, Store, Tasks};
use uuid::Uuid;

use crate::{
    vault::sealing::Vault,
    webhooks::{courier::Courier, outbox::TEST_EVENT},
};

const REST_AFTER_ERROR: Duration = Duration::from_secs(2);

const LONGEST_REST: Duration = Duration::from_secs(30);

pub(crate) struct WebhookWorker {
    store: Store,
    clock: Arc<Clock>,
    tasks: Tasks,
    vault: Arc<Vault>,
    courier: Arc<Courier>,
    /// The webhooks that are being delivered to.
    claims: Arc<Claims<Uuid>>,
}

impl WebhookWorker {
    pub fn new(store: Store, clock: Arc<Clock>, tasks: Tasks, vault: Arc<Vault>, courier: Arc<Courier>) -> Self {
        let claims = Claims::new(Some(store.signals().webhooks.clone()));
        Self { store, clock, tasks, vault, courier, claims }
    }

    pub async fn run(self: Arc<Self>) {
        loop {
            let rest = self.start_what_is_due().unwrap_or_else(|error| {
                tracing::error!(tenant_id = %self.store.tenant_id(), %error, "the outbox cannot be read");
                Some(REST_AFTER_ERROR)
            });
            if !self.tasks.rest(self.store.signals().webhooks.notified(), rest).await {
                break;
            }
        }
    }

    /// Returns how long until the next delivery is due.
    fn start_what_is_due(self: &Arc<Self>) -> Result<Option<Duration>> {
        let (webhooks, policy) = self.store.read(|db| Ok((db.webhooks()?, db.policy()?.settings)))?;
        let now = self.clock.system();
        let mut waits = Vec::new();
        for webhook in webhooks {
            let Some(due) = self.next_delivery(&webhook)?.and_then(|next| next.next_try_at) else { continue };
            let wait = (due - now).to_std().unwrap_or_default();
            // A wait beyond the longest backoff means that the clock or the policy has changed.
            if !wait.is_zero() && wait.as_millis() <= policy.retry_max_ms.into() {
                waits.push(wait.min(LONGEST_REST));
            } else if let Some(claim) = self.claims.try_claim(webhook.id) {
                self.tasks.spawn(self.clone().run_delivery(claim, webhook, due));
            }
        }
        Ok(waits.into_iter().min())
    }

    fn next_delivery(&self, webhook: &Webhook) -> Result<Option<Delivery>> {
        self.store.read(|db| Ok(db.next_delivery(webhook.id)?))
    }

    async fn run_delivery(self: Arc<Self>, _claim: Claim<Uuid>, webhook: Webhook, due: Time) {
        if let Some(Err(error)) = self.tasks.unless_stopping(self.deliver(&webhook, due)).await {
            tracing::error!(webhook_id = %webhook.id, %error, "a delivery could not be recorded");
            self.tasks.pause(REST_AFTER_ERROR).await;
        }
    }

    async fn deliver(&self, webhook: &Webhook, due: Time) -> Result<()> {
        // Read again under the claim: the task before this one may have just dealt with it.
        let Some(delivery) = self.next_delivery(webhook)?.filter(|next| next.next_try_at == Some(due)) else {
            return Ok(());
        };
        let environment = self.store.read(|db| Ok(db.profile()?.environment))?;
        let answer = self.send(webhook, environment, &delivery).await;
        let last_error = match &answer {
            Ok(200..300) => None,
            Ok(status) => Some(message!("webhook-answered", status = status.to_string())),
            Err(error) => Some(error.clone()),
        };
        if let Some(error) = last_error.as_ref().filter(|_| delivery.tries == 0) {
            tracing::info!(webhook_id = %webhook.id, %error, "a webhook was not delivered");
        }
        self.store.write(|tx| {
            let now = self.clock.system();
            let backoff = tx.policy()?.settings.backoff(delivery.tries, &mut tx.jitter()?);
            let is_tried_again = last_error.is_some() && delivery.event != TEST_EVENT;
            Ok(tx.save_delivery(&Delivery {
                tries: delivery.tries.saturating_add(1),
                next_try_at: is_tried_again.then(|| now + backoff),
                delivered_at: last_error.is_none().then_some(now),
                last_status: answer.ok(),
                last_error,
                ..delivery
            })?)
        })
    }

    /// The receiver's status code, or why there is none.
    async fn send(&self, webhook: &Webhook, environment: Environment, delivery: &Delivery) -> Result<u16, Message> {
        let Some(secret) = self.vault.open(self.store.tenant_id(), &webhook.sealed_secret) else {
            return Err(self.vault.lock_trouble().map_or(message!("webhook-secret-lost"), |locked| locked.message));
        };
        self.courier.send(&webhook.url, environment, &secret, delivery, self.clock.system().timestamp()).await
    }
}
