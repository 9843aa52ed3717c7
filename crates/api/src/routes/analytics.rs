//! Reports over a period, and a month's records for the accountant.

use std::io::Cursor;

use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use chrono::NaiveDate;
use sello_catalogue::SheetFormat;
use sello_core::sale::Environment;
use sello_shop::{Analytics, Error};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, imports::download};
use crate::{
    auth::Caller,
    error::{Answer, ApiError},
    extract::Query,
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

/// Sales by day, hour, product, category, cashier, tender and tax rate, and the authority's health.
#[utoipa::path(get, path = "/v1/analytics", params(Period), responses((status = 200, body = Analytics)))]
async fn get_analytics(caller: Caller, Query(period): Query<Period>) -> Answer<Analytics> {
    Ok(Json(caller.account.analytics(period.from, period.to, period.environment)?))
}

/// The same as a file.
#[utoipa::path(get, path = "/v1/analytics/export", params(Period, Wanted), responses((status = 200,
    content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"), ("application/pdf")))))]
async fn export_analytics(
    caller: Caller,
    Query(period): Query<Period>,
    Query(wanted): Query<Wanted>,
) -> Result<Response, ApiError> {
    let report = caller.account.analytics(period.from, period.to, period.environment)?;
    match wanted.format {
        ReportFormat::Csv => Ok(download(report.sheet().write(SheetFormat::Csv)?, SheetFormat::Csv)),
        ReportFormat::Xlsx => Ok(download(report.sheet().write(SheetFormat::Xlsx)?, SheetFormat::Xlsx)),
        ReportFormat::Pdf => {
            Ok(([(header::CONTENT_TYPE, "application/pdf")], caller.account.analytics_pdf(&report)?).into_response())
        }
    }
}

/// A zip of the month's documents, byte for byte, with a list of them and of the documents that are owed.
#[utoipa::path(get, path = "/v1/archive", params(Month), responses((status = 200, content(("application/zip")))))]
async fn get_archive(Caller { account, .. }: Caller, Query(wanted): Query<Month>) -> Result<Response, ApiError> {
    let this_month = account.now().with_timezone(&account.tenant()?.time_zone).format("%Y-%m").to_string();
    let mut file = Cursor::new(Vec::new());
    let work = tokio::task::spawn_blocking(move || {
        account.archive_month(&wanted.month.unwrap_or(this_month), &mut file).map(|()| file)
    });
    Ok(([(header::CONTENT_TYPE, "application/zip")], work.await.map_err(Error::from)??.into_inner()).into_response())
}
