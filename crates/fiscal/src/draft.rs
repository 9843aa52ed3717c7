//! What a regime makes a document from.

use chrono::{DateTime, Utc};
use sello_core::{
    document::{Purpose, Reason},
    money::{Money, Percent},
    sale::{Customer, Sale},
};
use uuid::Uuid;

use crate::forms::Values;

/// What the catalogue knows about a line.
#[derive(Clone, Default)]
pub struct Good {
    pub description: String,
    pub tax: Percent,
    /// `None` for an item that is not in the catalogue, and where the rules state no products.
    pub sku: Option<String>,
    pub barcodes: Vec<String>,
    /// Which of them was scanned, if one was.
    pub scanned: Option<String>,
    pub tax_profile: String,
    /// The product's own values for the regime's product fields.
    pub tax_codes: Values,
    /// Its row in the shop's tax table.
    pub listed: Option<Values>,
}

/// A basket that is about to be paid, or a sale that is about to get another document or revision.
pub struct Proposal<'a> {
    pub purpose: Purpose,
    pub goods: &'a [Good],
    pub total: Money,
    pub change: Money,
    pub customer: Option<&'a Customer>,
    /// It would be the shop's first document in production.
    pub is_first_live: bool,
}

#[derive(Debug, Clone)]
pub struct Earlier {
    pub number: String,
    pub content: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IssueMode {
    Online,
    Offline,
    /// A goods invoice for [`crate::InvoiceHost::Standby`].
    Standby,
}

pub struct Draft<'a> {
    pub document_id: Uuid,
    pub series: &'a str,
    pub ordinal: u32,
    pub number: &'a str,
    pub revision: u32,
    pub purpose: Purpose,
    pub sale: &'a Sale,
    /// One for each line of the sale.
    pub goods: &'a [Good],
    pub customer: Option<&'a Customer>,
    /// For a refund, its original. For a document that is added to a sale, the one that it stands beside.
    pub original: Option<&'a Earlier>,
    /// For a return invoice, the contents of those of the original's other refunds.
    pub other_returns: &'a [Vec<u8>],
    pub mode: IssueMode,
    /// The content that is being issued anew: in another mode, at a later time, or without the figures that were refused.
    pub reissues: Option<&'a [u8]>,
    /// The authority refused figures that the document may go without.
    pub drops_figures: bool,
    /// The content that is being corrected.
    pub corrects: Option<&'a [u8]>,
    /// The authority holds an earlier revision.
    pub was_stamped: bool,
    /// It refused the last one.
    pub was_refused: bool,
    /// The newest record of the chain.
    pub previous: Option<&'a [u8]>,
    pub now: DateTime<Utc>,
}

pub struct Withdrawal<'a> {
    pub content: &'a [u8],
    pub was_stamped: bool,
    /// The authority refused an earlier withdrawal.
    pub was_refused: bool,
    pub previous: Option<&'a [u8]>,
    pub now: DateTime<Utc>,
}

#[derive(Default)]
pub struct Prepared {
    pub content: Vec<u8>,
    /// In a chain, names the record before it; empty for the first.
    pub follows: String,
    /// Set if there is nothing that this regime can send, and says what is owed instead.
    pub owed: Option<Reason>,
}

impl From<Vec<u8>> for Prepared {
    fn from(content: Vec<u8>) -> Self {
        Self { content, ..Self::default() }
    }
}
