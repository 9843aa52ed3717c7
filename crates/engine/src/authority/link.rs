//! The link to the authority. Every request passes through it, and every answer tells it about the link and the time.

use std::{fmt, sync::Arc, time::Duration};

use chrono::{Datelike, TimeDelta, Timelike};
use derive_new::new;
use parking_lot::Mutex;
use sello_core::{Message, document::Event, exchange::Operation, message};
use sello_fiscal::{Answer, Call, InvoiceHost, LinkSign, Notice, Reading, Regime, Transport};
use sello_ledger::{Read, Received, Sent, Time, Write};
use sello_runtime::{Clock, Result, Store, Tx};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    estimates,
    hangs::Hangs,
    invoice_route::{InvoiceRoute, Route},
    pace::Pace,
};
use crate::objections::Objections;

/// A silence that comes back from the computers it was passed to is a little longer, and no news.
const SILENCE_SLACK: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum LinkState {
    /// The first probe is still out.
    #[default]
    Checking,
    Up,
    Down(Message),
    CredentialsRefused(Message),
}

/// For a log.
impl fmt::Display for LinkState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checking => write!(f, "checking"),
            Self::Up => write!(f, "up"),
            Self::Down(cause) => write!(f, "down: {cause}"),
            Self::CredentialsRefused(cause) => write!(f, "credentials refused: {cause}"),
        }
    }
}

impl LinkState {
    pub fn trouble(self) -> Option<Message> {
        match self {
            Self::Down(message) | Self::CredentialsRefused(message) => Some(message),
            Self::Checking | Self::Up => None,
        }
    }
}

/// What a new sale would meet at the authority.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outlook {
    Reachable,
    Unreachable,
    /// It answers its status and leaves submissions hanging.
    Stalled {
        is_trial_due: bool,
    },
}

/// What came of one request.
pub(crate) struct ExchangeResult {
    pub reading: Reading,
    pub received: Received,
    /// Set if it was about a goods invoice.
    pub host: Option<InvoiceHost>,
    link_came_back: bool,
    clock_moved: TimeDelta,
    /// The clock had been an estimate until this.
    ended_estimate: bool,
}

#[derive(Default)]
struct Observed {
    state: LinkState,
    /// When the request that showed this was sent, on the monotonic clock.
    as_of: Duration,
}

#[derive(new)]
pub struct AuthorityLink {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    transport: Arc<dyn Transport>,
    on_latency: Box<dyn Fn(Operation, Duration) + Send + Sync>,
    #[new(default)]
    observed: Mutex<Observed>,
    #[new(default)]
    hangs: Mutex<Hangs>,
    #[new(default)]
    probe_wanted: Notify,
    #[new(default)]
    invoice_route: InvoiceRoute,
}

/// The request as the ledger keeps it.
pub(crate) fn evidence(operation: Operation, call: &Call, at: Time) -> Sent {
    Sent {
        operation,
        method: call.request.method.to_owned(),
        url: call.request.url.clone(),
        headers: call.request.masked_headers(),
        body: call.request.body.clone(),
        at,
    }
}

impl AuthorityLink {
    pub fn state(&self) -> LinkState {
        self.observed.lock().state.clone()
    }

    pub fn is_up(&self) -> bool {
        self.state() == LinkState::Up
    }

    /// As a cashier should see it: an authority that takes no submissions is away, whatever its status says.
    pub fn state_at_counter(&self) -> LinkState {
        match self.state() {
            LinkState::Up if self.is_stalled() => LinkState::Down(message!("authority-hangs")),
            state => state,
        }
    }

    /// Returns once the first probe is back, which sets the clock.
    pub async fn until_checked(&self) {
        self.store.signals().until(|| self.state() != LinkState::Checking).await;
    }

    /// Has the watcher probe as soon as the authority allows.
    pub fn ask_for_probe(&self) {
        self.probe_wanted.notify_one();
    }

    pub(crate) async fn until_probe_wanted(&self) {
        self.probe_wanted.notified().await;
    }

    /// When the authority next allows a probe, if it does not now.
    pub fn probe_allowed_at(&self) -> Result<Option<Time>> {
        Ok(self.store.read(Pace::of)?.probe_allowed_at(self.clock.now()))
    }

    /// How much longer the authority wants to hear nothing from the taxpayer.
    pub fn silence_left(&self) -> Result<Duration> {
        Ok(self.clock.time_until(self.store.read(Pace::of)?.silent_until))
    }

    /// For a silence that another of the shop's computers was asked for.
    pub fn keep_silent(&self, length: Duration) -> Result<()> {
        if length <= self.silence_left()? + SILENCE_SLACK {
            return Ok(());
        }
        self.store.write(|tx| Pace::change(tx, |pace| pace.silent_until = Some(tx.now() + length)))?;
        self.assume(LinkState::Down(message!("silence-passed-on")));
        Ok(())
    }

