//! One exchange with an authority in three steps: commit the request, send it, commit the reply.

use std::time::Duration;

use chrono::{Datelike, TimeDelta, Timelike};
use sello_core::document::{Event, Reason, State, Work};
use sello_fiscal::{Answer, Call, LinkSign, Reading, Request, Subject, Taxpayer, Validity};
use sello_ledger::{Document, Form, Operation, Read, Received, Sent, Time, Write};
use uuid::Uuid;

use super::objections::Objections;
use crate::{Account, Error, Result};

/// How often a document may draw one code that its regime does not know before that counts as a refusal.
const UNLISTED_CODE_TIMES: u32 = 3;

/// A request that is in the ledger. Sending uses it up.
pub(crate) struct Outgoing {
    document_id: Uuid,
    filed_as: i64,
    call: Call,
    request: Request,
}

pub(crate) struct Incoming {
    document_id: Uuid,
    filed_as: i64,
    pub operation: Operation,
    pub heard: Heard,
}

pub(crate) struct Heard {
    pub reading: Reading,
    pub received: Received,
    pub link_came_back: bool,
    pub clock_moved: TimeDelta,
    /// The clock had been an estimate until this.
    pub ended_estimate: bool,
}

fn operation(call: &Call) -> Operation {
    match call {
        Call::Probe | Call::Survey { .. } => Operation::Probe,
        Call::Batch { records, .. } if records.iter().all(|record| record.clearance.is_none()) => Operation::Cancel,
        Call::Submit { .. } | Call::Batch { .. } => Operation::Submit,
        Call::Query { .. } => Operation::Query,
        Call::Cancel { .. } => Operation::Cancel,
        Call::Void { .. } => Operation::Void,
    }
}

pub(super) fn evidence(call: &Call, request: &Request, at: Time) -> Sent {
    Sent {
        operation: operation(call),
        method: request.method.to_owned(),
        url: request.url.clone(),
        headers: request.masked_headers(),
        body: request.body.clone(),
        at,
    }
}

/// The inner error is of `work` alone, which is undone. A failing disk fails the whole commit, which is then tried again.
pub(super) fn attempt<T>(tx: &Write, work: impl FnOnce() -> Result<T>) -> Result<Result<T>> {
    match tx.attempt(work)? {
        Err(error @ Error::Storage(_)) => Err(error),
        result => Ok(result),
    }
}

impl Account {
    /// Records the request that the document needs next, if it needs one. The caller holds its claim.
    pub(crate) fn begin(&self, tx: &Write, mut document: Document) -> Result<Option<Outgoing>> {
        if matches!(document.state, State::Submitted { .. }) {
            // Nobody else holds the claim, so the answer to that submission was lost.
            self.unanswered.lock().insert(document.id, self.monotonic());
            document = self.apply(tx, document, Event::Unanswered, None)?;
        }
        let subject = self.subject(tx, &document)?;
        let call = match (document.state.work(), document.state.stamp()) {
            (Work::Submit(clearance), _) => Call::Submit { subject, clearance },
            (Work::Query, _) => Call::Query { subject, settled: self.time_to_settle(document.id).is_zero() },
            (Work::Cancel, Some(stamp)) => {
                let substitute = last_substitute(tx, &document)?;
                // It was left to the accountant, and cancelling this one would leave the sale with no document.
                if substitute.as_ref().is_some_and(|it| it.state.stamp().is_none()) {
                    return self.apply(tx, document, Event::Refused(Reason::substitute_unfiled()), None).map(|_| None);
                }
                let substitute = substitute.map(|it| tx.latest_revision(it.id)).transpose()?;
                Call::Cancel { subject, stamp: stamp.clone(), substitute: substitute.map(|it| it.content) }
            }
            (Work::Void, _) => Call::Void { subject },
            (Work::Cancel | Work::Person(_) | Work::Nothing, _) => return self.reconcile(tx, &document).map(|()| None),
        };
        let now = self.now();
        let taxpayer = Taxpayer { environment: document.environment, ..self.taxpayer_with_credentials(tx)? };
        let request = self.regime.request(&call, &taxpayer, now)?;
        let document_id = document.id;
        if matches!(call, Call::Submit { .. }) {
            document.submitted_at = Some(now);
        }
        if !matches!(call, Call::Query { .. }) {
            self.apply(tx, document, Event::Sending, None)?;
        }
        let filed_as = tx.add_request(self.id, &[document_id], &evidence(&call, &request, now))?;
        Ok(Some(Outgoing { document_id, filed_as, call, request }))
    }

    fn subject(&self, db: &Read, document: &Document) -> Result<Subject> {
        let past = self.past_of(db, document.id)?;
        let mut subject =
            Subject { document_id: document.id, number: document.number.clone(), past, ..Subject::default() };
        for revision in db.revisions(document.id)? {
            match revision.form {
                Form::Withdrawal => subject.withdrawals.push(revision.content),
                Form::Ordinary | Form::Offline => subject.earlier.push(revision.content),
            }
        }
        subject.content = subject.earlier.pop().unwrap_or_default();
        Ok(subject)
    }

    /// How long until "not found" can be believed for this document.
    pub(crate) fn time_to_settle(&self, document_id: Uuid) -> Duration {
        let ended = self.unanswered.lock().get(&document_id).copied();
        ended.map_or(Duration::ZERO, |ended| (ended + self.regime.rules().settle_time).saturating_sub(self.monotonic()))
    }

