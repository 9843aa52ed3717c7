//! Starts an attempt on each document or charge as it falls due, a few at a time.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_runtime::{Claim, Result, Tasks};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

/// Each attempt gets this head start, so a quick authority sees documents in order and a slow one holds up nothing.
const HEAD_START: Duration = Duration::from_millis(200);
/// Timers stop while the machine sleeps, and the trusted clock does not.
pub(crate) const LONGEST_REST: Duration = Duration::from_secs(30);
pub(crate) const REST_AFTER_ERROR: Duration = Duration::from_secs(2);

pub(crate) enum Due {
    Now(Claim<Uuid>),
    /// `None` until something changes.
    After(Option<Duration>),
}

/// What is waiting for an outside party.
pub(crate) trait Backlog: Send + Sync + 'static {
    fn next_due(&self) -> Result<Due>;

    /// `answered` is told once the next may start.
    fn attempt(&self, id: Uuid, answered: &Notify) -> impl Future<Output = Result<()>> + Send;

    /// Whether the next need not wait for that.
    fn is_flowing(&self) -> bool {
        false
    }
}

#[derive(new)]
pub(crate) struct Worker<B> {
    tenant_id: Uuid,
    /// How many attempts may be in flight together.
    concurrency: usize,
    tasks: Tasks,
    /// Is told when the backlog has changed.
    woken: Arc<Notify>,
    backlog: Arc<B>,
}

impl<B: Backlog> Worker<B> {
    pub async fn run(self: Arc<Self>) {
        let slots = Arc::new(Semaphore::new(self.concurrency));
        while let Some(Ok(slot)) = self.tasks.unless_stopping(slots.clone().acquire_owned()).await {
            let rest = match self.backlog.next_due() {
                Ok(Due::Now(claim)) => {
                    let answered = Arc::new(Notify::new());
                    self.tasks.spawn(self.clone().run_attempt(slot, claim, answered.clone()));
                    if !self.backlog.is_flowing() {
                        let _ = tokio::time::timeout(HEAD_START, answered.notified()).await;
                    }
                    continue;
                }
                Ok(Due::After(rest)) => rest.map(|rest| rest.min(LONGEST_REST)),
                Err(error) => {
                    tracing::error!(tenant_id = %self.tenant_id, %error, "the queue cannot be read");
                    Some(REST_AFTER_ERROR)
                }
            };
            self.tasks.rest(self.woken.notified(), rest).await;
        }
    }

    async fn run_attempt(self: Arc<Self>, slot: OwnedSemaphorePermit, claim: Claim<Uuid>, answered: Arc<Notify>) {
        let id = *claim.key();
        let tried = self.backlog.attempt(id, &answered).await;
        answered.notify_one();
        drop(slot);
        if let Err(error) = tried {
            tracing::error!(%id, %error, "a queued document or charge could not be tried");
            // The claim lasts through the pause, so that the worker does not take it up again at once.
            self.tasks.pause(REST_AFTER_ERROR).await;
        }
    }
}
