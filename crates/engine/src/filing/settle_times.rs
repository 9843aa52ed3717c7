//! When "not found" can first be believed of a document. Until then, its unanswered request may still be processed,
//! and sending it again could stamp it twice.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_fiscal::Regime;
use sello_runtime::Clock;
use uuid::Uuid;

#[derive(new)]
pub(crate) struct SettleTimes {
    regime: &'static dyn Regime,
    clock: Arc<Clock>,
    /// On the monotonic clock.
    #[new(default)]
    ends: Mutex<BTreeMap<Uuid, Duration>>,
}

impl SettleTimes {
    /// For documents whose request has just gone unanswered.
    pub fn start(&self, documents: &[Uuid]) {
        self.start_after(Duration::ZERO, documents);
    }

    /// The last run's requests about these may still be on their way, so their settle time starts after a full timeout.
    pub fn start_for_last_run(&self, documents: &[Uuid]) {
        self.start_after(self.regime.rules().request_timeout, documents);
    }

    pub fn time_left(&self, document_id: Uuid) -> Duration {
        let end = self.ends.lock().get(&document_id).copied();
        end.map_or(Duration::ZERO, |end| end.saturating_sub(self.clock.monotonic()))
    }

    fn start_after(&self, delay: Duration, documents: &[Uuid]) {
        if documents.is_empty() {
            return;
        }
        let now = self.clock.monotonic();
        let end = now + delay + self.regime.rules().settle_time;
        let mut ends = self.ends.lock();
        ends.retain(|_, end| *end > now);
        ends.extend(documents.iter().map(|id| (*id, end)));
    }
}
