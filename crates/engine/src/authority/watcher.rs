//! The worker that probes: often while the authority is away, and seldom while all is well.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_fiscal::Regime;
use sello_runtime::{Clock, Host, Result, Store, Tasks};

use super::{probe::Prober, survey::Surveyor};

/// While all is well, a probe only keeps the clock fresh.
const IDLE_PROBE_GAP: Duration = Duration::from_secs(15 * 60);
const SHORTEST_PROBE_GAP: Duration = Duration::from_millis(50);

#[derive(new)]
pub(crate) struct LinkWatcher {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    host: Arc<dyn Host>,
    tasks: Tasks,
    prober: Arc<Prober>,
    surveyor: Surveyor,
}

impl LinkWatcher {
    pub async fn run(self: Arc<Self>) {
        let link = self.prober.link();
        let mut failures = 0;
        loop {
            let was_allowed = self.wait_for_turn().is_zero();
            if self.tasks.unless_stopping(self.look()).await.is_none() {
                break;
            }
            failures = if link.is_up() { 0 } else { failures + 1 };
            let gap = match failures {
                0 if was_allowed => IDLE_PROBE_GAP,
                0 => self.wait_for_turn(),
                _ => self.backoff(failures - 1).max(self.wait_for_turn().min(IDLE_PROBE_GAP)),
            };
            let goes_on = self.tasks.rest(link.until_probe_wanted(), Some(gap)).await;
            if let Err(error) = self.follow_system_clock() {
                tracing::warn!(%error, "the clock could not be recorded");
            }
            if !goes_on {
                break;
            }
        }
    }

    async fn look(&self) {
        // A sale may have shown an outage that this very probe finds to be over.
        self.record_outage();
        self.prober.probe().await;
        self.record_outage();
        if self.prober.link().is_up()
            && let Err(error) = self.surveyor.survey().await
        {
            tracing::warn!(%error, "the authority could not be asked about a series");
        }
    }

    fn record_outage(&self) {
        if let Err(error) = self.prober.record_outage() {
            tracing::warn!(%error, "an outage could not be recorded");
        }
    }

    /// How long until the authority allows a probe.
    fn wait_for_turn(&self) -> Duration {
        self.clock.time_until(self.prober.link().probe_allowed_at().unwrap_or_default())
    }

    fn backoff(&self, failures: u32) -> Duration {
        let longest = self.regime.rules().probe_gap;
        let backoff = self.store.read(|db| Ok(db.policy()?.settings.backoff(failures, &mut self.host.jitter()?)));
        backoff.unwrap_or(longest).clamp(SHORTEST_PROBE_GAP, longest)
    }

    /// The system clock may be put right while no reply comes to store the new offset.
    fn follow_system_clock(&self) -> Result<()> {
        if self.store.read(|db| self.clock.is_memory_outdated(db))? {
            self.store.write(|tx| self.clock.remember(tx))?;
        }
        Ok(())
    }
}
