//! Carries out what the schedule decides for a document: send, commit the reply, and go on until the attempt ends.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{
    Message,
    document::{Document, Work},
    exchange::Operation,
    message,
};
use sello_fiscal::{Access, InvoiceHost, LinkSign};
use sello_ledger::{Entry, EntryStatus, Urgency};
use sello_runtime::Result;
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    exchanges::{Exchanges, Incoming, Outgoing},
    invoice_routing::InvoiceRouting,
    schedule::{Ending, Lane, Latest, Progress, Step, next_step},
};
use crate::{
    authority::{
        invoice_route::Route,
        link::{AuthorityLink, LinkState},
        pace::Pace,
        probe::Prober,
        scout::Scout,
    },
    documents::queue::{self, Queue},
    driving::{
        attempt::{self, Attempt, Next},
        settle_times::SettleTimes,
    },
    effect::{FiscalStore, FiscalTx, Isolated},
    objections::Objections,
    outcomes::decider::{OpenSale, Outcomes},
};

/// A full batch is a thousand, and a sale must not wait for the ledger while they are all written.
pub(crate) const DOCUMENTS_PER_COMMIT: usize = 25;

/// A [`Lane`], with what its attempts need to end.
#[derive(Clone, Copy)]
pub(crate) enum Errand<'a> {
    /// The attempt ends in the sale's outcome.
    Counter(&'a OpenSale),
    /// `answered` is told of each clear answer, before that is recorded.
    Queue {
        answered: &'a Notify,
    },
    Batch,
}

/// One attempt on one document, or on one batch.
struct Filing<'a> {
    driver: &'a Driver,
    errand: Errand<'a>,
    progress: Progress,
    /// Why its latest exchange that came to nothing did.
    failure: Option<Message>,
}

/// Where a document is after its step.
enum Position {
    Sending(Box<Outgoing>),
    AwaitsProbe(Uuid),
    Ended(Ending),
}

#[derive(new)]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub(crate) struct Driver {
    store: FiscalStore,
    link: Arc<AuthorityLink>,
    prober: Arc<Prober>,
    scout: Arc<Scout>,
    invoice_routing: InvoiceRouting,
    exchanges: Arc<Exchanges>,
    settle_times: Arc<SettleTimes>,
    queue: Arc<Queue>,
    outcomes: Arc<Outcomes>,
}

impl Errand<'_> {
    pub fn urgency(self) -> Urgency {
        if matches!(self, Self::Counter(_)) { Urgency::Now } else { Urgency::Background }
    }

    fn lane(self) -> Lane {
        match self {
            Self::Counter(_) => Lane::Counter,
            Self::Queue { .. } => Lane::Queue,
            Self::Batch => Lane::Batch,
        }
    }
}

impl Attempt for Filing<'_> {
    type Request = Outgoing;
    type Reply = Incoming;
    type Ending = Ending;

    async fn send(&mut self, outgoing: Outgoing) -> Incoming {
        let incoming = self.driver.exchanges.send(outgoing).await;
        self.driver.note_answer(self, &incoming);
        incoming
    }

    async fn commit(&mut self, incoming: Incoming) -> Result<Next<Outgoing, Ending>> {
        let mut positions = self.driver.commit_reply(self, &incoming).await?;
        if positions.iter().any(|document| matches!(document, Position::AwaitsProbe(_))) {
            positions = self.driver.probe_and_schedule(self, &incoming, positions).await?;
        }
        Ok(match positions.pop() {
            Some(Position::Sending(next)) => Next::Send(*next),
            Some(Position::Ended(ending)) => Next::End(ending),
            Some(Position::AwaitsProbe(_)) | None => Next::End(Ending::Failed),
        })
    }
}

