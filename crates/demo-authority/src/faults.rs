use serde::{Deserialize, Serialize};

const LONGEST_LATENCY_MS: u32 = 600_000;
const WIDEST_SKEW_S: u32 = 10 * 366 * 86_400;

/// How the demo authority misbehaves for one tenant. Rates run from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Faults {
    /// Connections are refused.
    pub down: bool,
    /// Every reply is delayed; the work is done on arrival.
    pub latency_ms: u32,
    /// Its clock runs ahead, or behind if negative.
    pub clock_skew_s: i32,
    /// Submissions refused with a reason.
    pub reject: f64,
    /// Connections dropped before the work is done.
    pub lose_request: f64,
    /// Connections dropped after the work is done.
    pub lose_reply: f64,
    /// Submissions whose connection drops at once and that are stamped a second later.
    pub late: f64,
    /// Submissions answered with 500, half of them stamped all the same.
    pub server_error: f64,
    /// Submissions stamped and answered with HTML.
    pub garbage: f64,
    /// Makes the draws repeatable.
    pub seed: Option<u64>,
}

impl Faults {
    /// A sentence about the first value that is out of range.
    pub fn complaint(&self) -> Option<String> {
        let rates = [
            ("reject", self.reject),
            ("lose_request", self.lose_request),
            ("lose_reply", self.lose_reply),
            ("late", self.late),
            ("server_error", self.server_error),
            ("garbage", self.garbage),
        ];
        if let Some(complaint) = complaint_about(&rates) {
            Some(complaint)
        } else if self.latency_ms > LONGEST_LATENCY_MS {
            Some(format!("latency_ms may be at most {LONGEST_LATENCY_MS}."))
        } else if self.clock_skew_s.unsigned_abs() > WIDEST_SKEW_S {
            Some(format!("clock_skew_s may be at most {WIDEST_SKEW_S} either way."))
        } else {
            None
        }
    }
}

pub(crate) fn complaint_about(rates: &[(&str, f64)]) -> Option<String> {
    let (name, _) = rates.iter().find(|(_, rate)| !(0.0..=1.0).contains(rate))?;
    Some(format!("{name} is a rate from 0 to 1."))
}
