//! A sale at the counter: commit, submit, wait a little, decide.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use sello_core::{
    document::State,
    policy::{Cause, Outcome},
};
use sello_fiscal::LinkSign;
use sello_ledger::{Document, Operation, Write};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio::{sync::oneshot, time::Instant};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    decide::Ticket,
    mint::{Goods, Minted, Request},
};
use crate::{
    Account, Error, Link, Order, PaymentRequest, RefundRequest, Result, SaleRecord, Seller,
    account::{Claim, Claimed},
    engine::exchange::Outgoing,
    repeats::sale_key,
};

/// A submission, one more after a clock correction, and a query.
const EXCHANGES_AT_COUNTER: u32 = 3;

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BasketPayment {
    pub basket_id: Uuid,
    pub payments: Vec<PaymentRequest>,
    /// Lets the sale into a full queue where the policy is `ask_manager`.
    pub manager_pin: Option<String>,
}

#[derive(Debug)]
pub enum Sold {
    /// Its outcome may be `blocked`.
    Recorded(Box<SaleRecord>),
    /// Turned down before a number was minted.
    Refused(Cause),
}

enum Begun {
    Done(Sold),
    InFlight(Box<Ticket>, Box<Outgoing>, Claim),
}

fn basket_key(basket_id: Uuid) -> String {
    format!("basket:{basket_id}")
}

fn fingerprint(request: &impl serde::Serialize) -> Result<Vec<u8>> {
    Ok(Sha256::digest(serde_json::to_vec(request)?).to_vec())
}

impl Account {
    /// A sale posted by a program. It prints nothing.
    pub async fn sell(self: &Arc<Self>, seller: Seller, order: Order, idempotency_key: Option<&str>) -> Result<Sold> {
        let (key, fingerprint) = (self.key_for(idempotency_key)?, fingerprint(&order)?);
        let seller = Seller { till_id: order.till_id.or(seller.till_id), at_till: false, ..seller };
        self.run_sale(Request { seller, goods: Goods::Order(order), key, fingerprint, approver: None }).await
    }

    pub async fn pay_basket(self: &Arc<Self>, seller: Seller, payment: BasketPayment) -> Result<Sold> {
        let BasketPayment { basket_id, payments, manager_pin } = payment;
        let approver = manager_pin.map(|pin| self.manager_with_pin(seller.till_id, &pin)).transpose()?;
        let (key, fingerprint) = (basket_key(basket_id), fingerprint(&payments)?);
        let seller = Seller { at_till: true, ..seller };
        self.run_sale(Request { seller, goods: Goods::Basket(basket_id, payments), key, fingerprint, approver }).await
    }

    /// What became of a basket that was paid, for a till that lost the answer. It waits for a sale that is still deciding.
    pub async fn sale_of_basket(self: &Arc<Self>, basket_id: Uuid) -> Result<SaleRecord> {
        let key = basket_key(basket_id);
        let _turn = self.until(|| self.claim(Claimed::IdempotencyKey(key.clone()))).await;
        self.read(|db| self.record_in(db, db.sale_id_by_key(self.id, &key)?.ok_or(Error::NotFound("transaction"))?))
    }

    pub async fn refund(
        self: &Arc<Self>,
        seller: Seller,
        sale_id: Uuid,
        request: RefundRequest,
        idempotency_key: Option<&str>,
    ) -> Result<Sold> {
        let (key, fingerprint) = (self.key_for(idempotency_key)?, fingerprint(&(sale_id, &request))?);
        // A refund at a till already has a manager behind it.
        let approver = seller.at_till.then(|| seller.name.clone());
        self.run_sale(Request { seller, goods: Goods::Refund(sale_id, request), key, fingerprint, approver }).await
    }

    fn key_for(&self, idempotency_key: Option<&str>) -> Result<String> {
        Ok(match idempotency_key {
            Some(key) => sale_key(key)?,
            None => format!("none:{}", self.new_id()?),
        })
    }

    /// The sale runs as a task of its own, so a caller who hangs up cannot stop it half way.
    async fn run_sale(self: &Arc<Self>, request: Request) -> Result<Sold> {
        let (answer, answered) = oneshot::channel();
        self.spawn(self.clone().serve_customer(request, answer));
        answered.await.map_err(Error::internal)?
    }

