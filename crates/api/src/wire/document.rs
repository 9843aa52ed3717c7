//! What the authority is told of a sale, and where that stands.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::{
    document::Purpose,
    sale::{Customer, Environment},
};
use sello_ledger::InterventionKind;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::lists::each;

#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::DocumentView)]
pub struct Document {
    id: Uuid,
    number: String,
    /// `not_submitted`, `submitted`, `unknown`, `accepted`, `rejected`, `cancelling`, `cancelled`, `voiding` or `void`;
    /// or `owed` for one that the accountant has to issue.
    state: &'static str,
    environment: Environment,
    purpose: Purpose,
    /// Another document of the sale was issued in its place.
    superseded: bool,
    /// It was rejected, or accepted with an error that the authority wants repaired, or its number is someone else's.
    correctable: bool,
    /// What it says now, with any earlier correction. Only while it is correctable.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[map(~.map(Into::into))]
    wording: Option<Wording>,
    /// What a manager can do about the authority's objection, where its own words do not say.
    help: Option<String>,
    /// Set while it is with the accountant, and no longer tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[map(~.map(Into::into))]
    left_to_accountant: Option<Intervention>,
    #[map(~.map(Into::into))]
    remedy: Option<Remedy>,
    authority_id: Option<String>,
    stamp: Option<String>,
    warnings: Vec<String>,
    submitted_at: Option<DateTime<Utc>>,
    error_code: Option<String>,
    error_message: Option<String>,
    retry_count: u32,
    /// The body of the authority's latest reply.
    raw_response: Option<String>,
}

/// The part of a document that can be corrected, besides the shop's own details.
#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::WordingView)]
pub struct Wording {
    descriptions: Vec<String>,
    customer: Option<Customer>,
}

/// A correction that the till can offer ready-made.
#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::RemedyView)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Remedy {
    /// Correcting the document issues it anew under another number.
    NewNumber,
    /// Correct the document with this `id_type` for its customer.
    IdType { id_type: &'static str },
    /// Set this flag among the `tax_codes` of the product at fault, which is one of these.
    TaxCode {
        code: &'static str,
        #[map(each(~))]
        products: Vec<NamedProduct>,
    },
}

#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::SuspectProduct)]
pub struct NamedProduct {
    id: Uuid,
    name: String,
}

#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::InterventionView)]
pub struct Intervention {
    action: InterventionKind,
    /// Empty for a retry.
    reason: String,
    by: String,
    at: DateTime<Utc>,
}
