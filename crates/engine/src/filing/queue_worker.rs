//! Hands the driver each queued document as it falls due, oldest first and a few at a time.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_runtime::{Claim, Claims, Clock, Result, Tasks};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

use super::driver::{Driver, Errand};
use crate::{authority::link::AuthorityLink, effect::FiscalStore};

/// Each attempt gets this head start, so a quick authority sees documents in order and a slow one holds up nothing.
const HEAD_START: Duration = Duration::from_millis(200);
/// Timers stop while the machine sleeps, and the trusted clock does not.
pub(super) const LONGEST_REST: Duration = Duration::from_secs(30);
pub(super) const REST_AFTER_ERROR: Duration = Duration::from_secs(2);

enum Due {
    Now(Claim<Uuid>),
    /// `None` until something changes.
    After(Option<Duration>),
}

#[derive(new)]
pub(crate) struct QueueWorker {
    /// How many documents may be in flight together.
    concurrency: usize,
    store: FiscalStore,
    clock: Arc<Clock>,
    tasks: Tasks,
    link: Arc<AuthorityLink>,
    claims: Arc<Claims<Uuid>>,
    driver: Arc<Driver>,
}

impl QueueWorker {
    pub async fn run(self: Arc<Self>) {
        let slots = Arc::new(Semaphore::new(self.concurrency));
        while let Some(Ok(slot)) = self.tasks.unless_stopping(slots.clone().acquire_owned()).await {
            let rest = match self.next_due() {
                Ok(Due::Now(claim)) => {
                    let answered = Arc::new(Notify::new());
                    self.tasks.spawn(self.clone().run_attempt(slot, claim, answered.clone()));
                    let _ = tokio::time::timeout(HEAD_START, answered.notified()).await;
                    continue;
                }
                Ok(Due::After(rest)) => rest,
                Err(error) => {
                    tracing::error!(tenant_id = %self.store.tenant_id(), %error, "the queue cannot be read");
                    Some(REST_AFTER_ERROR)
                }
            };
            self.tasks.rest(self.store.signals().queue.notified(), rest).await;
        }
    }

    fn next_due(&self) -> Result<Due> {
        if !self.link.is_up() {
            return Ok(Due::After(None));
        }
        let now = self.clock.now();
        // Claimed entries are passed over, so reading one more than their number finds a free one if any is due.
        let enough = self.claims.count() as u32 + 1;
        for entry in self.store.read(|db| Ok(db.due_entries(now, enough)?))? {
            if let Some(claim) = self.claims.try_claim(entry.document_id) {
                return Ok(Due::Now(claim));
            }
        }
        let next = self.store.read(|db| Ok(db.next_due(now)?))?;
        Ok(Due::After(next.map(|due| self.clock.time_until(Some(due)).min(LONGEST_REST))))
    }

    async fn run_attempt(self: Arc<Self>, slot: OwnedSemaphorePermit, claim: Claim<Uuid>, answered: Arc<Notify>) {
        let document_id = *claim.key();
        let tried = self.try_document(document_id, Errand::Queue { answered: &answered }).await;
        answered.notify_one();
        drop(slot);
        if let Err(error) = tried {
            tracing::error!(%document_id, %error, "a queued document could not be tried");
            // The claim lasts through the pause, so that the worker does not take the document up again at once.
            self.tasks.pause(REST_AFTER_ERROR).await;
        }
    }

    async fn try_document(&self, document_id: Uuid, errand: Errand<'_>) -> Result<()> {
        let outgoing = self.store.write(|tx| {
            // The entry was read before it was claimed, and may have been settled or put off since.
            let due = tx.open_entry(document_id)?.and_then(|entry| entry.next_retry_at);
            if due.is_none_or(|due| due > tx.now()) {
                return Ok(None);
            }
            self.driver.begin(tx, errand, tx.document(document_id)?)
        })?;
        if let Some(outgoing) = outgoing {
            self.driver.drive(errand, outgoing).await?;
        }
        Ok(())
    }
}
