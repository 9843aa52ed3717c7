//! One request to an authority, and whatever came back.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Operation {
    Submit,
    Query,
    Cancel,
    Void,
    Probe,
}

/// An earlier exchange about the same document, and so never a probe.
#[derive(Debug, Clone, Copy)]
pub struct Past {
    pub operation: Operation,
    pub sent_at: DateTime<Utc>,
    pub was_answered: bool,
}
