//! What the engine asks of an authority, and what a regime makes of the reply.

use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, NaiveDate, Utc};
use sello_core::document::{Clearance, Event, Reason, Stamp};
use uuid::Uuid;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Submit,
    Query,
    Cancel,
    Void,
}

/// An earlier exchange about the same document.
#[derive(Debug, Clone, Copy)]
pub struct Past {
    pub operation: Operation,
    pub sent_at: DateTime<Utc>,
    pub was_answered: bool,
}

#[derive(Default)]
pub struct Subject {
    pub document_id: Uuid,
    pub number: String,
    /// What the document says now.
    pub content: Vec<u8>,
    /// Its earlier revisions.
    pub earlier: Vec<Vec<u8>>,
    /// The records that cancel it, where the regime keeps such records.
    pub withdrawals: Vec<Vec<u8>>,
    /// Oldest first.
    pub past: Vec<Past>,
}

/// One of a batch.
pub struct Record {
    pub document_id: Uuid,
    pub content: Vec<u8>,
    /// `None` for a withdrawal, which may be repeated.
    pub clearance: Option<Clearance>,
    /// An earlier attempt went unanswered.
    pub is_doubted: bool,
}

pub enum Call {
    Probe,
    /// Asks whether anyone has used `number` in the month of `day`. The event is `NumberTaken` if so.
    Survey {
        number: String,
        day: NaiveDate,
    },
    Submit {
        subject: Subject,
        clearance: Clearance,
    },
    /// `settled`: it leaves after the settle time, so "not found" can be believed.
    Query {
        subject: Subject,
        settled: bool,
    },
    /// `substitute`: the content of the document that was issued in its place.
    Cancel {
        subject: Subject,
        stamp: Stamp,
        substitute: Option<Vec<u8>>,
    },
    Void {
        subject: Subject,
    },
    /// `failed_before`: some of them were tried already. `may_query`: a query can settle a duplicate.
    Batch {
        records: Vec<Record>,
        failed_before: bool,
        may_query: bool,
    },
}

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

    pub fn failed(event: Event, link: LinkSign, code: &str, message: impl Into<String>) -> Self {
        Self { failure: Some(Reason::new(code, message)), link, ..Self::clear(event) }
    }

    pub fn certificate_refused() -> Self {
        let message = "The authority refused the shop's certificate.";
        Self::failed(Event::NotTaken, LinkSign::CredentialsRefused, "credentials_refused", message)
    }

    pub fn unreadable(status: u16) -> Self {
        let (code, message) = match status {
            500.. => ("server_error", format!("The authority had an internal error (HTTP {status}).")),
            _ => ("unreadable_reply", format!("The authority sent a reply that cannot be read (HTTP {status}).")),
        };
        Self::failed(Event::Unanswered, LinkSign::Unclear, code, message)
    }
}
