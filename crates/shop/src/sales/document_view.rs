//! A document as JSON. Webhooks publish it, and the API answers with the same shape.

use chrono::{DateTime, Utc};
use sello_core::{
    Message,
    document::{Purpose, State},
    language::Language,
    sale::{Customer, Environment},
};
use sello_engine::{NamedProduct, Remedy};
use sello_ledger::{Intervention, InterventionKind};
use serde::Serialize;
use uuid::Uuid;

use crate::sales::details::DocumentDetails;

#[derive(Debug, Clone, Serialize)]
pub struct DocumentView {
    pub id: Uuid,
    pub number: String,
    /// `not_submitted`, `submitted`, `unknown`, `accepted`, `rejected`, `cancelling`, `cancelled`, `voiding` or `void`;
    /// or `owed` for one that the accountant has to issue.
    pub state: &'static str,
    pub environment: Environment,
    pub purpose: Purpose,
    /// Another document of the sale was issued in its place.
    pub superseded: bool,
    /// It was rejected, or accepted with an error that the authority wants repaired, or its number is someone else's.
    pub correctable: bool,
    /// What it says now, with any earlier correction. Only while it is correctable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<WordingView>,
    /// What a manager can do about the authority's objection, where its own words do not say.
    pub help: Option<String>,
    /// Set while it is with the accountant, and no longer tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_to_accountant: Option<InterventionView>,
    pub remedy: Option<RemedyView>,
    pub authority_id: Option<String>,
    pub stamp: Option<String>,
    pub warnings: Vec<String>,
    pub submitted_at: Option<DateTime<Utc>>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub retry_count: u32,
    /// The body of the authority's latest reply.
    pub raw_response: Option<String>,
}

/// The part of a document that can be corrected, besides the shop's own details.
#[derive(Debug, Clone, Serialize)]
pub struct WordingView {
    pub descriptions: Vec<String>,
    pub customer: Option<Customer>,
}

/// A correction that the till can offer ready-made.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RemedyView {
    /// Correcting the document issues it anew under another number.
    NewNumber,
    /// Correct the document with this `id_type` for its customer.
    IdType { id_type: &'static str },
    /// Set this flag among the `tax_codes` of the product at fault, which is one of these.
    TaxCode { code: &'static str, products: Vec<SuspectProduct> },
}

#[derive(Debug, Clone, Serialize)]
pub struct SuspectProduct {
    pub id: Uuid,
    pub name: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct InterventionView {
    pub action: InterventionKind,
    /// Empty for a retry.
    pub reason: String,
    pub by: String,
    pub at: DateTime<Utc>,
}

impl DocumentView {
    pub fn of(details: DocumentDetails, language: Language) -> Self {
        let document = details.document;
        let stamp = document.state.stamp();
        let warnings = stamp.iter().flat_map(|stamp| &stamp.warnings);
        let error = match &document.state {
            State::Owed { reason } => Some(reason),
            _ => document.error.as_ref(),
        };
        let wording = details
            .correctable_wording
            .map(|revision| WordingView { descriptions: revision.descriptions, customer: revision.customer });
        Self {
            id: document.id,
            number: document.number.clone(),
            state: document.state.name(),
            environment: document.environment,
            purpose: document.purpose,
            superseded: details.is_superseded,
            correctable: wording.is_some(),
            wording,
            help: details.advice.map(|advice| Message::from(advice).render(language)),
            left_to_accountant: details.left_to_accountant.map(|left| InterventionView::of(left, language)),
            remedy: details.remedy.map(RemedyView::from),
            authority_id: stamp.map(|stamp| stamp.authority_id.clone()),
            stamp: stamp.map(|stamp| stamp.code.clone()),
            warnings: warnings.map(|warning| warning.render(language)).collect(),
            submitted_at: document.submitted_at,
            error_code: error.map(|error| error.code.clone()),
            error_message: error.map(|error| error.message.render(language)),
            retry_count: document.retry_count,
            raw_response: details.last_reply.map(|body| String::from_utf8_lossy(&body).into_owned()),
        }
    }
}

impl From<Remedy> for RemedyView {
    fn from(remedy: Remedy) -> Self {
        match remedy {
            Remedy::NewNumber => Self::NewNumber,
            Remedy::IdType(id_type) => Self::IdType { id_type },
            Remedy::TaxCode { code, products } => {
                let products = products.into_iter().map(|NamedProduct { id, name }| SuspectProduct { id, name });
                Self::TaxCode { code, products: products.collect() }
            }
        }
    }
}

impl InterventionView {
    pub fn of(Intervention { action, reason, by, at }: Intervention, language: Language) -> Self {
        Self { action, reason, by: by.shown().render(language), at }
    }
}
