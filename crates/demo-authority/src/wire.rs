//! The JSON that crosses between a till and the demo authority.
//!
//! Under `/sandbox/tenants/ID`, with the tenant's secret as a bearer token: `GET /status`, `POST /documents`,
//! `GET /documents/NUMBER` and `POST /documents/NUMBER/cancel`.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use uuid::Uuid;

#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub submitted_at: DateTime<Utc>,
    /// A [`Document`], exactly as it was prepared.
    pub document: Box<RawValue>,
}

#[derive(Serialize, Deserialize)]
pub struct Document {
    pub id: Uuid,
    pub number: String,
    pub revision: u32,
    pub issuer_name: String,
    pub issuer_tax_id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub customer_tax_id: Option<String>,
    /// The number of the document that a refund corrects.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refund_of: Option<String>,
    pub sold_at: DateTime<Utc>,
    pub currency: String,
    pub lines: Vec<Line>,
    pub taxes: Vec<Tax>,
    pub total: String,
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub description: String,
    pub quantity: String,
    pub total: String,
}

#[derive(Serialize, Deserialize)]
pub struct Tax {
    pub percent: String,
    pub net: String,
    pub tax: String,
}

#[derive(Serialize, Deserialize)]
pub struct Cancellation {
    pub authority_id: String,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub time: DateTime<Utc>,
    #[serde(flatten)]
    pub verdict: Verdict,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Verdict {
    Ready,
    Stamped {
        authority_id: String,
        stamp: String,
    },
    Rejected {
        code: String,
        message: String,
    },
    Found {
        documents: Vec<Held>,
    },
    NotFound,
    Cancelled,
    AlreadyCancelled,
    /// The submission time is more than five minutes off. Nothing was taken in.
    WrongTime,
    BadCredentials,
}

#[derive(Serialize, Deserialize)]
pub struct Held {
    pub document_id: Uuid,
    pub authority_id: String,
    pub stamp: String,
    pub cancelled: bool,
}
