//! The catalogue as a file. Reading a large one takes seconds, which the tills' own requests must not wait for.

use axum::{Json, response::Response};
use sello_ledger::blocking;
use sello_shop::{Manager, Result, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    answers::{self, WantedSheet},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::{Body, Query, decode_file},
    intake,
    routing::routes,
    wire::imports::{ImportOptions, ImportReport},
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

/// Says how a file's columns are understood, what it would change and what is wrong with it. Nothing is changed.
#[utoipa::path(post, path = "/v1/catalogue/preview", request_body = Upload, responses((status = 200, body = ImportReport)))]
async fn preview_import(caller: Caller<Manager>, Body(Upload { file, options }): Body<Upload>) -> Answer<ImportReport> {
    let report = blocking(|| caller.tenant.importer.preview(decode_file(file)?, &options.into(), &caller.by))?;
    Ok(Json(ImportReport::of(report, caller.language)))
}

/// Imports the whole file, or answers 400 and changes nothing. With `skip_bad_rows`, the good rows go in.
#[utoipa::path(post, path = "/v1/catalogue/import", request_body = Upload, responses((status = 200, body = ImportReport)))]
async fn import(caller: Caller<Manager>, Body(Upload { file, options }): Body<Upload>) -> Answer<ImportReport> {
    let report = blocking(|| caller.tenant.importer.import(decode_file(file)?, &options.into(), &caller.by))?;
    match report.problems.first() {
        Some(first) => Err(ApiError::bad_request(first.code, first.with_place())),
        None => Ok(Json(ImportReport::of(report, caller.language))),
    }
}

/// How far the latest import or preview has come.
#[utoipa::path(get, path = "/v1/catalogue/import", responses((status = 200, body = Progress)))]
async fn import_progress(caller: Caller<Viewer>) -> Json<Progress> {
    Json(Progress { percent: caller.tenant.importer.progress(&caller.by) })
}

/// Every product, archived ones too, in a form that imports back unchanged.
#[utoipa::path(get, path = "/v1/catalogue/export", params(WantedSheet),
    responses((status = 200, content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")))))]
async fn export(caller: Caller<Viewer>, Query(wanted): Query<WantedSheet>) -> Result<Response, ApiError> {
    let _file_in_hand = intake::turn_for_a_file().await;
    let file = blocking(|| caller.tenant.importer.export(wanted.format, &caller.by))?;
    Ok(answers::spreadsheet(file, wanted.format))
}