    async fn serve_customer(self: Arc<Self>, request: Request, answer: oneshot::Sender<Result<Sold>>) {
        let key = self.until(|| self.claim(Claimed::IdempotencyKey(request.key.clone()))).await;
        let wait_ms = self.read(|db| Ok(db.policy(self.id)?.settings.counter_wait_ms)).unwrap_or_default();
        let wait_ms = if self.issues_at_once() { 0 } else { wait_ms };
        let wait = Duration::from_millis(wait_ms.into());
        let arrived = Instant::now();
        // The first probe sets the clock.
        drop(tokio::time::timeout(wait, self.until(|| (self.link() != Link::Checking).then_some(()))).await);
        let wait = wait.saturating_sub(arrived.elapsed());

        let (ticket, outgoing, _document) = match self.begin_sale(request) {
            Ok(Begun::InFlight(ticket, outgoing, claim)) => (ticket, outgoing, claim),
            Ok(Begun::Done(sold)) => return drop(answer.send(Ok(sold))),
            Err(error) => return drop(answer.send(Err(error))),
        };
        // The request leaves now. Time spent waiting for the ledger is no silence of the authority's.
        let deadline = Instant::now() + wait;
        let abandoned = AtomicBool::new(false);
        let mut chase = pin!(self.chase_stamp(&ticket, *outgoing, &abandoned));
        let finished = tokio::time::timeout_at(deadline, &mut chase).await.ok();
        let decided = match &finished {
            Some(Ok(())) => Ok(()),
            _ => self.write(|tx| self.decide(tx, &ticket, Cause::Offline)),
        };
        abandoned.store(decided.is_err(), Ordering::SeqCst);
        let sold = decided.map_err(|_| Error::OutcomeUnsaved).and_then(|()| self.hand_over(ticket.sale_id));
        drop((answer.send(sold), key));

        let result = match finished {
            Some(result) => result,
            None => chase.await,
        };
        result.unwrap_or_else(
            |error| tracing::error!(sale_id = %ticket.sale_id, %error, "a verdict could not be recorded"),
        );
    }

    fn begin_sale(self: &Arc<Self>, request: Request) -> Result<Begun> {
        if let Some(record) = self.replay(&request)? {
            return Ok(Begun::Done(Sold::Recorded(Box::new(record))));
        }
        self.services.check_room_for_a_sale()?;
        let document_id = self.new_id()?;
        let claim =
            self.claim(Claimed::Document(document_id)).ok_or_else(|| Error::internal("An id came up twice."))?;
        Ok(match self.write(|tx| self.mint(tx, request, document_id))? {
            Minted::Refused(cause) => Begun::Done(Sold::Refused(cause)),
            Minted::Decided(sale_id) => Begun::Done(self.hand_over(sale_id)?),
            Minted::Sending(ticket, outgoing) => Begun::InFlight(ticket, outgoing, claim),
        })
    }

    fn replay(&self, request: &Request) -> Result<Option<SaleRecord>> {
        let earlier = self.read(|db| {
            let Some(sale_id) = db.sale_id_by_key(self.id, &request.key)? else { return Ok(None) };
            Ok(db.sale(self.id, sale_id)?.zip(Some(db.decision(sale_id)?)))
        })?;
        let Some(((sale, origin), decision)) = earlier else { return Ok(None) };
        if origin.fingerprint != request.fingerprint {
            let message = match request.goods {
                Goods::Basket(..) => "That basket is already paid.",
                Goods::Order(_) | Goods::Refund(..) => "That idempotency key was already used for a different sale.",
            };
            return Err(Error::conflict("idempotency_conflict", message));
        }
        if decision.is_none() {
            self.write(|tx| self.decide(tx, &Ticket::bare(sale.id), Cause::Interrupted))
                .map_err(|_| Error::OutcomeUnsaved)?;
        }
        self.record(sale.id).map(Some)
    }

    /// Follows the first submission until there is a verdict or no quick way to one, and decides in that same commit.
    async fn chase_stamp(&self, ticket: &Ticket, mut outgoing: Outgoing, abandoned: &AtomicBool) -> Result<()> {
        for exchanges in 1.. {
            let incoming = self.send(outgoing).await;
            let link = incoming.heard.reading.link;
            let go_on = |tx: &Write, document: Document| {
                let promising = match document.state {
                    State::Unknown { .. } => true,
                    State::NotSubmitted { .. } => link == LinkSign::Up,
                    _ => false,
                };
                let may_go_on = exchanges < EXCHANGES_AT_COUNTER && !self.is_silenced();
                if promising && incoming.operation == Operation::Submit && may_go_on {
                    return self.begin(tx, document);
                }
                let cause = if abandoned.load(Ordering::SeqCst) { Cause::Interrupted } else { Cause::Offline };
                self.decide(tx, ticket, cause).map(|()| None)
            };
            if let (LinkSign::Unclear, Some(failure)) = (link, &incoming.heard.reading.failure) {
                // With no probe allowed, two silences in a row must do, or each sale would burn a number.
                if incoming.operation == Operation::Query && self.next_probe_at().is_some() {
                    self.lose_link(&failure.message);
                }
                self.wake_link.notify_one();
            }
            let Some(next) = self.conclude(&incoming, go_on).await? else { break };
            outgoing = next;
        }
        Ok(())
    }

    /// What happens once, when a sale first leaves the counter.
    fn hand_over(&self, sale_id: Uuid) -> Result<Sold> {
        let record = self.record(sale_id)?;
        let outcome = record.decision.outcome;
        self.metrics.outcomes.get_or_create(&[("outcome", outcome.into())]).inc();
        if record.origin.at_till && record.sale.involves_cash() && outcome != Outcome::Blocked {
            self.pulse_drawer(record.sale.till_id);
        }
        Ok(Sold::Recorded(Box::new(record)))
    }
}
