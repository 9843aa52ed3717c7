//! A shop under a head office.

use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_shop::{Match, MatchPreview, OfficeState};
use serde::Serialize;
use utoipa::ToSchema;

use crate::wire::lists::each;

#[derive(Serialize, ToSchema)]
pub struct Office {
    /// Null for a shop that is on its own.
    enrolment: Option<Enrolment>,
}

#[derive(Serialize, ToSchema)]
struct Enrolment {
    chain_name: String,
    url: String,
    /// Of what the office manages. Zero until the products have been matched.
    version: i64,
    /// When it last answered this process.
    heard_at: Option<DateTime<Utc>>,
    /// The records that it lacks. Null until it has said, and at a standing till.
    unsent: Option<i64>,
    trouble: Option<String>,
    /// The most that a manager may allow a sale to take from a balance while the office is out of reach.
    allowance: String,
}

/// What enrolling would do to the shop's catalogue.
#[derive(Serialize, ToSchema)]
pub struct EnrolmentPreview {
    chain_name: String,
    /// The chain has no products, and so takes the shop's.
    founds_catalogue: bool,
    matched: usize,
    /// The chain's that the shop lacks.
    added: usize,
    /// The shop's that the chain lacks. They stay its own.
    own: usize,
    changed_count: usize,
    /// The first 200 matches whose name or price changes.
    changed: Vec<MatchedProduct>,
    clash_count: usize,
    /// The first 200.
    clashes: Vec<SkuClash>,
}

/// A price is null where it is typed at the till.
#[derive(Serialize, ToSchema)]
struct MatchedProduct {
    sku: String,
    name_before: String,
    name: String,
    price_before: Option<String>,
    price: Option<String>,
}

/// The shop's product keeps the SKU, and the chain's gets a longer one here.
#[derive(Serialize, ToSchema, o2o::o2o)]
#[from_owned(sello_shop::SkuClash)]
struct SkuClash {
    sku: String,
    own_name: String,
    chain_name: String,
    given_sku: String,
}

impl Office {
    pub fn of(state: Option<OfficeState>, language: Language) -> Self {
        let enrolment = |OfficeState { chain_name, url, version, heard_at, unsent, trouble, allowance }| Enrolment {
            chain_name,
            url,
            version,
            heard_at,
            unsent,
            trouble: trouble.map(|trouble| trouble.render(language)),
            allowance: allowance.to_string(),
        };
        Self { enrolment: state.map(enrolment) }
    }
}

impl From<MatchPreview> for EnrolmentPreview {
    fn from(preview: MatchPreview) -> Self {
        let matched = |Match { sku, names: [name_before, name], prices }| {
            let [price_before, price] = prices.map(|price| price.map(|price| preview.currency.show(price)));
            MatchedProduct { sku, name_before, name, price_before, price }
        };
        Self {
            changed: preview.changed.into_iter().map(matched).collect(),
            chain_name: preview.chain_name,
            founds_catalogue: preview.founds_catalogue,
            matched: preview.matched,
            added: preview.added,
            own: preview.own,
            changed_count: preview.changed_count,
            clash_count: preview.clash_count,
            clashes: each(preview.clashes),
        }
    }
}
