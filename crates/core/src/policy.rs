//! The manager's choices, and what they mean for a sale at the counter and in the queue.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

use crate::{invalid::Invalid, message, message::Message};

/// When a regime's paper counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    WhenStamped,
    /// As above, but a sale that leaves without its stamp is issued anew in an offline form: under the same number if
    /// that was never sent, and otherwise as a second document that supersedes the first.
    WhenStampedOrOffline,
    /// The counter never waits, and the authority is told afterwards.
    WhenIssued,
}

impl Validity {
    pub fn waits_for_stamp(self) -> bool {
        self != Self::WhenIssued
    }

    pub fn has_offline_form(self) -> bool {
        self == Self::WhenStampedOrOffline
    }
}

/// What happens to a sale that has no stamp.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fallback {
    Block,
    Pending,
    Provisional,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WhenFull {
    Block,
    AskManager,
    Warn,
}

/// What happened at the counter. It never changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Stamped,
    Pending,
    Provisional,
    Blocked,
    /// The regime's paper is valid at once.
    Issued,
}

/// Why a sale left the counter without its stamp.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Rejected,
    Offline,
    QueueFull,
    /// The till stopped before the sale had an outcome.
    Interrupted,
    /// A refund whose original has no stamp yet.
    AwaitsOriginal,
    /// The authority holds a live document for the sale that differs from the one sent.
    Disputed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Policy {
    pub on_rejection: Fallback,
    pub on_offline: Fallback,
    pub queue_limit: u32,
    pub queue_max_age_s: u32,
    pub on_queue_full: WhenFull,
    pub counter_wait_ms: u32,
    pub retry_first_ms: u32,
    pub retry_max_ms: u32,
    pub max_attempts: u32,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            on_rejection: Fallback::Block,
            on_offline: Fallback::Provisional,
            queue_limit: 500,
            queue_max_age_s: 86_400,
            on_queue_full: WhenFull::Block,
            counter_wait_ms: 3_000,
            retry_first_ms: 5_000,
            retry_max_ms: 900_000,
            max_attempts: 50,
        }
    }
}

/// The choices that a regime's law leaves to the manager.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct LawfulChoices {
    pub on_rejection: Vec<Fallback>,
    pub on_offline: Vec<Fallback>,
    pub on_queue_full: Vec<WhenFull>,
    /// The most that `queue_max_age_s` may be: the authority's deadline, if it has one.
    pub deadline_s: Option<u32>,
    /// The most that `retry_max_ms` may be.
    pub longest_retry_ms: u32,
}

/// Standing sales that left the counter without their stamp.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Backlog {
    pub depth: u32,
    pub oldest_age_s: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fullness {
    Fine,
    /// At 80 % of either limit.
    Nearly,
    Full,
}

impl Policy {
    pub fn check(&self, lawful: &LawfulChoices) -> Result<(), Invalid> {
        let refuse = |message: Message| Err(Invalid::new("invalid_policy", message));
        for (name, allowed) in [
            ("on_rejection", lawful.on_rejection.contains(&self.on_rejection)),
            ("on_offline", lawful.on_offline.contains(&self.on_offline)),
            ("on_queue_full", lawful.on_queue_full.contains(&self.on_queue_full)),
        ] {
            if !allowed {
                return refuse(message!("policy-choice-unlawful", setting = name));
            }
        }
        for (name, value, least, most) in [
            ("queue_limit", self.queue_limit, 1, 1_000_000),
            ("queue_max_age_s", self.queue_max_age_s, 1, lawful.deadline_s.unwrap_or(366 * 86_400)),
            ("counter_wait_ms", self.counter_wait_ms, 0, 60_000),
            ("retry_first_ms", self.retry_first_ms, 1, 86_400_000),
            ("retry_max_ms", self.retry_max_ms, 1, lawful.longest_retry_ms),
            ("max_attempts", self.max_attempts, 1, 100_000),
        ] {
            if !(least..=most).contains(&value) {
                return refuse(message!(
                    "out-of-range",
                    name = name,
                    least = least.to_string(),
                    most = most.to_string()
                ));
            }
        }
        Ok(())
    }

    pub fn fullness(&self, backlog: Backlog) -> Fullness {
        let reaches = |percent: u64| {
            u64::from(backlog.depth) * 100 >= u64::from(self.queue_limit) * percent
                || u64::from(backlog.oldest_age_s) * 100 >= u64::from(self.queue_max_age_s) * percent
        };
        match (reaches(100), reaches(80)) {
            (true, _) => Fullness::Full,
            (_, true) => Fullness::Nearly,
            _ => Fullness::Fine,
        }
    }

    /// The wait after `failures` failed tries. Jitter takes up to a fifth off, so tills do not retry in step.
    pub fn backoff(&self, failures: u32, jitter: &mut fastrand::Rng) -> Duration {
        let full_ms = (u64::from(self.retry_first_ms) << failures.min(31)).min(self.retry_max_ms.into());
        Duration::from_millis(full_ms - jitter.u64(0..=full_ms / 5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warns_at_four_fifths_of_either_limit() {
        let fullness = |depth, oldest_age_s| Policy::default().fullness(Backlog { depth, oldest_age_s });
        assert_eq!(fullness(399, 69_119), Fullness::Fine);
        assert_eq!((fullness(400, 0), fullness(1, 69_120)), (Fullness::Nearly, Fullness::Nearly));
    }

    #[test]
    fn delays_double_up_to_the_ceiling() {
        let mut jitter = fastrand::Rng::with_seed(1);
        for (failures, full_ms) in [(0, 5_000), (1, 10_000), (7, 640_000), (8, 900_000), (u32::MAX, 900_000)] {
            let delay_ms = Policy::default().backoff(failures, &mut jitter).as_millis();
            assert!((full_ms * 4 / 5..=full_ms).contains(&delay_ms), "{failures}: {delay_ms}");
        }
    }
}
