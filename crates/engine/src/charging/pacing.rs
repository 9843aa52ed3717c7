//! When each charge is next asked about. A till has no public address, so it has to poll.

use std::{collections::BTreeMap, time::Duration};

use parking_lot::Mutex;
use sello_core::charge::{Charge, Work};
use uuid::Uuid;

/// Long enough for any provider's list to have caught up, and soon enough to find the customer again.
const RECHECK_GAP: Duration = Duration::from_secs(10 * 60);

/// Every exchange is kept for good, so the gaps grow once nobody can still be waiting at the till.
fn gap_after(rounds: u32) -> Duration {
    Duration::from_secs(match rounds {
        ..60 => 1,
        60..200 => 2,
        200..230 => 30,
        _ => 15 * 60,
    })
}

/// It is not kept across a start, after which every open charge is due.
#[derive(Default)]
pub(super) struct Pacing {
    waits: Mutex<BTreeMap<Uuid, Wait>>,
}

struct Wait {
    work: Work,
    is_approved: bool,
    rounds: u32,
    /// On the monotonic clock.
    until: Duration,
}

impl Pacing {
    /// Zero if someone has given it other work since its last attempt.
    pub fn time_left(&self, charge: &Charge, now: Duration) -> Duration {
        let waits = self.waits.lock();
        let wait = waits.get(&charge.id).filter(|wait| Some(wait.work) == charge.work());
        wait.map_or(Duration::ZERO, |wait| wait.until.saturating_sub(now))
    }

    pub fn end_attempt(&self, charge: &Charge, now: Duration) {
        let mut waits = self.waits.lock();
        let is_approved = charge.approval().is_some();
        let earlier = waits.remove(&charge.id).filter(|wait| wait.is_approved == is_approved);
        let Some(work) = charge.work() else { return };
        let rounds = earlier.map_or(0, |wait| wait.rounds.saturating_add(1));
        let gap = if work == Work::Recheck { RECHECK_GAP } else { gap_after(rounds) };
        waits.insert(charge.id, Wait { work, is_approved, rounds, until: now + gap });
    }

    /// A recheck is only worth anything late.
    pub fn hasten(&self, is_meant: impl Fn(Uuid) -> bool) {
        self.waits.lock().retain(|id, wait| wait.work == Work::Recheck || !is_meant(*id));
    }
}
