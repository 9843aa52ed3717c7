//! The queue worker of a regime whose records go in order, in paced batches.

use std::{sync::Arc, time::Duration};

use sello_core::document::{Event, State, Work};
use sello_fiscal::{Access, Batching, Call, Fault, LinkSign, Reading, Record};
use sello_ledger::{Document, Entry, EntryStatus, Operation, Write};
use uuid::Uuid;

use super::{
    exchange::{Heard, attempt, evidence},
    objections::Objections,
    queue::{LONGEST_REST, REST_AFTER_ERROR, Setback},
};
use crate::{Account, Link, Result};

/// A regime may have to ask twice before it can say "not found".
const QUERIES_PER_ROUND: usize = 2;
/// A full batch is a thousand, and a sale must not wait for the ledger while they are all written.
const RECORDS_PER_COMMIT: usize = 25;

impl Account {
    pub(crate) async fn work_batches(self: Arc<Self>, batching: Batching) {
        loop {
            let rest = self.batch_round(batching).await.unwrap_or_else(|error| {
                tracing::error!(tenant_id = %self.id, %error, "a batch could not be tried");
                Some(REST_AFTER_ERROR)
            });
            if !self.rest(&self.wake_queue, rest.map(|rest| rest.min(LONGEST_REST))).await {
                break;
            }
        }
    }

    /// Settles what is in doubt and sends one batch, if it is time. Returns how long to rest.
    async fn batch_round(&self, batching: Batching) -> Result<Option<Duration>> {
        let (next_batch_at, suspects) = {
            let pace = self.pace.lock();
            (pace.next_batch_at, pace.suspects)
        };
        let too_soon = self.time_until(next_batch_at);
        match self.link() {
            Link::Up => {}
            Link::Checking => return Ok(None),
            _ => match self.time_until(next_batch_at.map(|at| at + batching.longest_silence)) {
                Duration::ZERO => {}
                wait => return Ok(Some(wait)),
            },
        }
        if !too_soon.is_zero() && (suspects > 0 || self.read(|db| Ok(db.open_count(self.id)?))? < batching.most) {
            return Ok(Some(too_soon));
        }
        let (entries, taxpayer) =
            self.read(|db| Ok((db.entries_to_batch(self.id, batching.most)?, self.taxpayer(db)?)))?;
        let Some(first_due) = entries.iter().filter_map(|entry| entry.next_retry_at).min() else { return Ok(None) };
        let unsettled = entries.iter().map(|entry| self.time_to_settle(entry.document_id)).max().unwrap_or_default();
        let is_full = entries.len() as u32 == batching.most && entries.iter().all(|entry| entry.last_error.is_none());
        let wait = self.time_until(Some(first_due)).max(unsettled).max(if is_full { Duration::ZERO } else { too_soon });
        if !wait.is_zero() || self.regime.request(&Call::Probe, &taxpayer, self.now()).is_err() {
            return Ok(Some(if wait.is_zero() { LONGEST_REST } else { wait }));
        }

        self.write(|tx| self.change_pace(tx, |pace| pace.next_batch_at = Some(self.now() + batching.gap)))?;
        for entry in &entries {
            if self.services.stop.is_cancelled() || !self.settle_doubt(entry.document_id).await? {
                break;
            }
        }
        if self.services.stop.is_cancelled() {
            return Ok(None);
        }
        self.send_batch(batching, if suspects > 0 { suspects.div_ceil(2) } else { batching.most }).await?;
        Ok(Some(Duration::ZERO))
    }

    /// Asks about a record whose fate is not known. Returns false if the link is down.
    async fn settle_doubt(&self, document_id: Uuid) -> Result<bool> {
        let mut failure = "The authority's answers did not settle the document.".to_owned();
        for round in 0..=QUERIES_PER_ROUND {
            let (document, objections) =
                self.read(|db| Ok((db.document(document_id)?, Objections::of(db, self.id)?)))?;
            if document.state.work() != Work::Query || objections.suspended.is_some() {
                return Ok(true);
            }
            if objections.may_not_query {
                return self.write(|tx| self.settle_without_asking(tx, document_id)).map(|()| true);
            }
            if round == QUERIES_PER_ROUND {
                break;
            }
            let Some(outgoing) = self.write(|tx| self.begin(tx, tx.document(document_id)?))? else { return Ok(true) };
            let incoming = self.send(outgoing).await;
            self.conclude(&incoming, |_, _| Ok(())).await?;
            let reading = incoming.heard.reading;
            if let Some(reason) = reading.failure.filter(|_| reading.access != Some(Access::MayNotQuery)) {
                if !self.probe().await {
                    return Ok(false);
                }
                failure = reason.message;
                break;
            }
        }
        let setback = Setback::Failed(failure);
        self.persist(|tx| self.take_up(tx, document_id).and_then(|()| self.reschedule(tx, document_id, &setback)))
            .await
            .map(|()| true)
    }

    /// An authority that takes batches refuses a record that it holds, so with no right to query, the record is sent
    /// again. One that it has already called a duplicate goes to a person.
    fn settle_without_asking(&self, tx: &Write, document_id: Uuid) -> Result<()> {
        let document = self.apply(tx, tx.document(document_id)?, Event::Unanswered, None)?;
        let event = match document.error.clone() {
            Some(reason) if self.regime.diagnose(&reason, &[]).fault == Fault::NumberInUse => Event::Refused(reason),
            _ => Event::NotFound { settled: true },
        };
        self.apply(tx, document, event, None).map(drop)
    }

