//! When "not found" can first be believed of a document or a charge. Until then, its unanswered request may still be
//! processed, and sending it again could stamp it or move its money twice.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_runtime::Clock;
use uuid::Uuid;

/// For one authority or provider.
#[derive(new)]
pub(crate) struct SettleTimes {
    request_timeout: Duration,
    settle_time: Duration,
    clock: Arc<Clock>,
    /// On the monotonic clock.
    #[new(default)]
    ends: Mutex<BTreeMap<Uuid, Duration>>,
}

impl SettleTimes {
    /// For those whose request has just gone unanswered.
    pub fn start(&self, ids: &[Uuid]) {
        self.start_after(Duration::ZERO, ids);
    }

    /// The last run's requests about these may still be on their way, so their settle time starts after a full timeout.
    pub fn start_for_last_run(&self, ids: &[Uuid]) {
        self.start_after(self.request_timeout, ids);
    }

    /// For one whose request turns out to have been processed.
    pub fn end(&self, id: Uuid) {
        self.ends.lock().remove(&id);
    }

    pub fn time_left(&self, id: Uuid) -> Duration {
        let end = self.ends.lock().get(&id).copied();
        end.map_or(Duration::ZERO, |end| end.saturating_sub(self.clock.monotonic()))
    }

    fn start_after(&self, delay: Duration, ids: &[Uuid]) {
        if ids.is_empty() {
            return;
        }
        let now = self.clock.monotonic();
        let end = now + delay + self.settle_time;
        let mut ends = self.ends.lock();
        ends.retain(|_, end| *end > now);
        ends.extend(ids.iter().map(|id| (*id, end)));
    }
}
