//! Printers and their jobs.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::language::Language;
use sello_ledger::JobStatus;
use sello_receipt::{
    Profile, Row,
    link::{Condition, PrinterLink},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::reader::say;

#[derive(Debug, Serialize, ToSchema)]
pub struct PrintJob {
    id: Uuid,
    till_id: Uuid,
    /// A test page has no transaction, report or holder.
    transaction_id: Option<Uuid>,
    report_id: Option<Uuid>,
    /// A gift card, or the customer of a statement.
    holder_id: Option<Uuid>,
    status: JobStatus,
    /// The kind of paper, once bytes of it have left for the printer.
    paper: Option<String>,
    error: Option<String>,
    created_at: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PrinterStatus {
    /// Null if the till has no printer.
    pub condition: Option<Condition>,
    pub detail: Option<String>,
    pub waiting: usize,
    /// Jobs that may have half printed.
    pub doubtful: Vec<PrintJob>,
}

#[derive(Serialize, ToSchema)]
pub struct PrinterOptions {
    found: Vec<Found>,
    presets: Vec<Preset>,
}

#[derive(Serialize, ToSchema)]
struct Found {
    label: String,
    link: PrinterLink,
}

#[derive(Serialize, ToSchema)]
struct Preset {
    name: String,
    profile: Profile,
}

impl PrintJob {
    pub fn of(job: sello_ledger::PrintJob, language: Language) -> Self {
        Self {
            id: job.id,
            till_id: job.till_id,
            transaction_id: job.sale_id,
            report_id: job.report_id,
            holder_id: job.holder_id,
            status: job.status,
            paper: job.paper,
            error: job.error.map(|error| error.render(language)),
            created_at: job.created_at,
        }
    }
}

impl PrinterStatus {
    pub fn of(status: sello_shop::PrinterStatus, language: Language) -> Self {
        Self {
            condition: status.condition,
            detail: status.detail.map(|detail| detail.render(language)),
            waiting: status.waiting,
            doubtful: status.doubtful.into_iter().map(|job| PrintJob::of(job, language)).collect(),
        }
    }
}

impl PrinterOptions {
    pub fn of(found: Vec<sello_receipt::link::Found>, language: Language) -> Self {
        let found = found.into_iter().map(|found| Found { label: found.label.render(language), link: found.link });
        let presets = sello_receipt::presets()
            .into_iter()
            .map(|preset| Preset { name: say(preset.name, language), profile: preset.profile });
        Self { found: found.collect(), presets: presets.collect() }
    }
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::BrandingChange)]
#[serde(deny_unknown_fields)]
pub struct BrandingChange {
    header: Option<String>,
    footer: Option<String>,
    /// A PNG or JPEG file in Base64. An empty string removes the logo.
    logo: Option<String>,
}

/// A receipt or report set for its till's paper. Every format is drawn from these rows.
#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Preview)]
pub struct Preview {
    number: String,
    /// `stamped`, `issued`, `provisional`, `voucher`, `cancelled`, `report`, `gift_card` or `statement`.
    paper: &'static str,
    columns: u32,
    rows: Vec<Row>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema, o2o)]
#[map_owned(sello_shop::Printer)]
#[serde(deny_unknown_fields)]
pub struct Printer {
    link: PrinterLink,
    profile: Profile,
    /// A cash drawer is plugged into it.
    drawer: bool,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::PrinterChange)]
#[serde(deny_unknown_fields)]
pub struct PrinterChange {
    link: Option<PrinterLink>,
    profile: Option<Profile>,
    drawer: Option<bool>,
}