    pub(crate) async fn send(&self, Outgoing { document_id, filed_as, call, request }: Outgoing) -> Incoming {
        let heard = self.transmit(&call, request).await;
        self.note_silence(operation(&call), document_id, &heard.reading.event);
        if self.regime.rules().validity == Validity::WhenStampedOrOffline {
            self.hangs.lock().note(operation(&call), document_id, &heard.reading, self.monotonic());
        }
        Incoming { document_id, filed_as, operation: operation(&call), heard }
    }

    /// An unanswered submission starts the document's settle time.
    pub(super) fn note_silence(&self, operation: Operation, document_id: Uuid, event: &Event) {
        if operation == Operation::Submit && *event == Event::Unanswered {
            let (now, settle_time) = (self.monotonic(), self.regime.rules().settle_time);
            let mut unanswered = self.unanswered.lock();
            unanswered.retain(|_, ended| *ended + settle_time > now);
            unanswered.insert(document_id, now);
        }
    }

    /// Sends, and takes in what the answer says about the link and the time.
    pub(super) async fn transmit(&self, call: &Call, request: Request) -> Heard {
        let sent = self.monotonic();
        let answer = self.services.transport.send(request, self.regime.rules().request_timeout).await;
        let ended = self.monotonic();
        let label = [("operation", operation(call).into())];
        self.metrics.latency.get_or_create(&label).observe(ended.saturating_sub(sent).as_secs_f64());

        let (mut reading, reply, error) = match answer {
            Answer::Whole(reply) => (self.regime.read(call, &reply), Some(reply), None),
            Answer::NotSent(error) => {
                let message = format!("The authority cannot be reached: {error}.");
                (Reading::failed(Event::NotTaken, LinkSign::Down, "unreachable", message), None, Some(error))
            }
            Answer::Broken { error, partial } => {
                let message = format!("The authority did not answer: {error}.");
                (Reading::failed(Event::Unanswered, LinkSign::Unclear, "no_answer", message), partial, Some(error))
            }
        };
        if matches!(call, Call::Probe) && reading.link == LinkSign::Unclear {
            reading.link = LinkSign::Down;
        }
        let observed = self.observe(&reading, sent);
        let believable =
            reading.authority_time.filter(|time| observed.is_some() && (2000..2200).contains(&time.year()));
        // A time in whole seconds may be up to a second behind the authority's clock.
        let slack = |time: Time| Duration::from_secs((time.nanosecond() == 0).into());
        let ended_estimate = believable.is_some() && self.clock.lock().is_estimate();
        let clock_moved =
            believable.map(|time| self.clock.lock().learn(time, sent, ended, slack(time))).unwrap_or_default();
        let (status, headers, body) =
            reply.map_or((None, Vec::new(), None), |r| (Some(r.status), r.headers, Some(r.body)));
        Heard {
            reading,
            received: Received { status, headers, body, error, at: self.now() },
            link_came_back: observed == Some(true),
            clock_moved,
            ended_estimate,
        }
    }

    /// Records the reply, what it does to the document, and whatever `go_on` makes of that, in one commit. A step that
    /// fails undoes none before it: what an authority said is never rolled back with later work.
    pub(crate) async fn conclude<T>(
        &self,
        incoming: &Incoming,
        go_on: impl Fn(&Write, Document) -> Result<T>,
    ) -> Result<T> {
        self.persist(|tx| {
            self.file_reply(tx, incoming.filed_as, &incoming.heard)?;
            match attempt(tx, || self.take_in(tx, incoming))? {
                Ok(document) => attempt(tx, || go_on(tx, document)),
                Err(error) => Ok(Err(error)),
            }
        })
        .await?
    }

    fn take_in(&self, tx: &Write, incoming: &Incoming) -> Result<Document> {
        let Reading { mut event, failure, is_unlisted, .. } = incoming.heard.reading.clone();
        let document = tx.document(incoming.document_id)?;
        if let Some(reason) = failure.as_ref().filter(|_| is_unlisted) {
            // The code proves nothing, so a submission's refusal must be one that a query still has to confirm.
            let is_first_attempt = document.state == State::Submitted { doubted: false };
            if tx.count_unlisted_code(document.id, &reason.code)? >= UNLISTED_CODE_TIMES && !is_first_attempt {
                tx.forget_unlisted_codes(document.id)?;
                event = Event::Refused(reason.clone());
            }
        }
        self.apply(tx, document, event, failure)
    }

    pub(super) fn file_reply(&self, tx: &Write, filed_as: i64, heard: &Heard) -> Result<()> {
        tx.add_reply(self.id, filed_as, &heard.received)?;
        self.remember_clock(tx)?;
        if heard.ended_estimate {
            self.note_wrong_estimates(tx, heard.clock_moved)?;
        }
        self.keep_pace(tx, heard.clock_moved, heard.reading.pause)?;
        // Only an authority that takes batches grants its rights one by one.
        if self.issues_at_once() {
            Objections::change(tx, self.id, |objections| objections.note_access(&heard.reading))?;
        }
        // Otherwise every wait would grow by as much as the clock went back.
        if heard.clock_moved < -TimeDelta::seconds(1) {
            tx.shift_entries(self.id, heard.clock_moved)?;
        }
        if heard.link_came_back { self.hasten(tx) } else { Ok(()) }
    }
}

/// The document that stands in this one's place now, however many came between.
fn last_substitute(db: &Read, document: &Document) -> Result<Option<Document>> {
    let mut last = None;
    while let Some(next) = db.substitute_of(last.as_ref().unwrap_or(document).id)? {
        last = Some(next);
    }
    Ok(last)
}
