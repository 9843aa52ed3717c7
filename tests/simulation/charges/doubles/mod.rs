//! Stand-ins for SumUp and for a bank. Each keeps what it was sent, and all that crosses them is held against the
//! official OpenAPI files.

pub mod bank;
mod spec;
pub mod sumup;

use std::{collections::BTreeSet, pin::Pin, time::Duration};

use chrono::{DateTime, TimeDelta, Utc};
use http::{Request, Response};
use sello_core::Message;
use sello_demo_authority::{Answer as Served, terminal::TerminalFaults};
use sello_fiscal::{Answer, HttpReply, HttpRequest, Transport};
use sello_payments::practice;
use serde_json::Value;
use uuid::Uuid;

use self::{bank::Bank, sumup::SumUp};
use crate::{doubles::wire::Wire, world::World};

type Time = DateTime<Utc>;
/// `None` drops the connection.
type Reply = Option<Response<String>>;

pub struct Providers {
    pub luck: Luck,
    pub sumup: SumUp,
    pub bank: Bank,
    /// The operations of the official files that were used.
    pub operations: BTreeSet<String>,
    /// If set, they are reached through a socket.
    pub wire: Option<Wire>,
}

/// They misbehave in the same ways as the practice terminal.
pub struct Luck {
    pub faults: TerminalFaults,
    rng: fastrand::Rng,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Paid,
    Failed,
    /// Nobody paid, or it was stopped.
    Lapsed,
}

pub struct Payment {
    pub charge_id: Uuid,
    pub amount: i64,
    pub started: Time,
    pub decided: Time,
    pub fate: Fate,
    pub refunds: Vec<Refund>,
    pub order: Value,
}

pub struct Refund {
    pub id: String,
    pub amount: i64,
    pub asked: Time,
    pub decided: Time,
    pub is_refused: bool,
}

/// The network between a till and any provider.
pub struct ToProviders(pub World);

impl Luck {
    fn draws(&mut self, rate: fn(&TerminalFaults) -> f64) -> bool {
        self.rng.f64() < rate(&self.faults)
    }
}

impl Payment {
    fn is_open(&self, now: Time) -> bool {
        (self.started..self.decided).contains(&now)
    }

    fn is_paid(&self, now: Time) -> bool {
        self.fate == Fate::Paid && self.decided <= now
    }

    fn refunded(&self, now: Time) -> i64 {
        self.refunds.iter().filter(|it| !it.is_refused && it.decided <= now).map(|it| it.amount).sum()
    }

    fn is_refundable(&self, amount: i64, now: Time) -> bool {
        self.is_paid(now) && amount <= self.amount - self.refunded(Time::MAX_UTC)
    }

    fn stop(&mut self, luck: &mut Luck, now: Time) {
        self.fate = if luck.draws(|it| it.pay_at_stop) { Fate::Paid } else { Fate::Lapsed };
        self.decided = now;
    }
}

impl Providers {
    pub fn new(seed: u64) -> Self {
        let luck = Luck { faults: TerminalFaults::default(), rng: fastrand::Rng::with_seed(seed) };
        Self { luck, sumup: SumUp::default(), bank: Bank::default(), operations: BTreeSet::new(), wire: None }
    }

    /// For each time that either took money: the charge, and what it still holds of that.
    pub fn taken(&self, now: Time) -> Vec<(Uuid, i64)> {
        let paid = self.sumup.payments.iter().chain(&self.bank.payments).filter(|it| it.is_paid(now));
        paid.map(|it| (it.charge_id, it.amount - it.refunded(now))).collect()
    }

    fn carry(&mut self, request: HttpRequest, now: Time) -> Answer {
        if self.luck.faults.down {
            return refused();
        }
        let host = request.url.split('/').nth(2).unwrap().to_owned();
        let Some(wire) = self.wire.take() else {
            assert_eq!(request.tls.is_some(), host != sumup::HOST, "only the bank is shown the shop's certificate");
            return self.serve(&host, plain(request), now).map_or(no_reply(), |reply| whole(reply.map(Vec::from)));
        };
        let answer = wire.exchange(request, |request| self.serve(&host, request, now));
        self.wire = Some(wire);
        answer
    }

