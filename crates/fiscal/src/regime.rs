//! What a regime does, job by job.

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::{Purpose, Reason, State, Unused},
    sale::Customer,
};
use sello_receipt::{Block, FormPage, Receipt};

use crate::{
    diagnosis::Diagnosis,
    draft::{Draft, Prepared, Proposal, Withdrawal},
    filing::Filing,
    forms::{Settings, Values},
    goods_invoicing::GoodsInvoicing,
    notice::Notice,
    registration::{Credentials, Registration},
    rules::Rules,
};

/// The code of the refusal to cancel a document whose time for that is over.
pub const CANCEL_TOO_LATE: &str = "cancel_too_late";

/// One authority's rules and wire format. A regime builds bytes and reads bytes; it owns no socket, clock or table.
/// `content` is always bytes that [`Drafting::prepare`] or [`Chaining::prepare_withdrawal`] made.
pub trait Regime: Sync {
    fn rules(&self) -> Rules;

    fn numbering(&self) -> &'static dyn Numbering;

    fn enrolment(&self) -> &'static dyn Enrolment;

    fn drafting(&self) -> &'static dyn Drafting;

    /// `None` if its records do not refer to each other.
    fn chaining(&self) -> Option<&'static dyn Chaining>;

    /// `None` if it has no such invoices.
    fn goods_invoicing(&self) -> Option<&'static dyn GoodsInvoicing> {
        None
    }

    fn paperwork(&self) -> &'static dyn Paperwork;

    fn filing(&self) -> &'static dyn Filing;
}

/// How series and documents are named.
pub trait Numbering: Sync {
    /// The name of one of a till's series. `mark` tells this installation's from another's, and may be empty.
    fn series(&self, series_number: u32, mark: &str, purpose: Purpose) -> String;

    fn number(&self, series: &str, ordinal: u32) -> String {
        format!("{series}-{ordinal:06}")
    }

    /// The way back from [`Self::series`]. Every regime writes the number before any other digit.
    fn series_number_in(&self, series: &str) -> Option<u32> {
        series.split(|sign: char| !sign.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
    }

    /// The document's number, if `scanned` is the text of one of this regime's QR codes.
    fn number_in(&self, scanned: &str) -> Option<String>;

    /// Live series carry a mark of their installation, and each is checked by a [`Filing::survey`].
    /// Without marks, a series that another program has used can be continued from a later number.
    fn marks_series(&self) -> bool;
}

/// What a shop has to fill in before it can sell.
pub trait Enrolment: Sync {
    /// The shop's own tax id as the authority spells it, if it can be one.
    fn issuer_id(&self, typed: &str) -> Result<String, Invalid>;

    /// What a form's fields cannot check one by one.
    fn check_row(&self, form: &str, row: &mut Values, settings: &Settings) -> Result<(), Invalid>;

    /// Refuses to remove a row that another form relies on.
    fn check_removal(&self, form: &str, row: &Values, settings: &Settings) -> Result<(), Invalid>;

    /// The credentials to keep, from those held and those just typed. What is left blank stays as it is.
    fn accept_credentials(&self, held: Credentials, typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid>;

    /// What the manager has to know or do.
    fn notices(&self, registration: &Registration, now: DateTime<Utc>) -> Vec<Notice>;

    /// A statement that the law wants within reach in the app, line by line and in the law's language.
    fn declaration(&self, registration: &Registration) -> Vec<String>;
}

/// Making a document, and judging what can become of it.
pub trait Drafting: Sync {
    /// A customer with their id as the authority spells it. Their type of id, if any, is one of the customer form's.
    fn customer(&self, typed: Customer) -> Result<Customer, Invalid>;

    /// Everything that keeps the proposal from becoming a document. It is asked before money is taken.
    fn obstacles(&self, registration: &Registration, proposal: &Proposal, now: DateTime<Utc>) -> Vec<Invalid>;

    /// The document's own bytes.
    fn prepare(&self, registration: &Registration, draft: &Draft) -> Result<Prepared, Invalid>;

    fn unused(&self, content: &[u8]) -> Unused;

    /// Refuses to cancel what the authority would not cancel.
    fn check_cancel(&self, state: &State, content: &[u8], now: DateTime<Utc>) -> Result<(), Invalid>;

    /// What the authority's objection to a document calls for.
    fn diagnose(&self, reason: &Reason, content: &[u8]) -> Diagnosis;
}

/// Records that each name the one before. Cancelling a document takes a record too.
pub trait Chaining: Sync {
    /// Names the chain that the shop's next record joins.
    fn chain(&self, registration: &Registration) -> String;

    /// What is wrong with a record, given the one before it.
    fn check_link(&self, previous: Option<&[u8]>, content: &[u8]) -> Result<(), &'static str>;

    /// The record that cancels a document.
    fn prepare_withdrawal(&self, registration: &Registration, withdrawal: &Withdrawal) -> Result<Prepared, Invalid>;
}

/// What customers and accountants are given.
pub trait Paperwork: Sync {
    fn paper(&self, receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid>;

    /// `None` unless the law prescribes how the document looks on A4.
    fn a4_form(&self, _: &Receipt, _content: &[u8]) -> Option<Vec<FormPage>> {
        None
    }

    /// The files that are the legal record of a document, by name. Once it is stamped, the document itself is first.
    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)>;

    /// The lines that lack figures which the law wants of them, counted from 0.
    fn incomplete_lines(&self, content: &[u8]) -> Vec<usize>;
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
