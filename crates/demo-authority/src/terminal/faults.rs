//! How the practice terminal and its customers misbehave.

use serde::{Deserialize, Serialize};

use crate::faults::complaint_about;

/// How the practice terminal misbehaves for one tenant. Rates run from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TerminalFaults {
    /// Connections are refused.
    pub down: bool,
    /// Charges that are declined.
    pub decline: f64,
    /// Connections dropped before the work is done, those of queries too.
    pub lose_request: f64,
    /// Connections dropped after the work is done, those of queries too.
    pub lose_reply: f64,
    /// Charges and refunds whose connection drops at once, and that are taken up a second later.
    pub late: f64,
    /// Customers who do not pay, until the terminal gives up after a minute.
    pub hesitate: f64,
    /// Customers who pay just as the cashier cancels.
    pub pay_at_stop: f64,
    /// Refunds that are refused.
    pub refuse_refund: f64,
    /// Makes the draws repeatable.
    pub seed: Option<u64>,
}

impl TerminalFaults {
    /// A sentence about the first value that is out of range.
    pub fn complaint(&self) -> Option<String> {
        complaint_about(&[
            ("decline", self.decline),
            ("lose_request", self.lose_request),
            ("lose_reply", self.lose_reply),
            ("late", self.late),
            ("hesitate", self.hesitate),
            ("pay_at_stop", self.pay_at_stop),
            ("refuse_refund", self.refuse_refund),
        ])
    }
}
