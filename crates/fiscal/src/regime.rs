use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::{Clearance, Event, Reason, Stamp},
    money::Currency,
    policy::{LawfulChoices, Policy},
    sale::{Customer, Environment, Issuer, Sale},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Reply, Request};

/// One authority's rules and wire format. A regime builds bytes and reads bytes; it owns no socket, clock or table.
pub trait Regime: Sync {
    fn rules(&self) -> Rules;

    fn number(&self, series: &str, ordinal: u32) -> String;

    /// A customer's tax id as the authority spells it, if it can be one.
    fn tax_id(&self, typed: &str) -> Result<String, Invalid>;

    /// The document's own bytes. Everything the authority is known to refuse is refused here, before money is taken.
    fn prepare(&self, draft: &Draft) -> Result<Vec<u8>, Invalid>;

    fn request(&self, call: &Call, to: &Address, now: DateTime<Utc>) -> Result<Request, Invalid>;

    /// Takes any bytes at all. Whatever it cannot be sure of is `Event::Unanswered`.
    fn read(&self, call: &Call, reply: &Reply) -> Reading;

    fn qr_text(&self, number: &str, sale: &Sale, stamp: &Stamp) -> String;

    /// Lines that the law wants under the stamp.
    fn legends(&self) -> Vec<String>;
}

pub struct Rules {
    pub name: &'static str,
    pub environments: &'static [Environment],
    pub currency: Currency,
    pub request_timeout: Duration,
    /// An authority acts on a request within this time of its failing, or never.
    pub settle_time: Duration,
    /// The longest gap between probes while the authority is unreachable.
    pub probe_gap: Duration,
    /// How many of one tenant's queued documents may be in flight together.
    pub concurrency: usize,
    pub may_give_up: bool,
    /// A stamp can be cancelled. Where it cannot, a stamped sale is undone by a refund.
    pub may_cancel: bool,
    pub reports_unused_numbers: bool,
    pub lawful: LawfulChoices,
    pub default_policy: Policy,
    pub credential_fields: &'static [CredentialField],
}

#[derive(Debug, Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct CredentialField {
    pub name: &'static str,
    pub label: &'static str,
}

/// A tenant's secrets by field name. It has no `Debug`, so it cannot end up in a log.
#[derive(Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Credentials(pub BTreeMap<String, String>);

pub struct Draft<'a> {
    pub document_id: Uuid,
    pub number: &'a str,
    pub revision: u32,
    pub issuer: &'a Issuer,
    pub sale: &'a Sale,
    /// One for each line of the sale.
    pub descriptions: &'a [String],
    pub customer: Option<&'a Customer>,
    /// For a refund, the number of its original.
    pub original_number: Option<&'a str>,
}

/// All that an endpoint may depend on.
pub struct Address<'a> {
    pub tenant_id: Uuid,
    pub environment: Environment,
    pub credentials: &'a Credentials,
}

pub struct Subject {
    pub document_id: Uuid,
    pub number: String,
}

pub enum Call {
    Probe,
    Submit {
        subject: Subject,
        content: Vec<u8>,
        clearance: Clearance,
    },
    /// `settled`: it leaves after the settle time, so "not found" can be believed.
    Query {
        subject: Subject,
        settled: bool,
    },
    Cancel {
        subject: Subject,
        stamp: Stamp,
    },
    Void {
        subject: Subject,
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    pub event: Event,
    /// Why the call came to nothing, if it did.
    pub failure: Option<Reason>,
    pub link: LinkSign,
    pub authority_time: Option<DateTime<Utc>>,
}

impl Reading {
    pub fn failed(event: Event, link: LinkSign, code: &str, message: impl Into<String>) -> Self {
        Self { event, failure: Some(Reason::new(code, message)), link, authority_time: None }
    }
}
