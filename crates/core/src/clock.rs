//! The trusted clock: the authority's time, carried forward on a monotonic clock.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

/// A system clock further than this from the authority's earns a warning.
pub const DRIFT_WARNING: TimeDelta = TimeDelta::minutes(1);

/// A slow clock that has gained less than this may just as well have been switched off over a weekend.
const LONGEST_USUAL_CLOSURE: TimeDelta = TimeDelta::days(2);

/// Both of the machine's clocks at one moment.
#[derive(Debug, Clone, Copy)]
pub struct MachineTime {
    pub system: DateTime<Utc>,
    /// Never jumps, and counts sleep.
    pub monotonic: Duration,
}

/// What survives a restart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockMemory {
    pub offset_ms: i64,
    pub last_trusted: DateTime<Utc>,
}

impl ClockMemory {
    /// The system clock plus the old offset, unless the system clock looks to have been put right since.
    fn estimate(&self, system: DateTime<Utc>) -> DateTime<Utc> {
        let offset = TimeDelta::try_milliseconds(self.offset_ms).unwrap_or_default();
        let shifted = system.checked_add_signed(offset).unwrap_or(system);
        // How long the till was off, if the system clock is right now.
        let away = system - self.last_trusted;
        let was_put_back = shifted < self.last_trusted - DRIFT_WARNING;
        let was_put_forward = offset > LONGEST_USUAL_CLOSURE && offset > away;
        let is_right_now = away > -DRIFT_WARNING && (was_put_back || was_put_forward);
        (if is_right_now { system } else { shifted }).max(self.last_trusted)
    }

    /// Someone has set the system clock.
    pub fn has_jumped_from(&self, other: &Self) -> bool {
        self.offset_ms.abs_diff(other.offset_ms) > DRIFT_WARNING.num_milliseconds().unsigned_abs()
    }

    /// By enough to be worth a write.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.offset_ms.abs_diff(other.offset_ms) >= 500
            || (self.last_trusted - other.last_trusted).abs() >= TimeDelta::seconds(1)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct TrustedClock {
    anchor: DateTime<Utc>,
    anchored_at: Duration,
    is_estimate: bool,
}

impl TrustedClock {
    pub fn start(memory: Option<ClockMemory>, now: MachineTime) -> Self {
        let anchor = memory.map_or(now.system, |memory| memory.estimate(now.system));
        Self { anchor, anchored_at: now.monotonic, is_estimate: true }
    }

    /// To the millisecond, which is what the ledger keeps.
    pub fn now(&self, monotonic: Duration) -> DateTime<Utc> {
        let elapsed_ms = monotonic.saturating_sub(self.anchored_at).as_millis() as i64;
        DateTime::from_timestamp_millis(self.anchor.timestamp_millis() + elapsed_ms).unwrap_or(self.anchor)
    }

    pub fn is_estimate(&self) -> bool {
        self.is_estimate
    }

    /// Takes in the time on a reply, and returns how far the clock moved.
    ///
    /// The authority read its clock somewhere between `sent` and `received`. A time that fits that
    /// window is left alone, so network jitter never makes the clock run backwards. `slack` is how coarse its time is.
    pub fn learn(
        &mut self,
        authority: DateTime<Utc>,
        sent: Duration,
        received: Duration,
        slack: Duration,
    ) -> TimeDelta {
        let round_trip = TimeDelta::from_std(received.saturating_sub(sent) + slack).unwrap_or_default();
        let latest = authority.checked_add_signed(round_trip + TimeDelta::milliseconds(2)).unwrap_or(authority);
        let ours = self.now(received);
        let anchor = ours.clamp(authority, latest);
        *self = Self { anchor, anchored_at: received, is_estimate: false };
        anchor - ours
    }

    /// How far the system clock runs ahead of the trusted one.
    pub fn drift(&self, now: MachineTime) -> TimeDelta {
        now.system - self.now(now.monotonic)
    }

    /// `None` while the time is an estimate, which must not become the next start's floor.
    pub fn memory(&self, now: MachineTime) -> Option<ClockMemory> {
        let offset_ms = -self.drift(now).num_milliseconds();
        (!self.is_estimate).then(|| ClockMemory { offset_ms, last_trusted: self.now(now.monotonic) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: i64 = 86_400;

    fn at(seconds: i64) -> DateTime<Utc> {
        DateTime::from_timestamp(1_800_000_000 + seconds, 0).unwrap()
    }

    fn reading(system: i64, monotonic: u64) -> MachineTime {
        MachineTime { system: at(system), monotonic: Duration::from_secs(monotonic) }
    }

    fn corrected_from(system: i64) -> TrustedClock {
        let mut clock = TrustedClock::start(None, reading(system, 0));
        clock.learn(at(0), Duration::ZERO, Duration::ZERO, Duration::ZERO);
        clock
    }

    #[test]
    fn the_authority_overrules_a_wrong_system_clock() {
        for wrong in [DAY, -DAY] {
            let clock = corrected_from(wrong);
            assert_eq!(clock.now(Duration::from_secs(5)).timestamp(), at(5).timestamp());
            assert!(clock.drift(reading(wrong + 5, 5)).abs() > DRIFT_WARNING);
            assert!(!clock.is_estimate());
        }
    }

    #[test]
    fn sleep_moves_it_and_a_system_jump_does_not() {
        let memory = corrected_from(0).memory(reading(-30 * DAY, 8 * 3_600)).unwrap();
        assert_eq!(memory.last_trusted, at(8 * 3_600));
    }

    #[test]
    fn an_offline_restart_adds_the_last_offset_and_never_goes_back() {
        let memory = corrected_from(-DAY).memory(reading(100 - DAY, 100));
        let restarted = TrustedClock::start(memory, reading(500 - DAY, 0));
        assert_eq!((restarted.now(Duration::ZERO), restarted.is_estimate()), (at(500), true));
        assert_eq!(restarted.memory(reading(500 - DAY, 0)), None);
        assert_eq!(TrustedClock::start(memory, reading(-9_000 * DAY, 0)).now(Duration::ZERO), at(100));
    }

    #[test]
    fn an_offset_is_dropped_only_if_the_system_clock_has_been_put_right() {
        const YEAR: i64 = 365 * DAY;
        const NIGHT: i64 = DAY / 2;
        for (error_before, error_after, away) in [
            (-YEAR, 0, NIGHT),
            (YEAR, 0, NIGHT),
            (-YEAR, -YEAR, NIGHT),
            (YEAR, YEAR, NIGHT),
            (-7_200, -7_200, 30 * DAY),
            (-DAY, -DAY, 3 * DAY / 2),
        ] {
            let memory = corrected_from(error_before).memory(reading(error_before, 0));
            let restarted = TrustedClock::start(memory, reading(away + error_after, 0));
            let dated = restarted.now(Duration::ZERO);
            assert_eq!(dated.timestamp(), at(away).timestamp(), "{error_before} {error_after} {away}");
        }
    }

    #[test]
    fn a_slow_reply_does_not_drag_a_right_clock_back() {
        let moved = corrected_from(0).learn(at(10), Duration::from_secs(10), Duration::from_secs(14), Duration::ZERO);
        assert_eq!(moved, TimeDelta::zero());
    }
}
