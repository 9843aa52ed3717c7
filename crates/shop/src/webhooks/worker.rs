//! Empties the outbox, one delivery at a time for each receiver, so a dead one delays no other.

use std::{sync::Arc, time::Duration};

use sello_ledger::{Delivery, Webhook};

use super::TEST_EVENT;
use crate::{
    Account, Result,
    account::{Claim, Claimed},
};

const REST_AFTER_ERROR: Duration = Duration::from_secs(2);
const LONGEST_REST: Duration = Duration::from_secs(30);

impl Account {
    pub(crate) async fn deliver_webhooks(self: Arc<Self>) {
        loop {
            let rest = self.dispatch_deliveries().unwrap_or_else(|error| {
                tracing::error!(tenant_id = %self.id, %error, "the outbox cannot be read");
                Some(REST_AFTER_ERROR)
            });
            if !self.rest(&self.wake_webhooks, rest).await {
                break;
            }
        }
    }

    /// Starts what is due, and returns how long until the next is.
    fn dispatch_deliveries(self: &Arc<Self>) -> Result<Option<Duration>> {
        let (webhooks, policy) = self.read(|db| Ok((db.webhooks(self.id)?, db.policy(self.id)?.settings)))?;
        let now = self.services.host.clocks().system;
        let mut waits = Vec::new();
        for webhook in webhooks {
            let Some(due) = self.read(|db| Ok(db.next_delivery(webhook.id)?))?.and_then(|next| next.next_try_at) else {
                continue;
            };
            let wait = (due - now).to_std().unwrap_or_default();
            // A wait beyond the longest backoff means that the clock or the policy has changed.
            if !wait.is_zero() && wait.as_millis() <= policy.retry_max_ms.into() {
                waits.push(wait.min(LONGEST_REST));
            } else if let Some(claim) = self.claim(Claimed::Webhook(webhook.id)) {
                self.spawn(self.clone().run_delivery(claim, webhook, due));
            }
        }
        Ok(waits.into_iter().min())
    }

    async fn run_delivery(self: Arc<Self>, _claim: Claim, webhook: Webhook, due: sello_ledger::Time) {
        if let Some(Err(error)) = self.services.stop.run_until_cancelled(self.deliver(&webhook, due)).await {
            tracing::error!(webhook_id = %webhook.id, %error, "a delivery could not be recorded");
            self.pause(REST_AFTER_ERROR).await;
        }
    }

    async fn deliver(&self, webhook: &Webhook, due: sello_ledger::Time) -> Result<()> {
        // Read again under the claim: the task before this one may have just dealt with it.
        let next = self.read(|db| Ok(db.next_delivery(webhook.id)?))?;
        let Some(delivery) = next.filter(|next| next.next_try_at == Some(due)) else { return Ok(()) };
        let (host, environment) = (&self.services.host, self.tenant()?.environment);
        let answer = match self.services.vault.open(self.id, &webhook.sealed_secret) {
            Some(secret) => {
                self.services
                    .courier
                    .send(&webhook.url, environment, &secret, &delivery, host.clocks().system.timestamp())
                    .await
            }
            None => Err(match self.services.vault.lock_trouble() {
                Some(locked) => locked.message,
                None => "Its secret went with the master key. Remove this webhook and add it again.".into(),
            }),
        };
        let last_error = match &answer {
            Ok(200..300) => None,
            Ok(status) => Some(format!("The receiver answered {status}.")),
            Err(error) => Some(error.clone()),
        };
        self.write(|tx| {
            let now = host.clocks().system;
            let backoff = tx.policy(self.id)?.settings.backoff(delivery.tries, &mut host.jitter()?);
            Ok(tx.save_delivery(&Delivery {
                tries: delivery.tries.saturating_add(1),
                next_try_at: (last_error.is_some() && delivery.event != TEST_EVENT).then(|| now + backoff),
                delivered_at: last_error.is_none().then_some(now),
                last_status: answer.ok(),
                last_error,
                ..delivery
            })?)
        })
    }
}
