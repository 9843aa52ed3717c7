//! Whether the authority can be reached, and the probe that finds out.

use std::{sync::Arc, time::Duration};

use sello_core::document::Event;
use sello_fiscal::{Call, LinkSign, Reading};
use serde::Serialize;

use super::{exchange::evidence, objections::Objections};
use crate::{Account, Result};

/// While all is well, a probe only keeps the clock fresh.
const IDLE_PROBE_GAP: Duration = Duration::from_secs(15 * 60);
const SHORTEST_PROBE_GAP: Duration = Duration::from_millis(50);
/// How long a request that asks for a probe waits to hear from it.
const BRIEF_WAIT: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
#[schema(as = AuthorityLink)]
pub enum Link {
    /// The first probe is still out.
    #[default]
    Checking,
    Up,
    Down {
        message: String,
    },
    CredentialsRefused {
        message: String,
    },
}

impl Link {
    pub fn trouble(self) -> Option<String> {
        match self {
            Self::Down { message } | Self::CredentialsRefused { message } => Some(message),
            Self::Checking | Self::Up => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct LinkState {
    link: Link,
    /// When the request that showed this was sent.
    as_of: Duration,
}

impl Account {
    pub fn link(&self) -> Link {
        self.link.lock().link.clone()
    }

    /// As a cashier should see it: an authority that takes no submissions is away, whatever its status says.
    pub(crate) fn link_at_counter(&self) -> Link {
        match self.link() {
            Link::Up if self.hangs.lock().is_stalled() => {
                Link::Down { message: "The authority says that it is up, but leaves sales unanswered.".into() }
            }
            link => link,
        }
    }

    /// Returns whether the link has just come up, or `None` if a later request has already said more.
    pub(super) fn observe(&self, reading: &Reading, sent: Duration) -> Option<bool> {
        let message = reading.failure.as_ref().map(|failure| failure.message.clone()).unwrap_or_default();
        let link = match reading.link {
            LinkSign::Unclear => return None,
            LinkSign::Up if self.is_silenced() => return None,
            LinkSign::Up => Link::Up,
            LinkSign::Down => Link::Down { message },
            LinkSign::CredentialsRefused => Link::CredentialsRefused { message },
        };
        let mut state = self.link.lock();
        if sent < state.as_of {
            return None;
        }
        let before = std::mem::replace(&mut *state, LinkState { link: link.clone(), as_of: sent }).link;
        drop(state);
        if before != link {
            tracing::info!(tenant_id = %self.id, ?link, "the link to the authority changed");
            self.wake_queue.notify_one();
            self.announce();
        }
        if before != Link::Checking && (before == Link::Up) != (link == Link::Up) {
            self.wake_link.notify_one();
        }
        Some(before != Link::Up && link == Link::Up)
    }

    /// Takes the link for down without a probe.
    pub(crate) fn lose_link(&self, message: &str) {
        self.observe(&Reading::failed(Event::NotTaken, LinkSign::Down, "unreachable", message), self.monotonic());
    }

    /// Returns whether the authority answers. While it allows no probe, that is what was last known.
    pub(crate) async fn probe(&self) -> bool {
        let suspended = self.read(|db| Objections::of(db, self.id)).ok().and_then(|it| it.suspended);
        let Some(reason) = suspended else { return self.probe_for_manager().await };
        if self.link() == Link::Checking {
            let refused = Reading::failed(Event::NotTaken, LinkSign::CredentialsRefused, &reason.code, reason.message);
            self.observe(&refused, self.monotonic());
        }
        false
    }

    /// The same, even where the authority has suspended the shop: a manager may have had that lifted.
    async fn probe_for_manager(&self) -> bool {
        let sent_at = self.now();
        let taxpayer = self.read(|db| self.taxpayer_with_credentials(db));
        let request = match taxpayer.and_then(|taxpayer| Ok(self.regime.request(&Call::Probe, &taxpayer, sent_at)?)) {
            Ok(request) => request,
            Err(error) => {
                let reading =
                    Reading::failed(Event::NotTaken, LinkSign::CredentialsRefused, "credentials", error.to_string());
                self.observe(&reading, self.monotonic());
                return false;
            }
        };
        if !self.reserve_probe() {
            self.assume_link();
            return self.link() == Link::Up;
        }
        let sent = evidence(&Call::Probe, &request, sent_at);
        let heard = self.transmit(&Call::Probe, request).await;
        // An outage would otherwise fill the ledger with probes that nobody answered.
        let filed = match heard.received.status {
            Some(_) => self.write(|tx| {
                self.change_pace(tx, |pace| pace.was_refused = heard.reading.link == LinkSign::CredentialsRefused)?;
                self.file_reply(tx, tx.add_request(self.id, &[], &sent)?, &heard)
            }),
            None if heard.reading.event == Event::NotTaken && self.next_probe_at().is_some() => {
                self.write(|tx| self.change_pace(tx, |pace| pace.next_probe_at = None))
            }
            None => Ok(()),
        };
        filed.unwrap_or_else(|error| tracing::warn!(%error, "a probe could not be recorded"));
        heard.reading.link == LinkSign::Up
    }

    /// Takes the next turn to probe, if there is one now.
    fn reserve_probe(&self) -> bool {
        let spacing = self.regime.rules().probe_spacing;
        if spacing.is_zero() || self.next_probe_at().is_some() {
            return self.next_probe_at().is_none();
        }
        let reserved = self.write(|tx| {
            let is_free = self.next_probe_at().is_none();
            self.change_pace(tx, |pace| pace.next_probe_at = Some(self.now() + spacing)).map(|()| is_free)
        });
        reserved.unwrap_or(true)
    }

    /// After a restart with no probe allowed, the link is as the last run left it.
    fn assume_link(&self) {
        if self.link() != Link::Checking {
            return;
        }
        if self.is_silenced() || self.read(|db| Ok(db.has_open_outage(self.id)?)).unwrap_or(true) {
            return self.lose_link("The authority was out of reach when last asked, and may not be asked again yet.");
        }
        let was_refused = self.pace.lock().was_refused;
        let reading = if was_refused { Reading::certificate_refused() } else { Reading::clear(Event::NotTaken) };
        self.observe(&reading, self.monotonic());
    }

    /// Keeps the list of outages in step with the link.
    fn note_outage(&self) -> Result<()> {
        let (link, is_open) = (self.link(), self.read(|db| Ok(db.has_open_outage(self.id)?))?);
        match link {
            Link::Down { message } if !is_open => {
                self.write(|tx| Ok(tx.start_outage(self.id, &message, self.now())?))
            }
            Link::Up if is_open => self.write(|tx| Ok(tx.end_outage(self.id, self.now())?)),
            _ => Ok(()),
        }
    }

    /// Asks the authority now, if it allows that, and waits for the answer.
    pub async fn test_connection(self: &Arc<Self>) -> Result<Link> {
        let account = self.clone();
        self.spawn(async move { account.probe_for_manager().await }).await?;
        self.note_outage().map(|()| self.link())
    }

    /// Probes at once, and waits a moment so that the caller's next sale already knows.
    pub async fn probe_now(self: &Arc<Self>) {
        if self.services.working.get().is_some() {
            let account = self.clone();
            drop(tokio::time::timeout(BRIEF_WAIT, self.spawn(async move { account.probe_for_manager().await })).await);
        }
    }

    pub(crate) async fn watch_link(self: Arc<Self>) {
        let mut failures = 0;
        loop {
            self.note_outage().unwrap_or_else(|error| tracing::warn!(%error, "an outage could not be recorded"));
            let was_allowed = self.next_probe_at().is_none();
            if self.services.stop.run_until_cancelled(self.probe()).await.is_none() {
                break;
            }
            self.note_outage().unwrap_or_else(|error| tracing::warn!(%error, "an outage could not be recorded"));
            if self.link() == Link::Up
                && let Some(Err(error)) = self.services.stop.run_until_cancelled(self.survey_series()).await
            {
                tracing::warn!(%error, "the authority could not be asked about a series");
            }
            failures = if self.link() == Link::Up { 0 } else { failures + 1 };
            let gap = match failures {
                0 if was_allowed => IDLE_PROBE_GAP,
                0 => self.time_until(self.next_probe_at()),
                _ => self.probe_gap(failures - 1).max(self.time_until(self.next_probe_at()).min(IDLE_PROBE_GAP)),
            };
            let goes_on = self.rest(&self.wake_link, Some(gap)).await;
            self.follow_system_clock()
                .unwrap_or_else(|error| tracing::warn!(%error, "the clock could not be recorded"));
            if !goes_on {
                break;
            }
        }
    }

    fn probe_gap(&self, failures: u32) -> Duration {
        let longest = self.regime.rules().probe_gap;
        let backoff =
            self.read(|db| Ok(db.policy(self.id)?.settings.backoff(failures, &mut self.services.host.jitter()?)));
        backoff.unwrap_or(longest).clamp(SHORTEST_PROBE_GAP, longest)
    }
}