    /// What the sandbox imposed or objected to does not hold in production.
    pub fn leave_sandbox(&self, tx: &Tx) -> Result<()> {
        tx.end_outage(tx.now())?;
        Pace::change(tx, |pace| *pace = Pace::default())?;
        Objections::change(tx, |objections| *objections = Objections::default())
    }

    pub fn forget_hangs(&self) {
        *self.hangs.lock() = Hangs::default();
    }

    pub(crate) fn is_stalled(&self) -> bool {
        self.hangs.lock().is_stalled()
    }

    /// What a new sale would meet.
    pub(crate) fn outlook(&self, db: &Read) -> Result<Outlook> {
        if self.state().trouble().is_some() || Pace::of(db)?.is_silenced(self.clock.now()) {
            return Ok(Outlook::Unreachable);
        }
        let now = self.clock.monotonic();
        let hangs = self.hangs.lock();
        Ok(if hangs.is_stalled() {
            Outlook::Stalled { is_trial_due: hangs.is_trial_due(now) }
        } else {
            Outlook::Reachable
        })
    }

    pub(crate) fn invoice_route(&self) -> &InvoiceRoute {
        &self.invoice_route
    }

    pub fn invoice_notice(&self) -> Option<Notice> {
        let Route::Closed(trouble) = self.invoice_route.now() else { return None };
        Some(Notice::warning("invoices_unreachable", message!("invoices-unreachable", cause = trouble)))
    }

    /// What a new sale to a company would meet.
    pub(crate) fn invoice_outlook(&self, db: &Read) -> Result<Outlook> {
        let is_open = matches!(self.invoice_route.now(), Route::Open(_));
        let is_silenced = Pace::of(db)?.are_invoices_silenced(self.clock.now());
        Ok(if is_open && !is_silenced { Outlook::Reachable } else { Outlook::Unreachable })
    }

    /// A hanging submission costs a number only where the sale is then issued anew in an offline form.
    pub(crate) fn watch_for_hangs(&self, operation: Operation, document_id: Uuid, reading: &Reading) {
        if self.regime.rules().validity.has_offline_form() {
            let now = self.clock.monotonic();
            self.hangs.lock().note(operation, document_id, reading, now);
        }
    }

    /// Takes the link to be in that state, without a request to show it.
    pub(crate) fn assume(&self, state: LinkState) {
        self.observe(state, self.clock.monotonic());
    }

    /// Sends the request once, and reads what comes back. `host` is given for a goods invoice.
    pub(crate) async fn transmit(&self, operation: Operation, call: Call, host: Option<InvoiceHost>) -> ExchangeResult {
        self.exchange(operation, call, host, LinkSign::Unclear).await
    }

    /// The same for a probe. It is about no document, so if it fails, the link is at fault.
    pub(crate) async fn transmit_probe(&self, call: Call, host: Option<InvoiceHost>) -> ExchangeResult {
        self.exchange(Operation::Probe, call, host, LinkSign::Down).await
    }

    /// `if_unclear` is what an answer shows of the link when it is missing or cannot be read.
    async fn exchange(
        &self,
        operation: Operation,
        call: Call,
        host: Option<InvoiceHost>,
        if_unclear: LinkSign,
    ) -> ExchangeResult {
        let (request, reader) = call.split();
        let sent = self.clock.monotonic();
        let answer = self.transport.send(request, self.regime.rules().request_timeout).await;
        let ended = self.clock.monotonic();
        (self.on_latency)(operation, ended.saturating_sub(sent));

        let (reading, reply, error) = match answer {
            Answer::Whole(reply) => (reader.read(&reply), Some(reply), None),
            Answer::NotSent(error) => {
                let message = message!("authority-unreachable", error = error.clone());
                (Reading::failed(Event::NotTaken, LinkSign::Down, "unreachable", message), None, Some(error))
            }
            Answer::Broken { error, partial } => {
                let message = message!("authority-silent", error = error.clone());
                (Reading::failed(Event::Unanswered, LinkSign::Unclear, "no_answer", message), partial, Some(error))
            }
        };
        let received = Received {
            status: reply.as_ref().map(|reply| reply.status),
            headers: reply.as_ref().map(|reply| reply.headers.clone()).unwrap_or_default(),
            body: reply.map(|reply| reply.body),
            error,
            at: self.clock.now(),
        };
        let mut result = ExchangeResult {
            reading,
            received,
            host,
            link_came_back: false,
            clock_moved: TimeDelta::zero(),
            ended_estimate: false,
        };
        if result.reading.link == LinkSign::Unclear {
            result.reading.link = if_unclear;
        }
        let is_news = match host {
            Some(host) => self.learn_of_route(&mut result, host, operation),
            None => self.learn_of_link(&mut result, sent),
        };
        if is_news {
            self.learn_time(&mut result, sent, ended);
        }
        result
    }

