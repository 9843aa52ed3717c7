//! What the till and the practice terminal say to each other. Amounts are in minor units.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Debug, Serialize, Deserialize)]
pub struct Order {
    /// The till's own, which the terminal does not check for repeats.
    pub id: Uuid,
    pub amount: i64,
    pub decimals: u32,
    pub is_pix: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Refund {
    pub amount: i64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Payment {
    pub serial: i64,
    pub fate: Fate,
    pub amount: i64,
    pub refunded: i64,
    pub started_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Waiting,
    Approved,
    Declined,
    Stopped,
    TimedOut,
}
