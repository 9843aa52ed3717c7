//! A till's shift, and its reports.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::{language::Language, number::Number, report::Figures, sale::Environment};
use sello_shop::OpenShift;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// It leaves the takings out, so that the count is blind.
#[derive(Debug, Serialize, ToSchema)]
pub struct Shift {
    opened_by: String,
    opened_at: DateTime<Utc>,
    float: String,
    /// A power of ten, from 100, that the expected cash is within. It catches a lost decimal mark and gives no more away.
    cash_within: String,
    movements: Vec<CashMovement>,
}

#[derive(Debug, Serialize, ToSchema)]
struct CashMovement {
    amount: String,
    reason: String,
    made_by: String,
    at: DateTime<Utc>,
}

/// An X report is a look at an open shift. A Z report closes it and has a number.
#[derive(Debug, Serialize, ToSchema)]
pub struct Report {
    id: Uuid,
    /// Counts up for each till. Null on an X report.
    z_number: Option<u32>,
    shop_name: String,
    till_name: String,
    environment: Environment,
    opened_by: String,
    opened_at: DateTime<Utc>,
    made_by: String,
    made_at: DateTime<Utc>,
    figures: Figures,
}

impl Shift {
    pub fn of(OpenShift { shift, currency, cash_within, movements }: OpenShift, language: Language) -> Self {
        let movements = movements.into_iter().map(|movement| CashMovement {
            amount: currency.show(movement.amount),
            reason: movement.reason,
            made_by: movement.made_by.shown().render(language),
            at: movement.at,
        });
        Self {
            opened_by: shift.opened_by.shown().render(language),
            opened_at: shift.opened_at,
            float: currency.show(shift.float),
            cash_within: currency.show(cash_within),
            movements: movements.collect(),
        }
    }
}

impl Report {
    pub fn of(report: sello_core::report::Report, language: Language) -> Self {
        Self {
            id: report.id,
            z_number: report.z_number,
            shop_name: report.shop_name,
            till_name: report.till_name,
            environment: report.environment,
            opened_by: report.opened_by.shown().render(language),
            opened_at: report.opened_at,
            made_by: report.made_by.shown().render(language),
            made_at: report.made_at,
            figures: report.figures,
        }
    }
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::CashCount)]
#[serde(deny_unknown_fields)]
pub struct CashCount {
    /// The cash found in the drawer.
    counted: Number,
    /// Of the shift that was counted. 409 if another is open by now.
    opened_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::CashMove)]
#[serde(deny_unknown_fields)]
pub struct CashMove {
    #[map(~.into())]
    direction: Direction,
    amount: Number,
    reason: String,
    /// Of the shift that it belongs in. 409 if another is open by now.
    opened_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::Direction)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    In,
    Out,
}
