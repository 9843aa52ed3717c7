//! One exchange with an authority in three parts: commit the request, send it, commit what the reply says.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    document::{Document, Event, Reason, State, Work},
    exchange::Operation,
};
use sello_fiscal::{
    BatchFiling, BatchItem, Call, Dispatch, Fault, InvoiceHost, Reading, Regime, Registration, Subject,
};
use sello_ledger::{Read, RevisionForm, Time};
use sello_runtime::{Clock, Error, Result, Tx};
use uuid::Uuid;

use super::invoice_routing::host_of;
use crate::{
    authority::{
        link::{AuthorityLink, ExchangeResult, evidence},
        pace::Pace,
    },
    documents::{lifecycle::Documents, queue},
    drafting::registrar::Registrar,
    driving::settle_times::SettleTimes,
    effect::FiscalTx,
    inheritance::Inheritance,
    objections::Objections,
};

/// How often a document may draw one code that its regime does not know before that counts as a refusal.
const UNLISTED_CODE_TIMES: u32 = 3;

pub(crate) struct RecordedRequest {
    pub documents: Vec<Uuid>,
    pub operation: Operation,
    pub is_batch: bool,
    /// The ledger's handle of the request, which its reply is recorded under.
    seq: i64,
}

/// A request that is in the ledger. Sending uses it up.
pub(crate) struct Outgoing {
    request: RecordedRequest,
    call: Call,
    host: Option<InvoiceHost>,
    /// It asks about a submission whose answer was never recorded.
    follows_lost_answer: bool,
}

pub(crate) struct Incoming {
    pub request: RecordedRequest,
    pub result: ExchangeResult,
}

#[derive(new)]
pub(crate) struct Exchanges {
    regime: &'static dyn Regime,
    clock: Arc<Clock>,
    link: Arc<AuthorityLink>,
    registrar: Arc<Registrar>,
    documents: Arc<Documents>,
    settle_times: Arc<SettleTimes>,
}

impl Incoming {
    /// The event for one of its documents, and why the exchange came to nothing for that one.
    pub fn verdict(&self, document_id: Uuid) -> (Event, Option<Reason>) {
        let Reading { event, failure, verdicts, .. } = &self.result.reading;
        match (verdicts.get(&document_id), event) {
            (Some(own), _) => own.clone(),
            // A refusal of a whole batch judges none of its documents.
            (None, Event::Refused(reason)) if self.request.documents.len() > 1 => {
                (Event::NotTaken, Some(reason.clone()))
            }
            (None, _) => (event.clone(), failure.clone()),
        }
    }
}

fn subject(db: &Read, document: &Document) -> Result<Subject> {
    let mut earlier = Vec::new();
    let mut withdrawals = Vec::new();
    for (form, content) in db.revision_contents(document.id)? {
        match form {
            RevisionForm::Withdrawal => withdrawals.push(content),
            RevisionForm::Ordinary | RevisionForm::Offline | RevisionForm::Standby => earlier.push(content),
        }
    }
    let content = earlier.pop().unwrap_or_default();
    Ok(Subject { document: document.clone(), content, earlier, withdrawals, past: db.past_exchanges(document.id)? })
}

/// The document that stands in this one's place now, however many came between.
fn last_substitute(db: &Read, document: &Document) -> Result<Option<Document>> {
    let mut last = None;
    while let Some(next) = db.substitute_of(last.as_ref().unwrap_or(document).id)? {
        last = Some(next);
    }
    Ok(last)
}

fn operation_for(work: &Work) -> Option<Operation> {
    match work {
        Work::Submit => Some(Operation::Submit),
        Work::Query => Some(Operation::Query),
        Work::Cancel => Some(Operation::Cancel),
        Work::Void => Some(Operation::Void),
        Work::Person(_) | Work::Nothing => None,
    }
}