    /// Returns whether the reply is clear, and the latest word on the link.
    fn learn_of_link(&self, result: &mut ExchangeResult, sent: Duration) -> bool {
        let Some(state) = self.state_shown_by(&result.reading) else { return false };
        let Some(before) = self.observe(state.clone(), sent) else { return false };
        result.link_came_back = before != LinkState::Up && state == LinkState::Up;
        true
    }

    /// Returns whether the reply is clear.
    fn learn_of_route(&self, result: &mut ExchangeResult, host: InvoiceHost, operation: Operation) -> bool {
        if let Some(route) = self.invoice_route.note(host, operation, &result.reading) {
            tracing::info!(tenant_id = %self.store.tenant_id(), ?route, "the route of goods invoices changed");
            match route {
                Route::Open(_) => result.link_came_back = true,
                Route::Closed(_) => self.invoice_route.ask_for_look(),
            }
            self.store.signals().announce();
        }
        result.reading.link != LinkSign::Unclear
    }

    /// `sent` and `ended` are on the monotonic clock.
    fn learn_time(&self, result: &mut ExchangeResult, sent: Duration, ended: Duration) {
        let Some(time) = result.reading.authority_time.filter(|time| (2000..2200).contains(&time.year())) else {
            return;
        };
        // A time in whole seconds may be up to a second behind the authority's clock.
        let slack = if time.nanosecond() == 0 { Duration::from_secs(1) } else { Duration::ZERO };
        result.ended_estimate = self.clock.is_estimate();
        result.clock_moved = self.clock.learn(time, sent, ended, slack);
        result.received.at = self.clock.now();
    }

    fn state_shown_by(&self, reading: &Reading) -> Option<LinkState> {
        let message = reading.failure.as_ref().map_or(Message::verbatim(""), |failure| failure.message.clone());
        let is_silenced = || self.store.glance(Pace::of).is_ok_and(|pace| pace.is_silenced(self.clock.now()));
        match reading.link {
            LinkSign::Unclear => None,
            // It answers a request that left before the authority asked for silence.
            LinkSign::Up if is_silenced() => None,
            LinkSign::Up => Some(LinkState::Up),
            LinkSign::Down => Some(LinkState::Down(message)),
            LinkSign::CredentialsRefused => Some(LinkState::CredentialsRefused(message)),
        }
    }

    /// Returns the state before, or `None` if a request that was sent later has already said more.
    fn observe(&self, state: LinkState, sent: Duration) -> Option<LinkState> {
        let before = {
            let mut observed = self.observed.lock();
            if sent < observed.as_of {
                return None;
            }
            std::mem::replace(&mut *observed, Observed { state: state.clone(), as_of: sent }).state
        };
        if before != state {
            tracing::info!(tenant_id = %self.store.tenant_id(), %state, "the link to the authority changed");
            self.store.signals().queue.notify_one();
            self.store.signals().announce();
        }
        if before != LinkState::Checking && (before == LinkState::Up) != (state == LinkState::Up) {
            self.ask_for_probe();
        }
        Some(before)
    }

    /// Records the reply, and what it says of the time, the pace and the tenant's rights.
    pub(crate) fn record_reply(&self, tx: &Tx, request: i64, result: &ExchangeResult) -> Result<()> {
        tx.add_reply(request, &result.received)?;
        self.clock.remember(tx)?;
        if result.ended_estimate {
            estimates::note_correction(tx, result.clock_moved)?;
        }
        Pace::change(tx, |pace| {
            pace.follow_clock(result.clock_moved);
            pace.obey(result.reading.pause, result.host, tx.now());
        })?;
        Objections::change(tx, |objections| objections.note_access(&result.reading))?;
        // Otherwise every wait would grow by as much as the clock went back.
        if result.clock_moved < -TimeDelta::seconds(1) {
            tx.shift_entries(result.clock_moved)?;
        }
        if result.link_came_back {
            hasten(tx, tx.now())?;
        }
        Ok(())
    }
}

/// Makes the waiting entries due. One that failed on its own account keeps its backoff, within the policy's longest.
pub fn hasten(tx: &Write, now: Time) -> Result<()> {
    let longest_wait = TimeDelta::milliseconds(tx.policy()?.settings.retry_max_ms.into());
    Ok(tx.hasten_entries(now, now + longest_wait)?)
}