    fn take_up(&self, tx: &Write, document_id: Uuid) -> Result<()> {
        let Some(entry) = tx.open_entry(document_id)?.filter(|entry| entry.status != EntryStatus::Dead) else {
            return Ok(());
        };
        Ok(tx.save_entry(&Entry { status: EntryStatus::Processing, updated_at: self.now(), ..entry })?)
    }

    async fn send_batch(&self, batching: Batching, most: u32) -> Result<()> {
        let entries = self.read_long(|db| Ok(db.entries_to_batch(self.id, batching.most)?))?;
        let (mut records, mut failed_before) = (Vec::new(), false);
        for some in entries.chunks(RECORDS_PER_COMMIT) {
            if records.len() as u32 == most {
                break;
            }
            self.write(|tx| {
                for entry in some {
                    if (records.len() as u32) < most
                        && let Some(record) = self.take_record(tx, entry.document_id)?
                    {
                        failed_before |= entry.last_error.is_some() || entry.attempt > 0;
                        records.push(record);
                    }
                }
                Ok(())
            })?;
        }
        let ids: Vec<Uuid> = records.iter().map(|record| record.document_id).collect();
        if ids.is_empty() {
            return Ok(());
        }
        let (taxpayer, objections) = self.read(|db| Ok((self.taxpayer(db)?, Objections::of(db, self.id)?)))?;
        let call = Call::Batch { records, failed_before, may_query: !objections.may_not_query };
        let now = self.now();
        let request = self.regime.request(&call, &taxpayer, now)?;
        let filed_as = self.write(|tx| {
            self.change_pace(tx, |pace| pace.next_batch_at = Some(now + batching.gap))?;
            Ok(tx.add_request(self.id, &ids, &evidence(&call, &request, now))?)
        })?;
        let heard = self.transmit(&call, request).await;
        self.conclude_batch(filed_as, &ids, &heard).await?;
        let is_up =
            heard.reading.link == LinkSign::Up || (heard.reading.link == LinkSign::Unclear && self.probe().await);
        for some in ids.chunks(RECORDS_PER_COMMIT) {
            self.persist(|tx| some.iter().try_for_each(|id| self.put_back(tx, *id, is_up))).await?;
        }
        Ok(())
    }

    /// Marks the document as on its way, if it has a record to send. After a crash it is then queried first.
    fn take_record(&self, tx: &Write, document_id: Uuid) -> Result<Option<Record>> {
        let document = tx.document(document_id)?;
        let clearance = match document.state.work() {
            _ if tx.open_entry(document_id)?.is_none() => return Ok(None),
            Work::Submit(clearance) => Some(clearance),
            Work::Cancel | Work::Void => None,
            Work::Query | Work::Person(_) | Work::Nothing => return Ok(None),
        };
        let content = match clearance {
            Some(_) => tx.latest_revision(document_id)?.content,
            None => tx.revisions(document_id)?.pop().map(|newest| newest.content).unwrap_or_default(),
        };
        let submitted_at = if clearance.is_some() { Some(self.now()) } else { document.submitted_at };
        let is_doubted = document.state == State::NotSubmitted { doubted: true };
        self.take_up(tx, document_id)?;
        self.apply(tx, Document { submitted_at, ..document }, Event::Sending, None)?;
        Ok(Some(Record { document_id, content, clearance, is_doubted }))
    }

    /// Schedules the next try of a record that the batch left unsettled.
    fn put_back(&self, tx: &Write, document_id: Uuid, is_link_up: bool) -> Result<()> {
        let error = tx.document(document_id)?.error;
        let error = error.map_or("The authority's answers did not settle the document.".into(), |it| it.message);
        self.reschedule(tx, document_id, &if is_link_up { Setback::Failed(error) } else { Setback::LinkDown(error) })
    }

    /// A refusal of the whole message judges no record, so it is halved until the bad one goes alone.
    async fn conclude_batch(&self, filed_as: i64, ids: &[Uuid], heard: &Heard) -> Result<()> {
        let (reading, size) = (&heard.reading, ids.len() as u32);
        let common = match &reading.event {
            Event::Refused(reason) if size > 1 => (Event::NotTaken, Some(reason.clone())),
            event => (event.clone(), reading.failure.clone()),
        };
        for (place, some) in ids.chunks(RECORDS_PER_COMMIT).enumerate() {
            self.persist(|tx| {
                if place == 0 {
                    self.file_reply(tx, filed_as, heard)?;
                    self.narrow_suspects(tx, reading, size)?;
                }
                for id in some {
                    let (event, failure) = reading.verdicts.get(id).unwrap_or(&common).clone();
                    self.note_silence(Operation::Submit, *id, &event);
                    // It then stays as it is, and is queried. The reply and the other verdicts are kept.
                    if let Err(error) = attempt(tx, || self.apply(tx, tx.document(*id)?, event, failure))? {
                        tracing::error!(document_id = %id, %error, "a verdict could not be recorded");
                    }
                }
                Ok(())
            })
            .await?;
        }
        Ok(())
    }

    fn narrow_suspects(&self, tx: &Write, reading: &Reading, size: u32) -> Result<()> {
        self.change_pace(tx, |pace| {
            pace.suspects = match reading.event {
                Event::Refused(_) if size > 1 => size,
                Event::Refused(_) => 0,
                _ if reading.verdicts.is_empty() => pace.suspects,
                _ => pace.suspects.saturating_sub(size),
            }
        })
    }
}
