//! When to connect to a printer. Some ignore every connection that comes within 30 s of the last, ignored ones too.

use std::time::Duration;

use sello_core::Message;
use sello_receipt::link::Condition;

/// A drawer that opened later than this would open with nobody at it.
const PULSE_LIFE: Duration = Duration::from_secs(3);
const PULSE_RETRY_GAP: Duration = Duration::from_millis(200);
const RETRY_GAP: Duration = Duration::from_secs(1);
const IDLE_CHECK_GAP: Duration = Duration::from_secs(2 * 60);
/// After this many silences in a row, the printer is left alone for long enough to listen again.
const SILENCES_BEFORE_REST: u32 = 2;
const REST: Duration = Duration::from_secs(35);

/// All times are on the monotonic clock.
#[derive(Default)]
pub(super) struct Visits {
    seen: Option<(Condition, Option<Message>)>,
    last_ended: Duration,
    silences: u32,
    /// It has needed a rest, so a check that nobody asked for could cost a customer their receipt.
    is_touchy: bool,
    /// When each was asked for. They are never stored, so none outlives the moment.
    pulses: Vec<Duration>,
}

impl Visits {
    pub fn seen(&self) -> (Condition, Option<Message>) {
        self.seen.clone().unwrap_or((Condition::Unknown, None))
    }

    pub fn ask_for_pulse(&mut self, now: Duration) {
        self.pulses.retain(|asked| now < *asked + PULSE_LIFE);
        self.pulses.push(now);
    }

    pub fn has_pulses(&self, now: Duration) -> bool {
        self.pulses.iter().any(|asked| now < *asked + PULSE_LIFE)
    }

    /// How many are still wanted.
    pub fn take_pulses(&mut self, now: Duration) -> usize {
        self.pulses.drain(..).filter(|asked| now < *asked + PULSE_LIFE).count()
    }

    /// How long until the next connection, if one is called for at all.
    pub fn wait(&self, has_job: bool, now: Duration) -> Option<Duration> {
        let Some((condition, _)) = &self.seen else { return Some(Duration::ZERO) };
        let gap = match (condition.can_print(), self.has_pulses(now)) {
            _ if self.silences >= SILENCES_BEFORE_REST => REST,
            (false, true) => PULSE_RETRY_GAP,
            (false, false) => RETRY_GAP,
            (true, has_pulses) if has_pulses || has_job => Duration::ZERO,
            (true, _) if self.is_touchy => return None,
            (true, _) => IDLE_CHECK_GAP,
        };
        Some((self.last_ended + gap).saturating_sub(now))
    }

    /// Returns whether this is news.
    pub fn note(&mut self, seen: (Condition, Option<Message>), was_silent: bool, now: Duration) -> bool {
        self.silences = if was_silent { self.silences + 1 } else { 0 };
        self.is_touchy |= self.silences >= SILENCES_BEFORE_REST;
        self.last_ended = now;
        // Whoever reloads the paper has their hands where the drawer would shoot out.
        if !seen.0.can_print() && seen.0 != Condition::Unreachable {
            self.pulses.clear();
        }
        self.seen.replace(seen.clone()) != Some(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn a_printer_that_falls_silent_is_left_alone_for_over_thirty_seconds_and_never_checked_idly_again() {
        let mut visits = Visits::default();
        visits.note((Condition::Ready, None), false, seconds(0));
        assert!(visits.wait(false, seconds(0)) > Some(seconds(30)));
        for now in [10, 20] {
            visits.note((Condition::Unreachable, None), true, seconds(now));
        }
        visits.ask_for_pulse(seconds(20));
        assert!(visits.wait(true, seconds(20)) > Some(seconds(30)));
        visits.note((Condition::Ready, None), false, seconds(55));
        assert_eq!(visits.take_pulses(seconds(55)), 0);
        assert_eq!([true, false].map(|has_job| visits.wait(has_job, seconds(55))), [Some(Duration::ZERO), None]);
    }

    #[test]
    fn a_pulse_outlasts_a_refused_connection_but_not_three_seconds() {
        for (answers_at, pulses) in [(2, 1), (3, 0)] {
            let mut visits = Visits::default();
            visits.ask_for_pulse(seconds(0));
            visits.note((Condition::Unreachable, None), false, seconds(0));
            assert!(visits.wait(false, seconds(0)) < Some(seconds(1)));
            assert_eq!(visits.take_pulses(seconds(answers_at)), pulses);
        }
    }
}
