use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sello_core::{
    Invalid,
    document::{Purpose, State, Unused},
    money::Currency,
    policy::{LawfulChoices, Policy},
    sale::{Environment, Issuer},
    tender::Method,
};
use sello_receipt::{Block, Receipt};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Call, Draft, Offer, Operation, Past, Prepared, Reading, Reply, Request, Withdrawal,
    forms::{Field, Form, Settings, Values},
};

/// One authority's rules and wire format. A regime builds bytes and reads bytes; it owns no socket, clock or table.
/// `content` is always bytes that [`Regime::prepare`] made.
pub trait Regime: Sync {
    fn rules(&self) -> Rules;

    /// The name of one of a till's series.
    fn series(&self, series_number: u32, purpose: Purpose) -> String;

    fn number(&self, series: &str, ordinal: u32) -> String {
        format!("{series}-{ordinal:06}")
    }

    /// The document's number, if `scanned` is the text of one of this regime's QR codes.
    fn number_in(&self, scanned: &str) -> Option<String>;

    /// A customer's tax id as the authority spells it, if it can be one.
    fn tax_id(&self, typed: &str) -> Result<String, Invalid>;

    /// The same for the shop's own.
    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        self.tax_id(typed)
    }

    /// What a form's fields cannot check one by one.
    fn check_row(&self, _form: &str, _row: &mut Values) -> Result<(), Invalid> {
        Ok(())
    }

    /// The credentials to keep, from those held and those just typed. What is left blank stays as it is.
    fn accept_credentials(&self, held: Credentials, typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid>;

    /// What the manager has to know or do.
    fn notices(&self, _taxpayer: &Taxpayer, _now: DateTime<Utc>) -> Vec<Notice> {
        Vec::new()
    }

    /// A statement that the law wants within reach in the app, line by line.
    fn declaration(&self, _taxpayer: &Taxpayer) -> Vec<String> {
        Vec::new()
    }

    /// Refuses a basket that could not become a document. It is asked before money is taken.
    fn check(&self, _taxpayer: &Taxpayer, _offer: &Offer, _now: DateTime<Utc>) -> Result<(), Invalid> {
        Ok(())
    }

    /// Names the chain that the taxpayer's next record joins, if this regime chains its records.
    fn chain(&self, _taxpayer: &Taxpayer) -> Option<String> {
        None
    }

    /// What is wrong with a chained record, given the one before it.
    fn check_link(&self, _previous: Option<&[u8]>, _content: &[u8]) -> Result<(), &'static str> {
        Ok(())
    }

    /// The document's own bytes.
    fn prepare(&self, taxpayer: &Taxpayer, draft: &Draft) -> Result<Prepared, Invalid>;

    /// The record that cancels a document, if this regime keeps such records.
    fn prepare_withdrawal(&self, _taxpayer: &Taxpayer, _withdrawal: &Withdrawal) -> Result<Option<Prepared>, Invalid> {
        Ok(None)
    }

    fn unused(&self, _content: &[u8]) -> Unused {
        Unused::Drop
    }

    /// Refuses to cancel what the authority would not cancel.
    fn check_cancel(&self, _state: &State, _content: &[u8], _now: DateTime<Utc>) -> Result<(), Invalid> {
        Ok(())
    }

    /// The earliest that `operation` may be tried, given the document's exchanges so far.
    fn not_before(&self, _operation: Operation, _content: &[u8], _past: &[Past]) -> Option<DateTime<Utc>> {
        None
    }

    fn request(&self, call: &Call, taxpayer: &Taxpayer, now: DateTime<Utc>) -> Result<Request, Invalid>;

    /// Takes any bytes at all. Whatever it cannot be sure of is `Event::Unanswered`.
    fn read(&self, call: &Call, reply: &Reply) -> Reading;

    fn paper(&self, receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid>;

    /// The files that are the legal record of a document, by name.
    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)>;
}

pub struct Rules {
    pub name: &'static str,
    pub title: &'static str,
    pub environments: &'static [Environment],
    pub currency: Currency,
    /// The usual one, for a new shop.
    pub time_zone: Tz,
    pub validity: Validity,
    pub request_timeout: Duration,
    /// An authority acts on a request within this time of its failing, or never.
    pub settle_time: Duration,
    /// The longest gap between probes while the authority is unreachable.
    pub probe_gap: Duration,
    /// The least time between two probes that reach the authority.
    pub probe_spacing: Duration,
    /// How many of one tenant's queued documents may be in flight together.
    pub concurrency: usize,
    pub may_give_up: bool,
    pub highest_series: u32,
    pub rounds_cash: bool,
    /// A refund has a document that this regime can send.
    pub files_refunds: bool,
    /// A full invoice can be issued later for a receipt.
    pub invoices_later: bool,
    pub lawful: LawfulChoices,
    pub default_policy: Policy,
    pub credential_fields: &'static [Field],
    pub forms: &'static [Form],
    /// The form whose rows products refer to.
    pub product_form: Option<&'static str>,
    /// A payment that names no kind is of the first for its method.
    pub tender_kinds: &'static [TenderKind],
}

/// When paper counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    WhenStamped,
    /// As above, but a sale that leaves without its stamp is issued anew in an offline form: under the same number if
    /// that was never sent, and otherwise as a second document that supersedes the first.
    WhenStampedOrOffline,
    /// The counter never waits, and records are sent in order, in batches.
    WhenIssued(Batching),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Batching {
    /// A batch this large need not wait.
    pub most: u32,
    /// The wait between batches, until a reply names another.
    pub gap: Duration,
    /// A batch is tried this often even while probes fail.
    pub longest_silence: Duration,
}

#[derive(Debug, Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct TenderKind {
    pub method: Method,
    pub kind: &'static str,
    pub label: &'static str,
}

/// A tenant's secrets by field name. It has no `Debug`, so it cannot end up in a log.
#[derive(Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Credentials(pub BTreeMap<String, String>);

impl Credentials {
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

/// All that a document or an endpoint may depend on, besides the sale.
#[derive(Clone)]
pub struct Taxpayer {
    pub id: Uuid,
    pub environment: Environment,
    pub issuer: Issuer,
    pub time_zone: Tz,
    pub settings: Settings,
    /// Empty if they were never entered or cannot be unsealed.
    pub credentials: Credentials,
    /// Names this copy of the ledger. A restore changes it.
    pub installation: String,
    /// The ledger holds other taxpayers too.
    pub has_neighbours: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Notice {
    pub code: &'static str,
    pub message: String,
    /// The shop is not ready to sell until this is put right.
    pub blocks: bool,
}

impl Notice {
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), blocks: false }
    }
}

impl From<Invalid> for Notice {
    fn from(Invalid { code, message }: Invalid) -> Self {
        Self { code, message, blocks: true }
    }
}

/// A document with all that was said about it.
pub struct Filed<'a> {
    pub number: &'a str,
    pub state: &'a State,
    /// Each revision's, oldest first.
    pub contents: &'a [Vec<u8>],
    /// The bodies of each answered request and its reply, oldest first.
    pub exchanges: &'a [(Vec<u8>, Vec<u8>)],
}
