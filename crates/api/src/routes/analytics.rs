//! Reports over a period, and a month's records for the accountant.

use std::io;

use axum::{Json, response::Response};
use chrono::NaiveDate;
use sello_catalogue::SheetFormat;
use sello_core::sale::Environment;
use sello_ledger::blocking;
use sello_shop::{Result, Viewer, WantedPeriod};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::Query,
    wire::analytics::Analytics,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_analytics)).routes(routes!(export_analytics)).routes(routes!(get_archive))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Period {
    /// A day in the shop's time zone. The default is 29 days before `to`.
    from: Option<NaiveDate>,
    /// Included. The default is today.
    to: Option<NaiveDate>,
    /// The default is the shop's present one, so practice sales stay out of live reports.
    environment: Option<Environment>,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReportFormat {
    #[default]
    Csv,
    Xlsx,
    Pdf,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    #[serde(default)]
    #[param(inline)]
    format: ReportFormat,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Month {
    /// Such as `2027-01`. The default is this month.
    month: Option<String>,
}

impl From<Period> for WantedPeriod {
    fn from(Period { from, to, environment }: Period) -> Self {
        Self { from, to, environment }
    }
}

/// Sales by day, hour, product, category, cashier, tender and tax rate, and the authority's health.
#[utoipa::path(get, path = "/v1/analytics", params(Period), responses((status = 200, body = Analytics)))]
async fn get_analytics(caller: Caller<Viewer>, Query(period): Query<Period>) -> Answer<Analytics> {
    Ok(Json(caller.tenant.reports.analytics(period.into(), caller.language, &caller.by)?.into()))
}

/// The same as a file.
#[utoipa::path(get, path = "/v1/analytics/export", params(Period, Wanted), responses((status = 200,
    content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"), ("application/pdf")))))]
async fn export_analytics(
    Caller { tenant, by, .. }: Caller<Viewer>,
    Query(period): Query<Period>,
    Query(wanted): Query<Wanted>,
) -> Result<Response, ApiError> {
    let format = match wanted.format {
        ReportFormat::Pdf => return Ok(answers::file("application/pdf", tenant.reports.pdf(period.into(), &by)?)),
        ReportFormat::Csv => SheetFormat::Csv,
        ReportFormat::Xlsx => SheetFormat::Xlsx,
    };
    Ok(answers::spreadsheet(tenant.reports.spreadsheet(period.into(), &by)?.write(format)?, format))
}

/// A zip of the month's documents, byte for byte, with a list of them and of the documents that are owed.
#[utoipa::path(get, path = "/v1/archive", params(Month), responses((status = 200, content(("application/zip")))))]
async fn get_archive(
    Caller { tenant, by, .. }: Caller<Viewer>,
    Query(wanted): Query<Month>,
) -> Result<Response, ApiError> {
    let mut zip = io::Cursor::new(Vec::new());
    blocking(|| tenant.archive.write_month(wanted.month.as_deref(), &mut zip, &by))?;
    Ok(answers::file("application/zip", zip.into_inner()))
}
