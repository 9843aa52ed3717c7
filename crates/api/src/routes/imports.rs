//! The catalogue as a file.

use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use sello_catalogue::SheetFormat;
use sello_ledger::blocking;
use sello_shop::{Error, ImportOptions, ImportReport};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError},
    extract::{Body, Query},
    intake,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(preview_import)).routes(routes!(import, import_progress)).routes(routes!(export))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Upload {
    /// A CSV or xlsx file of at most 32 MB, in Base64.
    file: String,
    #[serde(default)]
    options: ImportOptions,
}

#[derive(Serialize, ToSchema)]
struct Progress {
    percent: u32,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    #[serde(default)]
    #[param(inline)]
    format: SheetFormat,
}

/// Excel reads a CSV file as UTF-8 only after a byte-order mark.
pub(super) fn download(file: Vec<u8>, format: SheetFormat) -> Response {
    let (content_type, bytes) = match format {
        SheetFormat::Csv => ("text/csv; charset=utf-8", ["\u{feff}".as_bytes(), &file].concat()),
        SheetFormat::Xlsx => ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", file),
    };
    ([(header::CONTENT_TYPE, content_type)], bytes).into_response()
}

pub(super) fn decoded(file: String) -> Result<Vec<u8>, Error> {
    BASE64_STANDARD.decode(file).map_err(|_| Error::invalid("unreadable_file", "The file must be in Base64."))
}

/// Reading a large file takes seconds, which the tills' own requests must not wait for.
fn run(caller: &Caller, Upload { file, options }: Upload, applies: bool) -> Result<ImportReport, Error> {
    blocking(|| caller.account.import_catalogue(decoded(file)?, &options, applies.then_some(&caller.name)))
}

/// Says how a file's columns are understood, what it would change and what is wrong with it. Nothing is changed.
#[utoipa::path(post, path = "/v1/catalogue/preview", request_body = Upload, responses((status = 200, body = ImportReport)))]
async fn preview_import(caller: Caller, Body(upload): Body<Upload>) -> Answer<ImportReport> {
    Ok(Json(run(&caller, upload, false)?))
}

/// Imports the whole file, or answers 400 and changes nothing.
#[utoipa::path(post, path = "/v1/catalogue/import", request_body = Upload, responses((status = 200, body = ImportReport)))]
async fn import(caller: Caller, Body(upload): Body<Upload>) -> Answer<ImportReport> {
    let report = run(&caller, upload, true)?;
    match report.problems.first() {
        Some(first) => Err(ApiError::bad_request(first.code, first.to_string())),
        None => Ok(Json(report)),
    }
}

/// How far the latest import or preview has come.
#[utoipa::path(get, path = "/v1/catalogue/import", responses((status = 200, body = Progress)))]
async fn import_progress(caller: Caller) -> Json<Progress> {
    Json(Progress { percent: caller.account.import_progress() })
}

/// Every product, archived ones too, in a form that imports back unchanged.
#[utoipa::path(get, path = "/v1/catalogue/export", params(Wanted),
    responses((status = 200, content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")))))]
async fn export(caller: Caller, Query(wanted): Query<Wanted>) -> Result<Response, ApiError> {
    let _file_in_hand = intake::turn_for_a_file().await;
    Ok(download(blocking(|| caller.account.export_catalogue(wanted.format))?, wanted.format))
}
