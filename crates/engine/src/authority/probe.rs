//! The cheap request that finds out whether the authority answers, as often as the authority allows one.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{document::Event, exchange::Operation, message};
use sello_fiscal::{Call, LinkSign, Reading, Regime};
use sello_ledger::Sent;
use sello_runtime::{Clock, Result, Store, Tasks};

use super::{
    link::{AuthorityLink, ExchangeResult, LinkState, evidence},
    pace::Pace,
};
use crate::{drafting::registrar::Registrar, objections::Objections};

/// How long a request that asks for a probe waits to hear from it.
const BRIEF_WAIT: Duration = Duration::from_millis(500);

#[derive(new)]
pub struct Prober {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    tasks: Tasks,
    link: Arc<AuthorityLink>,
    registrar: Arc<Registrar>,
}

impl Prober {
    /// Asks the authority now, if it allows that, and waits for the answer.
    pub async fn test_connection(self: &Arc<Self>) -> Result<LinkState> {
        let prober = self.clone();
        self.tasks.spawn(async move { prober.probe_even_if_suspended().await }).await?;
        self.record_outage()?;
        Ok(self.link.state())
    }

    /// Probes at once, and waits a moment so that the caller's next sale already knows. A process that runs no workers,
    /// such as a command, leaves that to the one that does.
    pub async fn probe_now(self: &Arc<Self>) {
        if !self.tasks.has_workers() {
            return;
        }
        let prober = self.clone();
        let probe = self.tasks.spawn(async move { prober.probe_even_if_suspended().await });
        let _ = tokio::time::timeout(BRIEF_WAIT, probe).await;
    }

    pub(crate) fn link(&self) -> &AuthorityLink {
        &self.link
    }

    /// Returns whether the authority answers. While it allows no probe, that is what was last known.
    pub(crate) async fn probe(&self) -> bool {
        let suspension = self.store.read(Objections::of).ok().and_then(|objections| objections.suspended);
        let Some(reason) = suspension else { return self.probe_even_if_suspended().await };
        if self.link.state() == LinkState::Checking {
            self.link.assume(LinkState::CredentialsRefused(reason.message));
        }
        false
    }

    /// For a manager, who may have had a suspension lifted.
    async fn probe_even_if_suspended(&self) -> bool {
        let call = match self.build_call() {
            Ok(call) => call,
            Err(error) => {
                self.link.assume(LinkState::CredentialsRefused(error.message()));
                return false;
            }
        };
        // A turn that cannot be recorded is not taken, or a full disk would lift the authority's limit.
        if !self.take_turn().unwrap_or(false) {
            self.recall_link();
            return self.link.is_up();
        }
        let sent = evidence(Operation::Probe, &call, self.clock.now());
        let result = self.link.transmit_probe(call, None).await;
        if let Err(error) = self.record_probe(&sent, &result) {
            tracing::warn!(%error, "a probe could not be recorded");
        }
        result.reading.link == LinkSign::Up
    }

    fn build_call(&self) -> Result<Call> {
        let registration = self.store.read(|db| self.registrar.registration_with_credentials(db))?;
        Ok(self.regime.filing().probe(&registration, self.clock.now())?)
    }

    /// Returns whether the authority allows a probe now, and if so counts this one.
    fn take_turn(&self) -> Result<bool> {
        if self.link.probe_allowed_at()?.is_some() {
            return Ok(false);
        }
        let spacing = self.regime.rules().probe_spacing;
        if spacing.is_zero() {
            return Ok(true);
        }
        self.store.write(|tx| {
            let is_free = Pace::of(tx)?.probe_allowed_at(tx.now()).is_none();
            if is_free {
                // The authority counts a taxpayer's probes, from however many computers they come.
                let sharers = tx.computers()?.working().count().max(1) as u32;
                Pace::change(tx, |pace| pace.next_probe_at = Some(tx.now() + spacing * sharers))?;
            }
            Ok(is_free)
        })
    }

    /// Only an answered probe is evidence. An outage would otherwise fill the ledger.
    fn record_probe(&self, sent: &Sent, result: &ExchangeResult) -> Result<()> {
        if result.received.status.is_some() {
            return self.store.write(|tx| {
                Pace::change(tx, |pace| pace.was_refused = result.reading.link == LinkSign::CredentialsRefused)?;
                let request = tx.add_request(&[], sent)?;
                self.link.record_reply(tx, request, result)
            });
        }
        // One that never arrived does not count against the authority's limit.
        if result.reading.event == Event::NotTaken && self.link.probe_allowed_at()?.is_some() {
            self.store.write(|tx| Pace::change(tx, |pace| pace.next_probe_at = None))?;
        }
        Ok(())
    }

    /// After a restart with no probe allowed, the link is as the last run left it.
    fn recall_link(&self) {
        if self.link.state() != LinkState::Checking {
            return;
        }
        let last_run = self.store.read(|db| Ok((Pace::of(db)?, db.has_open_outage()?)));
        let state = match last_run {
            Ok((pace, false)) if !pace.is_silenced(self.clock.now()) => match Reading::certificate_refused().failure {
                Some(refusal) if pace.was_refused => LinkState::CredentialsRefused(refusal.message),
                _ => LinkState::Up,
            },
            _ => LinkState::Down(message!("probe-too-soon")),
        };
        self.link.assume(state);
    }

    /// Keeps the list of outages in step with the link.
    pub(crate) fn record_outage(&self) -> Result<()> {
        let is_open = self.store.read(|db| Ok(db.has_open_outage()?))?;
        match self.link.state() {
            LinkState::Down(message) if !is_open => self.store.write(|tx| Ok(tx.start_outage(&message, tx.now())?)),
            LinkState::Up if is_open => self.store.write(|tx| Ok(tx.end_outage(tx.now())?)),
            _ => Ok(()),
        }
    }
}
