//! Reports over a period, and the records for the accountant.

use std::io;

use axum::{Json, response::Response};
use chrono::NaiveDate;
use sello_core::sale::Environment;
use sello_ledger::blocking;
use sello_shop::{BookTable, Result, Viewer, WantedPeriod};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    answers::{self, WantedReport, WantedSheet},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::Query,
    intake,
    routing::routes,
    wire::analytics::Analytics,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_analytics))
        .routes(routes!(export_analytics))
        .routes(routes!(get_book))
        .routes(routes!(get_archive))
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WantedTable {
    /// If left out, a workbook has them all, and a CSV file the documents.
    #[param(inline)]
    table: Option<BookTable>,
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
#[utoipa::path(get, path = "/v1/analytics/export", params(Period, WantedReport), responses((status = 200,
    content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"), ("application/pdf")))))]
async fn export_analytics(
    Caller { tenant, by, .. }: Caller<Viewer>,
    Query(period): Query<Period>,
    Query(wanted): Query<WantedReport>,
) -> Result<Response, ApiError> {
    let period = period.into();
    answers::report(wanted, || tenant.reports.spreadsheet(period, &by), || tenant.reports.pdf(period, &by))
}

/// The accountant's book: one table in a CSV file, or a sheet for each in a workbook.
#[utoipa::path(get, path = "/v1/book", params(Period, WantedSheet, WantedTable), responses((status = 200,
    content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")))))]
async fn get_book(
    Caller { tenant, by, .. }: Caller<Viewer>,
    Query(period): Query<Period>,
    Query(WantedSheet { format }): Query<WantedSheet>,
    Query(WantedTable { table }): Query<WantedTable>,
) -> Result<Response, ApiError> {
    let _file_in_hand = intake::turn_for_a_file().await;
    Ok(answers::spreadsheet(blocking(|| tenant.reports.book(period.into(), table, format, &by))?, format))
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
