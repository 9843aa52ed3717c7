//! A day's charges beside a provider's own list. Amounts are after refunds.

use chrono::{DateTime, Utc};
use sello_core::{language::Language, money::Currency};
use sello_shop::DifferenceKind;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::reader::say;

#[derive(Serialize, ToSchema)]
pub struct Reconciled {
    provider: &'static str,
    title: String,
    /// Why the provider's list could not be had.
    error: Option<String>,
    comparison: Option<Comparison>,
}

#[derive(Serialize, ToSchema)]
struct Comparison {
    /// How many payments are the same on both sides.
    matched: usize,
    here: String,
    there: String,
    differences: Vec<ChargeDifference>,
}

#[derive(Serialize, ToSchema)]
struct ChargeDifference {
    kind: DifferenceKind,
    at: DateTime<Utc>,
    charge_id: Option<Uuid>,
    transaction_id: Option<Uuid>,
    /// What the provider shows it under.
    reference: Option<String>,
    here: String,
    there: String,
}

impl Reconciled {
    pub fn of(
        sello_shop::Reconciled { provider, currency, comparison }: sello_shop::Reconciled,
        language: Language,
    ) -> Self {
        Self {
            provider: provider.name,
            title: say(provider.title, language),
            error: comparison.as_ref().err().map(|cause| cause.render(language)),
            comparison: comparison.ok().map(|comparison| Comparison::of(comparison, currency)),
        }
    }
}

impl Comparison {
    fn of(comparison: sello_shop::Comparison, currency: Currency) -> Self {
        let differences = comparison.differences.into_iter().map(|difference| ChargeDifference {
            kind: difference.kind,
            at: difference.at,
            charge_id: difference.charge_id,
            transaction_id: difference.sale_id,
            reference: difference.reference,
            here: currency.show(difference.here),
            there: currency.show(difference.there),
        });
        Self {
            matched: comparison.matched,
            here: currency.show(comparison.here),
            there: currency.show(comparison.there),
            differences: differences.collect(),
        }
    }
}