    fn serve(&mut self, host: &str, request: Request<Vec<u8>>, now: Time) -> Reply {
        let is_lost = self.luck.draws(|it| it.lose_request);
        let is_heard = !self.luck.draws(|it| it.lose_reply);
        // The bank's file names an address for tokens, and describes no request to it.
        if host == bank::TOKEN_HOST {
            return Some(self.bank.sign_in(&request, now)).filter(|_| is_heard && !is_lost);
        }
        let spec = if host == sumup::HOST { &spec::SUMUP } else { &spec::PIX };
        let operation = spec.check_request(&request).unwrap_or_else(|fault| panic!("{}: {fault}", request.uri()));
        let reply = match host {
            _ if is_lost => None,
            sumup::HOST => self.sumup.answer(&request, &mut self.luck, now),
            bank::HOST => self.bank.answer(&request, &mut self.luck, is_heard, now),
            other => panic!("{other} is no provider"),
        }?;
        spec.check_reply(&operation, &reply).unwrap_or_else(|fault| panic!("reply to {operation}: {fault}"));
        self.operations.insert(operation);
        is_heard.then_some(reply)
    }
}

impl ToProviders {
    async fn carry(&self, request: HttpRequest, timeout: Duration) -> Answer {
        let world = &self.0;
        if !world.is_alive() {
            return std::future::pending().await;
        }
        let transit = {
            let mut state = world.state.lock();
            let longest = if state.rng.f64() < state.crawling { timeout.as_millis() as u64 } else { 40 };
            Duration::from_millis(state.rng.u64(1..longest))
        };
        // Handed over at once but dated on arrival, so it still arrives if the till dies meanwhile.
        let arrival = world.now() + transit;
        let answer = match practice::route(&request.url) {
            Some((shop, _)) if world.authority.terminal(shop).faults().unwrap().down => refused(),
            Some(_) => match world.authority.handle(&plain(request), arrival).answer {
                Served::Reply(reply) => whole(reply),
                Served::Drop => no_reply(),
            },
            None => world.providers.lock().as_mut().unwrap().carry(request, arrival),
        };
        tokio::time::sleep(transit).await;
        answer
    }
}

impl Transport for ToProviders {
    fn send(&self, request: HttpRequest, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(self.carry(request, timeout))
    }
}

fn plain(request: HttpRequest) -> Request<Vec<u8>> {
    let builder = Request::builder().method(request.method).uri(request.url);
    let headers = request.headers.into_iter().chain(request.secret_headers);
    headers.fold(builder, |it, (name, value)| it.header(name, value)).body(request.body).unwrap()
}

fn whole(reply: Response<Vec<u8>>) -> Answer {
    let headers =
        reply.headers().iter().map(|(name, value)| (name.to_string(), value.to_str().unwrap().into())).collect();
    Answer::Whole(HttpReply { status: reply.status().as_u16(), headers, body: reply.into_body() })
}

fn refused() -> Answer {
    Answer::NotSent(Message::verbatim("connection refused"))
}

fn no_reply() -> Answer {
    Answer::Broken { error: Message::verbatim("no reply"), partial: None }
}

fn reply(status: u16, body: Value) -> Response<String> {
    let builder = Response::builder().status(status);
    match body {
        Value::Null => builder.body(String::new()).unwrap(),
        body if body.get("title").is_some() => {
            builder.header("content-type", "application/problem+json").body(body.to_string()).unwrap()
        }
        body => builder.header("content-type", "application/json").body(body.to_string()).unwrap(),
    }
}

fn header<'a>(request: &'a Request<Vec<u8>>, name: &str) -> &'a str {
    request.headers().get(name).map_or("", |value| value.to_str().unwrap())
}

fn parameter(request: &Request<Vec<u8>>, name: &str) -> Option<String> {
    let mut pairs = url::form_urlencoded::parse(request.uri().query()?.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into())
}

fn seconds(count: i64) -> TimeDelta {
    TimeDelta::seconds(count)
}
