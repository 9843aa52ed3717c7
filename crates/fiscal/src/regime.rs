use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sello_core::{
    Invalid,
    document::{Purpose, Reason, State, Unused},
    money::Currency,
    policy::{LawfulChoices, Policy},
    sale::{Customer, Environment, Issuer},
    tender::Method,
};
use sello_receipt::{Block, Receipt};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Call, Diagnosis, Draft, Edition, Offer, Operation, Past, Prepared, Reading, Reply, Request, TableFormat,
    Withdrawal,
    forms::{Field, Form, Settings, Values},
};

/// One authority's rules and wire format. A regime builds bytes and reads bytes; it owns no socket, clock or table.
/// `content` is always bytes that [`Regime::prepare`] made.
pub trait Regime: Sync {
    fn rules(&self) -> Rules;

    /// The name of one of a till's series. `mark` tells this installation's from another's, and may be empty.
    fn series(&self, series_number: u32, mark: &str, purpose: Purpose) -> String;

    fn number(&self, series: &str, ordinal: u32) -> String {
        format!("{series}-{ordinal:06}")
    }

    /// The document's number, if `scanned` is the text of one of this regime's QR codes.
    fn number_in(&self, scanned: &str) -> Option<String>;

    /// A customer's tax id as the authority spells it, if it can be one.
    fn tax_id(&self, typed: &str) -> Result<String, Invalid>;

    /// A customer with their id as the authority spells it. Their type of id, if any, is one of the customer form's.
    fn customer(&self, typed: Customer) -> Result<Customer, Invalid> {
        Ok(Customer { tax_id: self.tax_id(&typed.tax_id)?, ..typed })
    }

    /// The shop's own tax id as the authority spells it, if it can be one.
    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        self.tax_id(typed)
    }

    /// What a form's fields cannot check one by one.
    fn check_row(&self, _form: &str, _row: &mut Values, _settings: &Settings) -> Result<(), Invalid> {
        Ok(())
    }

    /// Refuses to remove a row that another form relies on.
    fn check_removal(&self, _form: &str, _row: &Values, _settings: &Settings) -> Result<(), Invalid> {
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

    /// Everything that keeps the offer from becoming a document. It is asked before money is taken.
    fn obstacles(&self, _taxpayer: &Taxpayer, _offer: &Offer, _now: DateTime<Utc>) -> Vec<Invalid> {
        Vec::new()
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

    /// What the authority's objection to a document calls for.
    fn diagnose(&self, _reason: &Reason, _content: &[u8]) -> Diagnosis {
        Diagnosis::default()
    }

    /// The lines that lack figures which the law wants of them, counted from 0.
    fn incomplete_lines(&self, _content: &[u8]) -> Vec<usize> {
        Vec::new()
    }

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
    /// Live series carry a mark of their installation, and the authority can be asked whether one is in use.
    /// Without this, a series that another program has used can be continued from a later number.
    pub marks_series: bool,
    /// A document says which barcode was scanned, so two of one product's keep a basket line each.
    pub states_barcodes: bool,
    /// Every paper of a document but the first is marked as a duplicate, downloads too.
    pub has_one_original: bool,
    /// A live shop must have its address on record.
    pub needs_address: bool,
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
    /// What it asks of a product itself. None is required of a product that is not sold.
    pub product_fields: &'static [Field],
    pub tax_table: Option<&'static dyn TableFormat>,
    pub customer_form: CustomerForm,
    /// In the order in which a till offers them.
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
    /// A payment by this method that names no kind is of this one.
    #[serde(skip)]
    pub is_default: bool,
}

/// What a till has to know to take a customer's details.
#[derive(Debug, Clone, Copy, Default, Serialize, utoipa::ToSchema)]
pub struct CustomerForm {
    /// What may stand in place of a tax id.
    pub id_types: &'static [IdType],
    /// The two-letter codes that the authority takes, with spaces between them.
    pub countries: &'static str,
    pub needs_address: bool,
    /// How to write the address, or when it is needed.
    pub help: &'static str,
}

#[derive(Debug, Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct IdType {
    pub value: &'static str,
    pub label: &'static str,
    pub needs_country: bool,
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
    /// The edition of the tax table that it imported.
    pub tax_table: Option<Edition>,
    /// The authority's objection to figures that a document then went without, until the settings change.
    pub refused_figures: Option<Reason>,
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
