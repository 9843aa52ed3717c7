//! The retry worker.

use std::{sync::Arc, time::Duration};

use sello_core::document::{State, Work};
use sello_fiscal::LinkSign;
use sello_ledger::{Entry, EntryStatus, Operation, Write};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use uuid::Uuid;

use crate::{
    Account, Link, Result,
    account::{Claim, Claimed},
};

/// Each try gets this head start, so a quick authority sees documents in order and a slow one holds up nothing.
const HEAD_START: Duration = Duration::from_millis(200);
/// Timers stop while the machine sleeps; the trusted clock does not.
pub(super) const LONGEST_REST: Duration = Duration::from_secs(30);
pub(super) const REST_AFTER_ERROR: Duration = Duration::from_secs(2);
/// A query, a resend, one more after a clock correction, and a query about that.
const EXCHANGES_PER_TRY: usize = 4;

enum Next {
    Try(Claim, Uuid),
    Rest(Option<Duration>),
}

/// Why a try ended with the document still unsettled.
pub(super) enum Setback {
    /// Only the settle time is missing.
    TooEarly,
    LinkDown(String),
    Failed(String),
}

impl Account {
    pub(crate) async fn work_queue(self: Arc<Self>) {
        let slots = Arc::new(Semaphore::new(self.regime.rules().concurrency));
        while let Some(Ok(slot)) = self.services.stop.run_until_cancelled(slots.clone().acquire_owned()).await {
            let rest = match self.next_due() {
                Ok(Next::Try(claim, document_id)) => {
                    let (head_start, is_over) = oneshot::channel();
                    self.spawn(self.clone().run_try(slot, claim, document_id, head_start));
                    drop(tokio::time::timeout(HEAD_START, is_over).await);
                    continue;
                }
                Ok(Next::Rest(rest)) => rest,
                Err(error) => {
                    tracing::error!(tenant_id = %self.id, %error, "the queue cannot be read");
                    Some(REST_AFTER_ERROR)
                }
            };
            self.rest(&self.wake_queue, rest).await;
        }
    }

    fn next_due(self: &Arc<Self>) -> Result<Next> {
        if self.link() != Link::Up {
            return Ok(Next::Rest(None));
        }
        let (now, most) = (self.now(), self.claim_count() as u32 + 1);
        for entry in self.read(|db| Ok(db.due_entries(self.id, now, most)?))? {
            if let Some(claim) = self.claim(Claimed::Document(entry.document_id)) {
                return Ok(Next::Try(claim, entry.document_id));
            }
        }
        let next = self.read(|db| Ok(db.next_due(self.id, now)?))?;
        Ok(Next::Rest(next.map(|due| self.time_until(Some(due)).min(LONGEST_REST))))
    }

    async fn run_try(
        self: Arc<Self>,
        slot: OwnedSemaphorePermit,
        _claim: Claim,
        document_id: Uuid,
        head_start: oneshot::Sender<()>,
    ) {
        let mut head_start = Some(head_start);
        let result = match self.pursue(document_id, &mut head_start).await {
            Ok(Some(setback)) => self.persist(|tx| self.reschedule(tx, document_id, &setback)).await,
            other => other.map(drop),
        };
        drop(slot);
        if let Err(error) = result {
            tracing::error!(%document_id, %error, "a queued document could not be tried");
            self.pause(REST_AFTER_ERROR).await;
        }
    }

    /// Takes the document as far as it will go. A clear answer ends its head start, before that is recorded.
    async fn pursue(&self, document_id: Uuid, head_start: &mut Option<oneshot::Sender<()>>) -> Result<Option<Setback>> {
        let mut failure = "The authority's answers did not settle the document.".to_owned();
        let mut has_failed = false;
        for round in 0..EXCHANGES_PER_TRY {
            let outgoing = self.write(|tx| {
                // The entry was read before it was claimed, and may have been settled or put off since.
                let is_due = |entry: &Entry| entry.next_retry_at.is_some_and(|due| round > 0 || due <= self.now());
                let Some(entry) = tx.open_entry(document_id)?.filter(is_due) else { return Ok(None) };
                let document = tx.document(document_id)?;
                if let Some(until) = self.held_until(tx, &document)? {
                    let status = if entry.attempt > 0 { EntryStatus::Failed } else { EntryStatus::Pending };
                    tx.save_entry(&Entry { status, next_retry_at: Some(until), updated_at: self.now(), ..entry })?;
                    return Ok(None);
                }
                tx.save_entry(&Entry { status: EntryStatus::Processing, updated_at: self.now(), ..entry })?;
                self.begin(tx, document)
            })?;
            let Some(outgoing) = outgoing else { return Ok(None) };
            let incoming = self.send(outgoing).await;
            head_start.take_if(|_| incoming.heard.reading.link == LinkSign::Up);
            let state = self.conclude(&incoming, |_, document| Ok(document.state)).await?;
            let reading = incoming.heard.reading;
            if let Some(reason) = reading.failure {
                failure = reason.message;
            }
            if matches!(state.work(), Work::Nothing | Work::Person(_)) {
                return Ok(None);
            }
            // Only a probe can tell a document that fails from a link that is down.
            if reading.link != LinkSign::Up && !self.probe().await {
                return Ok(Some(Setback::LinkDown(failure)));
            }
            let is_unknown = matches!(state, State::Unknown { .. });
            match (incoming.operation, reading.link) {
                // It may well be stamped, so one query comes before the try is given up.
                (Operation::Submit, LinkSign::Unclear) if is_unknown => has_failed = true,
                (Operation::Query, LinkSign::Up) if is_unknown && !has_failed => return Ok(Some(Setback::TooEarly)),
                (Operation::Query, _) if has_failed || state.work() == Work::Query => break,
                (_, LinkSign::Up) => {}
                _ => break,
            }
        }
        // While submissions hang, the fault is no more this document's than in an outage.
        Ok(Some(if self.hangs.lock().is_stalled() { Setback::LinkDown(failure) } else { Setback::Failed(failure) }))
    }

    pub(super) fn reschedule(&self, tx: &Write, document_id: Uuid, setback: &Setback) -> Result<()> {
        let entry = tx.open_entry(document_id)?.filter(|entry| entry.status == EntryStatus::Processing);
        let Some(mut entry) = entry else { return Ok(()) };
        let policy = tx.policy(self.id)?.settings;
        let mut jitter = self.services.host.jitter()?;
        let wait = match setback {
            Setback::TooEarly => self.time_to_settle(document_id) + Duration::from_millis(1),
            Setback::LinkDown(error) => {
                entry.last_error = Some(error.clone());
                policy.backoff(entry.attempt, &mut jitter)
            }
            Setback::Failed(error) => {
                let may_die = self.regime.rules().may_give_up && !self.is_withdrawn(tx, &tx.document(document_id)?)?;
                if may_die && entry.attempt + 1 >= policy.max_attempts {
                    return self.bury(tx, entry, error.clone());
                }
                tx.count_retry(document_id)?;
                (entry.attempt, entry.last_error) = (entry.attempt + 1, Some(error.clone()));
                policy.backoff(entry.attempt, &mut jitter)
            }
        };
        let has_failed = entry.attempt > 0 && !matches!(setback, Setback::LinkDown(_));
        let status = if has_failed { EntryStatus::Failed } else { EntryStatus::Pending };
        Ok(tx.save_entry(&Entry { status, next_retry_at: Some(self.now() + wait), updated_at: self.now(), ..entry })?)
    }
}