impl Driver {
    /// Records the document's next request, if the errand allows one now.
    pub fn begin(&self, tx: &FiscalTx, errand: Errand, document: Document) -> Result<Option<Outgoing>> {
        match errand {
            Errand::Counter(_) => {}
            Errand::Queue { .. } => {
                let entry = tx.open_entry(document.id)?.filter(|entry| entry.status != EntryStatus::Dead);
                let Some(entry) = entry else { return Ok(None) };
                if let Some(until) = self.exchanges.held_until(tx, &document)? {
                    queue::put_off(tx, entry, until)?;
                    return Ok(None);
                }
                queue::take_up(tx, document.id)?;
            }
            Errand::Batch => {
                let objections = Objections::of(tx)?;
                if document.state.work() != Work::Query || objections.suspended.is_some() {
                    return Ok(None);
                }
                if objections.may_not_query {
                    self.exchanges.settle_without_asking(tx, document)?;
                    return Ok(None);
                }
            }
        }
        if !self.invoice_routing.make_ready(tx, &document)? {
            return Ok(None);
        }
        self.exchanges.begin(tx, document)
    }

    /// Sends the request, and whatever the schedule then calls for. Returns how the attempt ended, for a batch's last document.
    pub async fn drive(&self, errand: Errand<'_>, outgoing: Outgoing) -> Result<Ending> {
        let filing = Filing { driver: self, errand, progress: Progress::new(errand.lane()), failure: None };
        attempt::drive(filing, outgoing).await
    }

    fn note_answer(&self, attempt: &mut Filing, incoming: &Incoming) {
        let reading = &incoming.result.reading;
        attempt.progress.count(incoming.request.operation, reading.link);
        if let Some(failure) = &reading.failure {
            attempt.failure = Some(failure.message.clone());
        }
        match (attempt.errand, reading.link, &reading.failure) {
            (Errand::Queue { answered }, LinkSign::Up, _) => answered.notify_one(),
            // A cashier cannot wait for a probe, so the scout or the watcher makes it.
            (Errand::Counter(_), LinkSign::Unclear, _) if incoming.result.host.is_some() => {
                self.link.invoice_route().ask_for_look();
            }
            (Errand::Counter(_), LinkSign::Unclear, Some(failure)) => {
                // With no probe allowed, two silences in a row must do, or each sale would burn a number.
                let is_probe_barred = self.link.probe_allowed_at().is_ok_and(|at| at.is_some());
                if incoming.request.operation == Operation::Query && is_probe_barred {
                    self.link.assume(LinkState::Down(failure.message.clone()));
                }
                self.link.ask_for_probe();
            }
            _ => {}
        }
    }

    /// Commits the reply, what it does to each document, and each one's next step. A part that fails undoes none before
    /// it, and no other document's: what an authority said is never rolled back with later work.
    async fn commit_reply(&self, attempt: &Filing<'_>, incoming: &Incoming) -> Result<Vec<Position>> {
        let mut positions = Vec::new();
        for (place, documents) in incoming.request.documents.chunks(DOCUMENTS_PER_COMMIT).enumerate() {
            let commit = self.store.persist(attempt.errand.urgency(), |tx| {
                if place == 0 {
                    self.exchanges.record_reply(tx, incoming)?;
                }
                documents.iter().map(|id| self.apply_reply(tx, attempt, incoming, *id)).collect::<Result<Vec<_>>>()
            });
            positions.extend(commit.await?);
        }
        positions.into_iter().collect()
    }

    /// Takes the reply in for one of its documents, and schedules that one's next step.
    fn apply_reply(
        &self,
        tx: &FiscalTx,
        attempt: &Filing,
        incoming: &Incoming,
        document_id: Uuid,
    ) -> Result<Isolated<Position>> {
        let applied = match tx.in_savepoint(|tx| self.exchanges.take_in(tx, incoming, document_id))? {
            Ok(document) => tx.in_savepoint(|tx| self.schedule_next(tx, attempt, incoming, document, None))?,
            Err(error) => Err(error),
        };
        match (applied, attempt.errand) {
            (Ok(position), _) => Ok(Ok(position)),
            (Err(error), Errand::Counter(_)) => Ok(Err(error)),
            // Its entry must not stay in hand: it is tried again later, and in the end a person gets it.
            (Err(error), errand) => {
                tracing::error!(%document_id, %error, "a verdict could not be applied");
                let ended = tx.in_savepoint(|tx| self.end(tx, errand, document_id, Ending::Failed, error.message()))?;
                Ok(ended.map(|()| Position::Ended(Ending::Failed)))
            }
        }
    }