impl Exchanges {
    /// Records the request that the document needs next, if it needs one of its own. The caller holds its claim.
    pub fn begin(&self, tx: &FiscalTx, mut document: Document) -> Result<Option<Outgoing>> {
        // Nobody else holds the claim, so no answer to such a submission is coming.
        let follows_lost_answer = matches!(document.state, State::Submitted { .. });
        if follows_lost_answer {
            document = self.documents.apply(tx, document, Event::Unanswered, None)?;
        }
        let Some(operation) = operation_for(&document.state.work()) else {
            self.documents.queue().reconcile(tx, &document)?;
            return Ok(None);
        };
        if operation != Operation::Query && Inheritance::holds(tx, &document)? {
            queue::await_retirement(tx, document.id)?;
            return Ok(None);
        }
        let substitute = if operation == Operation::Cancel { last_substitute(tx, &document)? } else { None };
        // It was left to the accountant, and cancelling this one would leave the sale with no document.
        if substitute.as_ref().is_some_and(|substitute| substitute.state.stamp().is_none()) {
            self.documents.apply(tx, document, Event::Refused(Reason::substitute_unfiled()), None)?;
            return Ok(None);
        }

        let now = tx.now();
        let is_settled = !follows_lost_answer && self.settle_times.time_left(document.id).is_zero();
        let call = self.call(tx, &document, is_settled, substitute, now)?;
        let host = host_of(tx, &document)?;
        let documents = vec![document.id];
        if operation != Operation::Query {
            self.mark_sending(tx, document, now)?;
        }
        let seq = tx.add_request(&documents, &evidence(operation, &call, now))?;
        let request = RecordedRequest { documents, operation, is_batch: false, seq };
        Ok(Some(Outgoing { request, call, host, follows_lost_answer }))
    }

    /// Records a query that the document's state does not call for. `None` if the authority allows none now.
    pub fn begin_recheck(&self, tx: &Tx, document: &Document) -> Result<Option<Outgoing>> {
        let operation = Operation::Query;
        if self.allowed_from(tx, document, operation)?.is_some() {
            return Ok(None);
        }
        let registration = self.registrar.registration_with_credentials(tx)?;
        let call = self.regime.filing().query(subject(tx, document)?, false, &registration, tx.now())?;
        let documents = vec![document.id];
        let seq = tx.add_request(&documents, &evidence(operation, &call, tx.now()))?;
        let request = RecordedRequest { documents, operation, is_batch: false, seq };
        Ok(Some(Outgoing { request, call, host: host_of(tx, document)?, follows_lost_answer: false }))
    }

    fn call(
        &self,
        db: &Read,
        document: &Document,
        is_settled: bool,
        substitute: Option<Document>,
        now: Time,
    ) -> Result<Call> {
        let registration =
            Registration { environment: document.environment, ..self.registrar.registration_with_credentials(db)? };
        let filing = self.regime.filing();
        let subject = subject(db, document)?;
        let no_call = || Error::internal(format_args!("{} has no request of its own to send", document.number));
        let call = match (document.state.work(), filing.dispatch()) {
            (Work::Query, _) => filing.query(subject, is_settled, &registration, now),
            (Work::Submit, Dispatch::OneByOne(single)) => {
                single.submit(subject.clear().ok_or_else(no_call)?, &registration, now)
            }
            (Work::Cancel, Dispatch::OneByOne(single)) => {
                let stamp = document.state.stamp().ok_or_else(no_call)?.clone();
                let substitute = match substitute {
                    Some(substitute) => Some(db.latest_revision(substitute.id)?.content),
                    None => None,
                };
                single.cancel(subject, stamp, substitute, &registration, now)
            }
            (Work::Void, Dispatch::OneByOne(single)) => {
                single.voiding().ok_or_else(no_call)?.void(subject, &registration, now)
            }
            _ => return Err(no_call()),
        };
        Ok(call?)
    }

    fn mark_sending(&self, tx: &FiscalTx, mut document: Document, now: Time) -> Result<()> {
        if document.state.work() == Work::Submit {
            document.submitted_at = Some(now);
        }
        self.documents.apply(tx, document, Event::Sending, None)?;
        Ok(())
    }

    /// Marks the document as on its way, if it has a record to send. After a crash it is then queried first.
    pub fn take_for_batch(&self, tx: &FiscalTx, document: Document) -> Result<Option<BatchItem>> {
        if document.state.work() != Work::Query && Inheritance::holds(tx, &document)? {
            queue::await_retirement(tx, document.id)?;
            return Ok(None);
        }
        let item = match document.state.work() {
            Work::Submit => subject(tx, &document)?.clear().map(BatchItem::Filing),
            Work::Cancel | Work::Void => Some(BatchItem::Withdrawal(subject(tx, &document)?)),
            Work::Query | Work::Person(_) | Work::Nothing => None,
        };
        if item.is_some() {
            self.mark_sending(tx, document, tx.now())?;
        }
        Ok(item)
    }

    /// Builds a batch's request, outside any transaction because a full one takes a while.
    pub fn draft_batch(
        &self,
        db: &Read,
        filing: &dyn BatchFiling,
        items: Vec<BatchItem>,
        failed_before: bool,
    ) -> Result<Call> {
        let may_query = !Objections::of(db)?.may_not_query;
        Ok(filing.batch(items, failed_before, may_query, &self.registrar.registration(db)?, self.clock.now())?)
    }

