//! Hands the driver the queue in order and in paced batches, for a regime that files that way.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{document::Work, exchange::Operation};
use sello_fiscal::{BatchFiling, BatchItem};
use sello_ledger::Entry;
use sello_runtime::{Clock, Result, Tasks};
use uuid::Uuid;

use super::{
    driver::{DOCUMENTS_PER_COMMIT, Driver, Errand},
    exchanges::Exchanges,
    schedule::Ending,
};
use crate::{
    authority::{
        link::{AuthorityLink, LinkState},
        pace::Pace,
    },
    documents::queue,
    driving::{
        settle_times::SettleTimes,
        worker::{LONGEST_REST, REST_AFTER_ERROR},
    },
    effect::FiscalStore,
};

enum Round {
    /// With the entries that it starts from.
    Now(Vec<Entry>),
    /// `None` until something changes.
    After(Option<Duration>),
}

#[derive(Default)]
struct Batch {
    documents: Vec<Uuid>,
    items: Vec<BatchItem>,
    /// Some of its documents were tried already.
    failed_before: bool,
}

#[derive(new)]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub(crate) struct BatchWorker {
    filing: &'static dyn BatchFiling,
    store: FiscalStore,
    clock: Arc<Clock>,
    tasks: Tasks,
    link: Arc<AuthorityLink>,
    exchanges: Arc<Exchanges>,
    settle_times: Arc<SettleTimes>,
    driver: Arc<Driver>,
}

impl BatchWorker {
    pub async fn run(self: Arc<Self>) {
        loop {
            let rest = self.round().await.unwrap_or_else(|error| {
                tracing::error!(tenant_id = %self.store.tenant_id(), %error, "a batch could not be tried");
                Some(REST_AFTER_ERROR)
            });
            let rest = rest.map(|rest| rest.min(LONGEST_REST));
            if !self.tasks.rest(self.store.signals().queue.notified(), rest).await {
                break;
            }
        }
    }

    /// Settles what is in doubt and sends one batch, if it is time. Returns how long to rest.
    async fn round(&self) -> Result<Option<Duration>> {
        let pace = self.store.read(Pace::of)?;
        let entries = match self.next_round(pace)? {
            Round::Now(entries) => entries,
            Round::After(rest) => return Ok(rest),
        };
        let limits = self.filing.limits();
        self.store.write(|tx| Pace::change(tx, |pace| pace.next_batch_at = Some(tx.now() + limits.gap)))?;
        self.settle_doubts(&entries).await?;
        if self.tasks.is_stopping() {
            return Ok(None);
        }
        // A batch that was refused whole is halved until the record that spoils it goes alone.
        let most = if pace.suspects > 0 { pace.suspects.div_ceil(2) } else { limits.most };
        self.send(self.gather(most as usize)?).await?;
        Ok(Some(Duration::ZERO))
    }

    fn next_round(&self, pace: Pace) -> Result<Round> {
        let limits = self.filing.limits();
        let until_forced = self.clock.time_until(pace.next_batch_at.map(|at| at + limits.longest_silence));
        match self.link.state() {
            LinkState::Checking => return Ok(Round::After(None)),
            LinkState::Down(_) | LinkState::CredentialsRefused(_) if !until_forced.is_zero() => {
                return Ok(Round::After(Some(until_forced)));
            }
            _ => {}
        }
        self.store.read(|db| {
            if db.dismissal()?.is_some() {
                return Ok(Round::After(None));
            }
            // Only a full batch of records that have never failed may go before its turn.
            let until_turn = self.clock.time_until(pace.next_batch_at);
            if !until_turn.is_zero() && (pace.suspects > 0 || db.open_count()? < limits.most) {
                return Ok(Round::After(Some(until_turn)));
            }
            let entries = db.entries_to_batch(limits.most)?;
            let Some(first_due) = entries.iter().filter_map(|entry| entry.next_retry_at).min() else {
                return Ok(Round::After(None));
            };
            let is_full = entries.len() as u32 == limits.most && entries.iter().all(|entry| entry.last_error.is_none());
            let until_settled = entries.iter().map(|entry| self.settle_times.time_left(entry.document_id)).max();
            let mut wait = self.clock.time_until(Some(first_due)).max(until_settled.unwrap_or_default());
            if !is_full {
                wait = wait.max(until_turn);
            }
            Ok(match wait {
                Duration::ZERO if self.exchanges.can_build_requests(db)? => Round::Now(entries),
                Duration::ZERO => Round::After(Some(LONGEST_REST)),
                wait => Round::After(Some(wait)),
            })
        })
    }

    /// Asks about each record whose fate is not known, until the link fails.
    async fn settle_doubts(&self, entries: &[Entry]) -> Result<()> {
        for Entry { document_id, .. } in entries {
            if self.tasks.is_stopping() {
                break;
            }
            if self.store.read(|db| Ok(db.document(*document_id)?))?.state.work() != Work::Query {
                continue;
            }
            let query = self.store.write(|tx| self.driver.begin(tx, Errand::Batch, tx.document(*document_id)?))?;
            if let Some(query) = query
                && self.driver.drive(Errand::Batch, query).await? == Ending::LinkDown
            {
                break;
            }
        }
        Ok(())
    }

    /// Takes up the oldest `most` documents that have a record to send.
    fn gather(&self, most: usize) -> Result<Batch> {
        let entries = self.store.read_long(|db| Ok(db.entries_to_batch(self.filing.limits().most)?))?;
        let mut batch = Batch::default();
        for some in entries.chunks(DOCUMENTS_PER_COMMIT) {
            let room = most - batch.items.len();
            if room == 0 {
                break;
            }
            for (entry, item) in self.take(some, room)? {
                batch.failed_before |= entry.last_error.is_some() || entry.attempt > 0;
                batch.documents.push(entry.document_id);
                batch.items.push(item);
            }
        }
        Ok(batch)
    }

    fn take<'e>(&self, entries: &'e [Entry], most: usize) -> Result<Vec<(&'e Entry, BatchItem)>> {
        self.store.write(|tx| {
            let mut taken = Vec::new();
            for entry in entries {
                if taken.len() < most
                    && tx.open_entry(entry.document_id)?.is_some()
                    && let Some(item) = self.exchanges.take_for_batch(tx, tx.document(entry.document_id)?)?
                {
                    queue::take_up(tx, entry.document_id)?;
                    taken.push((entry, item));
                }
            }
            Ok(taken)
        })
    }

    async fn send(&self, batch: Batch) -> Result<()> {
        let Batch { documents, items, failed_before } = batch;
        if items.is_empty() {
            return Ok(());
        }
        let has_filings = items.iter().any(|item| matches!(item, BatchItem::Filing(_)));
        let operation = if has_filings { Operation::Submit } else { Operation::Cancel };
        let call = self.store.read_long(|db| self.exchanges.draft_batch(db, self.filing, items, failed_before))?;
        let outgoing = self.store.write(|tx| {
            Pace::change(tx, |pace| pace.next_batch_at = Some(tx.now() + self.filing.limits().gap))?;
            self.exchanges.begin_batch(tx, documents, operation, call)
        })?;
        self.driver.drive(Errand::Batch, outgoing).await?;
        Ok(())
    }
}
