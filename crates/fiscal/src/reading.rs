//! What a regime makes of a reply.

use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, Utc};
use sello_core::{
    Message,
    document::{Event, Reason},
    label, message,
};
use uuid::Uuid;

/// What a reply says about the link, whatever it says about the document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkSign {
    Up,
    Unclear,
    Down,
    CredentialsRefused,
}

/// A wait that the authority has imposed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    Everything(Duration),
    Batches(Duration),
}

/// What a reply shows of the shop's rights, where an authority grants them one by one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Access {
    MayQuery,
    /// Submissions are not affected.
    MayNotQuery,
    /// The authority wants no requests until someone has talked to it.
    Suspended(Reason),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    /// In a batch, for the records that have no verdict of their own.
    pub event: Event,
    /// Why the call came to nothing, if it did.
    pub failure: Option<Reason>,
    /// The failure's code is one that the regime does not know.
    pub is_unlisted: bool,
    pub link: LinkSign,
    pub access: Option<Access>,
    pub authority_time: Option<DateTime<Utc>>,
    pub pause: Option<Pause>,
    /// In a batch, each record's event and failure.
    pub verdicts: BTreeMap<Uuid, (Event, Option<Reason>)>,
}

impl Reading {
    pub fn clear(event: Event) -> Self {
        Self {
            event,
            failure: None,
            is_unlisted: false,
            link: LinkSign::Up,
            access: None,
            authority_time: None,
            pause: None,
            verdicts: BTreeMap::new(),
        }
    }

    pub fn failed(event: Event, link: LinkSign, code: &str, message: impl Into<Message>) -> Self {
        Self { failure: Some(Reason::new(code, message)), link, ..Self::clear(event) }
    }

    pub fn certificate_refused() -> Self {
        let message = label!("certificate-refused");
        Self::failed(Event::NotTaken, LinkSign::CredentialsRefused, "credentials_refused", message)
    }

    pub fn unreadable(status: u16) -> Self {
        let (code, message) = match status {
            500.. => ("server_error", message!("authority-internal-error", status = status.to_string())),
            _ => ("unreadable_reply", message!("reply-unreadable", status = status.to_string())),
        };
        Self::failed(Event::Unanswered, LinkSign::Unclear, code, message)
    }
}