    /// Records the request of a batch whose documents are marked as on their way.
    pub fn begin_batch(&self, tx: &Tx, documents: Vec<Uuid>, operation: Operation, call: Call) -> Result<Outgoing> {
        let seq = tx.add_request(&documents, &evidence(operation, &call, tx.now()))?;
        Ok(Outgoing {
            request: RecordedRequest { documents, operation, is_batch: true, seq },
            call,
            host: None,
            follows_lost_answer: false,
        })
    }

    /// Whether a request could be built at all, which it cannot while a certificate is missing.
    pub fn can_build_requests(&self, db: &Read) -> Result<bool> {
        Ok(self.regime.filing().probe(&self.registrar.registration(db)?, self.clock.now()).is_ok())
    }

    /// For an authority that grants no right to query. It refuses a record that it holds, so the record is sent again.
    /// One that it has already called a duplicate goes to a person.
    pub fn settle_without_asking(&self, tx: &FiscalTx, document: Document) -> Result<()> {
        if Inheritance::holds(tx, &document)? {
            return queue::await_retirement(tx, document.id);
        }
        let document = self.documents.apply(tx, document, Event::Unanswered, None)?;
        let is_duplicate = |reason: &Reason| self.regime.drafting().diagnose(reason, &[]).fault == Fault::NumberInUse;
        let event = match document.error.clone() {
            Some(reason) if is_duplicate(&reason) => Event::Refused(reason),
            _ => Event::NotFound { settled: true },
        };
        self.documents.apply(tx, document, event, None)?;
        Ok(())
    }

    /// When the authority allows the document's next request, if it does not now.
    pub fn held_until(&self, db: &Read, document: &Document) -> Result<Option<Time>> {
        let Some(operation) = operation_for(&document.state.work()) else { return Ok(None) };
        self.allowed_from(db, document, operation)
    }

    fn allowed_from(&self, db: &Read, document: &Document, operation: Operation) -> Result<Option<Time>> {
        let content = db.latest_revision(document.id)?.content;
        let own_limit = self.regime.filing().not_before(operation, &content, &db.past_exchanges(document.id)?);
        let pace = Pace::of(db)?;
        let hosts_limit = pace.invoices_silent_until.filter(|_| document.purpose.is_goods_invoice());
        Ok(own_limit.max(hosts_limit).max(pace.silent_until).filter(|until| *until > self.clock.now()))
    }

    pub async fn send(&self, outgoing: Outgoing) -> Incoming {
        let Outgoing { request, call, host, follows_lost_answer } = outgoing;
        if follows_lost_answer {
            self.settle_times.start(&request.documents);
        }
        let result = self.link.transmit(request.operation, call, host).await;
        let incoming = Incoming { request, result };

        let RecordedRequest { documents, operation, is_batch, .. } = &incoming.request;
        if *operation == Operation::Submit || *is_batch {
            let is_unanswered = |id: &Uuid| incoming.verdict(*id).0 == Event::Unanswered;
            let unanswered: Vec<Uuid> = documents.iter().copied().filter(is_unanswered).collect();
            self.settle_times.start(&unanswered);
        }
        if let ([document_id], None) = (&documents[..], host) {
            self.link.watch_for_hangs(*operation, *document_id, &incoming.result.reading);
        }
        incoming
    }

    pub fn record_reply(&self, tx: &Tx, incoming: &Incoming) -> Result<()> {
        self.link.record_reply(tx, incoming.request.seq, &incoming.result)?;
        if incoming.request.is_batch {
            let size = incoming.request.documents.len() as u32;
            Pace::change(tx, |pace| pace.narrow_suspects(&incoming.result.reading, size))?;
        }
        Ok(())
    }

    /// Applies what the reply says of one of its documents.
    pub fn take_in(&self, tx: &FiscalTx, incoming: &Incoming, document_id: Uuid) -> Result<Document> {
        let document = tx.document(document_id)?;
        let (mut event, failure) = incoming.verdict(document_id);
        // No wait makes "not found" final while a predecessor may yet send it.
        if matches!(event, Event::NotFound { .. }) && Inheritance::holds(tx, &document)? {
            queue::await_retirement(tx, document_id)?;
            return Ok(document);
        }
        if incoming.result.reading.is_unlisted
            && !incoming.request.is_batch
            && let Some(reason) = &failure
        {
            // The code proves nothing, so a submission's refusal must be one that a query still has to confirm.
            let is_first_attempt = document.state == State::Submitted { doubted: false };
            if tx.count_unlisted_code(document.id, &reason.code)? >= UNLISTED_CODE_TIMES && !is_first_attempt {
                tx.forget_unlisted_codes(document.id)?;
                event = Event::Refused(reason.clone());
            }
        }
        self.documents.apply(tx, document, event, failure)
    }
}
