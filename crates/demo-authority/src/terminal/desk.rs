//! From one HTTP request to one answer. It is handed the time, so it also runs on a simulated clock.

use chrono::{DateTime, TimeDelta, Utc};
use http::{Request, Response, StatusCode, header};
use serde::Serialize;
use uuid::Uuid;

use super::{
    Terminal, TerminalFaults,
    wire::{Fate, Order, Payment, Refund},
};
use crate::{desk::Answer, error::Error};

const TIME_TO_TAP: TimeDelta = TimeDelta::milliseconds(800);
/// Long enough to see the code.
const TIME_TO_SCAN: TimeDelta = TimeDelta::seconds(4);
const PATIENCE: TimeDelta = TimeDelta::minutes(1);
const LATENESS: TimeDelta = TimeDelta::seconds(1);

struct Visit<'a> {
    terminal: Terminal<'a>,
    faults: TerminalFaults,
    now: DateTime<Utc>,
}

impl Terminal<'_> {
    pub(crate) fn handle(self, request: &Request<Vec<u8>>, route: &[&str], now: DateTime<Utc>) -> Answer {
        let handled = self.faults().and_then(|faults| {
            let visit = Visit { terminal: self, faults, now };
            if visit.faults.down || visit.happens(visit.faults.lose_request) {
                return Ok(Answer::Drop);
            }
            let answer = visit.work(request, route)?;
            Ok(if visit.happens(visit.faults.lose_reply) { Answer::Drop } else { answer })
        });
        handled.unwrap_or_else(|error| {
            tracing::error!(%error, "the practice terminal failed");
            reply(StatusCode::INTERNAL_SERVER_ERROR, &())
        })
    }
}

impl Visit<'_> {
    fn happens(&self, rate: f64) -> bool {
        let new_dice = || self.faults.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let mut dice = self.terminal.authority.terminal_dice.lock();
        rate > 0.0 && dice.entry(self.terminal.shop).or_insert_with(new_dice).f64() < rate
    }

    fn work(&self, request: &Request<Vec<u8>>, route: &[&str]) -> Result<Answer, Error> {
        let body = request.body();
        match (request.method().as_str(), route) {
            ("POST", ["payments"]) if let Ok(order) = serde_json::from_slice(body) => self.charge(&order),
            ("GET", ["payments", from, to]) if let (Ok(from), Ok(to)) = (from.parse(), to.parse()) => {
                let mut payments = self.terminal.payments(None, self.now)?;
                payments.retain(|payment| (from..to).contains(&payment.started_at.timestamp()));
                Ok(reply(StatusCode::OK, &payments))
            }
            (method, ["orders", id, action @ ..]) if let Ok(id) = id.parse() => {
                match (method, action, self.latest(id)?) {
                    (_, _, None) => Ok(reply(StatusCode::NOT_FOUND, &())),
                    ("GET", [], Some(payment)) => Ok(reply(StatusCode::OK, &payment)),
                    ("POST", ["stop"], Some(payment)) => self.stop(&payment),
                    ("POST", ["refunds"], Some(payment)) if let Ok(refund) = serde_json::from_slice(body) => {
                        self.refund(&payment, &refund)
                    }
                    _ => Ok(reply(StatusCode::BAD_REQUEST, &())),
                }
            }
            _ => Ok(reply(StatusCode::BAD_REQUEST, &())),
        }
    }

    fn latest(&self, order_id: Uuid) -> Result<Option<Payment>, Error> {
        Ok(self.terminal.payments(Some(order_id), self.now)?.pop())
    }

    /// Does `work` now and confirms it, or a little later and without a word.
    fn perhaps_late(&self, work: impl FnOnce(DateTime<Utc>) -> Result<(), Error>) -> Result<Answer, Error> {
        if self.happens(self.faults.late) {
            return work(self.now + LATENESS).map(|()| Answer::Drop);
        }
        work(self.now).map(|()| reply(StatusCode::CREATED, &()))
    }

    fn charge(&self, order: &Order) -> Result<Answer, Error> {
        let time_to_pay = if order.is_pix { TIME_TO_SCAN } else { TIME_TO_TAP };
        let (fate, time) = if self.happens(self.faults.hesitate) {
            (Fate::TimedOut, PATIENCE)
        } else if self.happens(self.faults.decline) {
            (Fate::Declined, time_to_pay)
        } else {
            (Fate::Approved, time_to_pay)
        };
        self.perhaps_late(|at| self.terminal.start(order, at, at + time, fate))
    }

    /// It confirms nothing.
    fn stop(&self, payment: &Payment) -> Result<Answer, Error> {
        if payment.fate == Fate::Waiting {
            let fate = if self.happens(self.faults.pay_at_stop) { Fate::Approved } else { Fate::Stopped };
            self.terminal.decide(payment.serial, fate, self.now)?;
        }
        Ok(reply(StatusCode::ACCEPTED, &()))
    }

    fn refund(&self, payment: &Payment, refund: &Refund) -> Result<Answer, Error> {
        let is_possible =
            payment.fate == Fate::Approved && (1..=payment.amount - payment.refunded).contains(&refund.amount);
        if !is_possible || self.happens(self.faults.refuse_refund) {
            return Ok(reply(StatusCode::CONFLICT, &()));
        }
        self.perhaps_late(|at| self.terminal.refund(payment.serial, refund.amount, at))
    }
}

fn reply(status: StatusCode, body: &impl Serialize) -> Answer {
    let response = Response::builder().status(status).header(header::CONTENT_TYPE, "application/json");
    response.body(serde_json::to_vec(body).unwrap_or_default()).map_or(Answer::Drop, Answer::Reply)
}
