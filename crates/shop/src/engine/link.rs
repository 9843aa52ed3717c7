//! Whether the authority can be reached, and the probe that finds out.

use std::{sync::Arc, time::Duration};

use sello_core::document::Event;
use sello_fiscal::{Address, Call, LinkSign, Reading};
use serde::Serialize;

use super::exchange::evidence;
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

    /// Returns whether the link has just come up, or `None` if a later request has already said more.
    pub(super) fn observe(&self, reading: &Reading, sent: Duration) -> Option<bool> {
        let message = reading.failure.as_ref().map(|failure| failure.message.clone()).unwrap_or_default();
        let link = match reading.link {
            LinkSign::Unclear => return None,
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
        if before == Link::Up && link != Link::Up {
            self.wake_link.notify_one();
        }
        Some(before != Link::Up && link == Link::Up)
    }

    /// Returns whether the authority answered.
    pub(crate) async fn probe(&self) -> bool {
        let sent_at = self.now();
        let request = self.tenant().and_then(|tenant| {
            let credentials = self.credentials(&tenant)?;
            let address = Address { tenant_id: self.id, environment: tenant.environment, credentials: &credentials };
            Ok(self.regime.request(&Call::Probe, &address, sent_at)?)
        });
        let request = match request {
            Ok(request) => request,
            Err(error) => {
                let reading =
                    Reading::failed(Event::NotTaken, LinkSign::CredentialsRefused, "credentials", error.to_string());
                self.observe(&reading, self.monotonic());
                return false;
            }
        };
        let sent = evidence(&Call::Probe, &request, sent_at);
        let heard = self.transmit(&Call::Probe, request).await;
        // An outage would otherwise fill the ledger with probes that nobody answered.
        if heard.received.status.is_some() {
            let filed: Result<()> = self.write(|tx| self.file_reply(tx, tx.add_request(self.id, None, &sent)?, &heard));
            filed.unwrap_or_else(|error| tracing::warn!(%error, "a probe could not be recorded"));
        }
        heard.reading.link == LinkSign::Up
    }

    /// Probes at once, and waits a moment so that the caller's next sale already knows.
    pub async fn probe_now(self: &Arc<Self>) {
        if self.services.working.get().is_some() {
            let account = self.clone();
            drop(tokio::time::timeout(BRIEF_WAIT, self.spawn(async move { account.probe().await })).await);
        }
    }

    pub(crate) async fn watch_link(self: Arc<Self>) {
        let mut failures = 0;
        while self.services.stop.run_until_cancelled(self.probe()).await.is_some() {
            let gap = if self.link() == Link::Up {
                failures = 0;
                IDLE_PROBE_GAP
            } else {
                failures += 1;
                self.probe_gap(failures - 1)
            };
            if !self.rest(&self.wake_link, Some(gap)).await {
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
