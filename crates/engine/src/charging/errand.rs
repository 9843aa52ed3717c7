//! One attempt on one charge: the request that it needs, and the one or two that follow at once.

use sello_core::charge::{Answer, Charge, Event, Operation, Work};
use sello_ledger::{Received, Sent, Urgency};
use sello_payments::{Account, Call, Provider, Reading};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use super::{
    connections::{Connections, Failure},
    lifecycle::{advance_charge, find_charge},
};
use crate::{
    driving::{
        attempt::{Attempt, Next},
        settle_times::SettleTimes,
    },
    effect::FiscalStore,
};

/// A payback's check, request and confirmation. More would be a loop with no pause.
const MOST_ANSWERS: u32 = 3;

pub(super) struct Errand<'a> {
    pub store: &'a FiscalStore,
    pub connections: &'a Connections,
    pub settle_times: &'a SettleTimes,
    pub provider: &'static dyn Provider,
    pub account: Account,
    pub charge_id: Uuid,
    pub answers: u32,
}

pub(super) struct Outgoing {
    call: Call<Answer>,
    request: Request,
}

pub(super) struct Incoming {
    request: Request,
    received: Received,
    reading: Reading<Answer>,
}

struct Request {
    sent: Sent<Operation>,
    /// Its place in the ledger. A query moves no money, and is recorded with its reply.
    seq: Option<i64>,
    is_settled: bool,
    was_approved: bool,
}

impl Errand<'_> {
    /// Builds the request that the charge needs, and records it if it can change anything.
    pub fn begin(&self, tx: &Tx) -> Result<Option<Outgoing>> {
        let charge = find_charge(tx, self.charge_id)?;
        let Some(operation) = charge.work().map(Work::operation) else { return Ok(None) };
        let is_settled = self.settle_times.time_left(charge.id).is_zero();
        let call = self.call(&charge, operation, is_settled)?;
        let sent = self.connections.evidence(operation, &call.request, &self.account);
        let mut seq = None;
        if operation != Operation::Query {
            advance_charge(tx, charge.id, Event::Sending)?;
            seq = Some(tx.add_charge_request(charge.id, &sent)?);
        }
        Ok(Some(Outgoing {
            call,
            request: Request { sent, seq, is_settled, was_approved: charge.approval().is_some() },
        }))
    }

    fn call(&self, charge: &Charge, operation: Operation, is_settled: bool) -> Result<Call<Answer>> {
        let Self { provider, account, .. } = self;
        Ok(match (operation, charge.approval().zip(charge.payback_in_hand())) {
            (Operation::Charge, _) => provider.charge(charge, account),
            (Operation::Query, _) => provider.query(charge, is_settled, account),
            (Operation::Stop, _) => provider.stop(charge, account),
            (Operation::PayBack, Some((approval, payback))) => provider.pay_back(charge, approval, payback, account),
            _ => return Err(Error::internal("the charge has no request to send")),
        })
    }

    fn record(&self, tx: &Tx, request: &Request, received: &Received) -> Result<()> {
        let seq = match request.seq {
            Some(seq) => seq,
            None => tx.add_charge_request(self.charge_id, &request.sent)?,
        };
        Ok(tx.add_reply(seq, received)?)
    }

    fn follows_at_once(&self, done: Operation, charge: &Charge) -> bool {
        let is_sequel = matches!(
            (done, charge.work()),
            (Operation::Stop | Operation::PayBack, Some(Work::Query)) | (Operation::Query, Some(Work::PayBack))
        );
        is_sequel && self.answers < MOST_ANSWERS
    }
}

impl Attempt for Errand<'_> {
    type Request = Outgoing;
    type Reply = Incoming;
    type Ending = Charge;

    async fn send(&mut self, Outgoing { call, request }: Outgoing) -> Incoming {
        let (received, reading) = self.connections.transmit(self.provider, &self.account, call).await;
        let reading = reading.unwrap_or_else(|failure| match failure {
            Failure::NotSent(_) => Reading::Done(Answer::NotTaken(failure.message())),
            Failure::Broken(_) => Reading::Done(Answer::Unclear(failure.message())),
        });
        match (request.sent.operation, &reading) {
            (Operation::Charge | Operation::PayBack, Reading::Done(Answer::Pending(_) | Answer::Unclear(_))) => {
                self.settle_times.start(&[self.charge_id]);
            }
            (_, Reading::Done(Answer::Paid(..))) if !request.was_approved => self.settle_times.end(self.charge_id),
            _ => {}
        }
        Incoming { request, received, reading }
    }

    async fn commit(&mut self, Incoming { request, received, reading }: Incoming) -> Result<Next<Outgoing, Charge>> {
        let answer = match reading {
            Reading::Done(answer) => answer,
            Reading::Next(call) => {
                self.store.persist(Urgency::Now, |tx| self.record(tx, &request, &received)).await?;
                let sent = self.connections.evidence(Operation::Query, &call.request, &self.account);
                return Ok(Next::Send(Outgoing { call: *call, request: Request { sent, seq: None, ..request } }));
            }
        };
        self.answers += 1;
        let operation = request.sent.operation;
        let event = Event::Answered { operation, answer, is_settled: request.is_settled };
        let commit = self.store.persist(Urgency::Now, |tx| {
            self.record(tx, &request, &received)?;
            let charge = advance_charge(tx, self.charge_id, event.clone())?;
            let next = if self.follows_at_once(operation, &charge) { self.begin(tx)? } else { None };
            Ok(next.map_or(Next::End(charge), Next::Send))
        });
        commit.await
    }
}
