//! The customer list as a file.

use axum::{Json, response::Response};
use sello_ledger::blocking;
use sello_shop::{Manager, Viewer};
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
};

/// More than this cannot be put right in one go.
const PROBLEMS_LISTED: usize = 100;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import_customers)).routes(routes!(export_customers))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CustomerUpload {
    /// A CSV or xlsx file of at most 32 MB, in Base64.
    file: String,
    /// Says what the file would do, and changes nothing.
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, ToSchema)]
struct CustomerImport {
    added: usize,
    changed: usize,
    unchanged: usize,
    columns: Vec<CustomerColumn>,
    /// The first hundred.
    problems: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct CustomerColumn {
    heading: String,
    /// One of the export's headings, or `surname`. Null if the column is not read.
    field: Option<&'static str>,
}

/// Adds and updates customers from a file. With any problem it answers 400 and changes nothing.
#[utoipa::path(post, path = "/v1/customers/import", request_body = CustomerUpload, responses((status = 200, body = CustomerImport)))]
async fn import_customers(caller: Caller<Manager>, Body(upload): Body<CustomerUpload>) -> Answer<CustomerImport> {
    let files = &caller.tenant.customer_files;
    let file = decode_file(upload.file)?;
    let report =
        blocking(|| if upload.dry_run { files.preview(&file, &caller.by) } else { files.import(&file, &caller.by) })?;
    if let Some(first) = report.problems.first().filter(|_| !upload.dry_run) {
        return Err(ApiError::bad_request(first.code, first.with_place()));
    }
    let columns =
        report.columns.into_iter().map(|(heading, column)| CustomerColumn { heading, field: column.map(Into::into) });
    let problems =
        report.problems.iter().take(PROBLEMS_LISTED).map(|problem| problem.with_place().render(caller.language));
    Ok(Json(CustomerImport {
        added: report.added,
        changed: report.changed,
        unchanged: report.unchanged,
        columns: columns.collect(),
        problems: problems.collect(),
    }))
}

/// Every customer with their balance, in a form that imports back unchanged.
#[utoipa::path(get, path = "/v1/customers/export", params(WantedSheet),
    responses((status = 200, content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")))))]
async fn export_customers(caller: Caller<Viewer>, Query(wanted): Query<WantedSheet>) -> Result<Response, ApiError> {
    let _file_in_hand = intake::turn_for_a_file().await;
    Ok(answers::spreadsheet(caller.tenant.customer_files.export(wanted.format, &caller.by)?, wanted.format))
}