    async fn probe_and_schedule(
        &self,
        attempt: &Filing<'_>,
        incoming: &Incoming,
        before: Vec<Position>,
    ) -> Result<Vec<Position>> {
        let cannot_move = incoming.request.operation != Operation::Submit;
        let probe = Some(match incoming.result.host {
            // No probe speaks for the standby once it takes nothing new.
            Some(InvoiceHost::Standby) if cannot_move => incoming.result.reading.link != LinkSign::Down,
            Some(_) => matches!(self.scout.look().await, Route::Open(_)),
            None => self.prober.probe().await,
        });
        let waiting = before.iter().filter_map(|it| if let Position::AwaitsProbe(id) = it { Some(*id) } else { None });
        let waiting: Vec<Uuid> = waiting.collect();
        let mut positions = Vec::new();
        for documents in waiting.chunks(DOCUMENTS_PER_COMMIT) {
            let commit = self.store.persist(attempt.errand.urgency(), |tx| {
                let schedule = |id: &Uuid| self.schedule_next(tx, attempt, incoming, tx.document(*id)?, probe);
                documents.iter().map(schedule).collect::<Result<Vec<_>>>()
            });
            positions.extend(commit.await?);
        }
        Ok(positions)
    }

    /// Asks the schedule, and does the part of its answer that belongs in the ledger.
    fn schedule_next(
        &self,
        tx: &FiscalTx,
        attempt: &Filing,
        incoming: &Incoming,
        document: Document,
        probe: Option<bool>,
    ) -> Result<Position> {
        let reading = &incoming.result.reading;
        let is_goods_invoice = incoming.result.host.is_some();
        let pace = Pace::of(tx)?;
        let latest = Latest {
            operation: incoming.request.operation,
            link: reading.link,
            has_failed: reading.failure.is_some() && reading.access != Some(Access::MayNotQuery),
            state: &document.state,
            is_silenced: if is_goods_invoice {
                pace.are_invoices_silenced(tx.now())
            } else {
                pace.is_silenced(tx.now())
            },
            is_stalled: !is_goods_invoice && self.link.is_stalled(),
            has_other_host: is_goods_invoice,
            probe,
        };
        let ending = match next_step(attempt.progress, latest) {
            Step::Probe => return Ok(Position::AwaitsProbe(document.id)),
            Step::Send => match self.begin(tx, attempt.errand, document.clone())? {
                Some(outgoing) => return Ok(Position::Sending(Box::new(outgoing))),
                None => Ending::Done,
            },
            Step::End(ending) => ending,
        };
        let own_failure = incoming.verdict(document.id).1.map(|failure| failure.message);
        let failure = own_failure.or(attempt.failure.clone()).or(document.error.map(|error| error.message));
        self.end(tx, attempt.errand, document.id, ending, failure.unwrap_or(message!("answers-unsettling")))?;
        Ok(Position::Ended(ending))
    }

    fn end(&self, tx: &FiscalTx, errand: Errand, document_id: Uuid, ending: Ending, failure: Message) -> Result<()> {
        if let Errand::Counter(open_sale) = errand {
            return self.outcomes.decide(tx, open_sale, open_sale.fruitless_wait());
        }
        // A query ahead of a batch leaves the entry alone, unless it fails.
        if matches!(errand, Errand::Batch) && ending == Ending::Failed {
            queue::take_up(tx, document_id)?;
        }
        let is_being_tried = |entry: &Entry| entry.status == EntryStatus::Processing;
        let Some(entry) = tx.open_entry(document_id)?.filter(is_being_tried) else { return Ok(()) };
        match ending {
            Ending::Done | Ending::ReadyForBatch => Ok(()),
            Ending::TooEarly => {
                let wait = self.settle_times.time_left(document_id) + Duration::from_millis(1);
                queue::put_off(tx, entry, tx.now() + wait)
            }
            Ending::LinkDown => queue::await_link(tx, entry, failure),
            Ending::Failed => self.queue.count_failure(tx, entry, failure),
        }
    }
}
