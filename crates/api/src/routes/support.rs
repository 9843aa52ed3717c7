//! The support file tells of every tenant of the folder, so a tenant's key gets it only while it has no neighbour.

use axum::{extract::State, response::Response};
use sello_core::message;
use sello_ledger::blocking;
use sello_shop::{Error, Manager, support_file};

use crate::{
    answers,
    app::{App, Routes},
    caller::Caller,
    error::ApiError,
    routing::routes,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_support_file))
}

/// A zip of the server's log and of how it is set up, without secrets or customers' details.
#[utoipa::path(get, path = "/v1/support-file", responses((status = 200, content(("application/zip")))))]
async fn get_support_file(_: Caller<Manager>, State(app): State<App>) -> Result<Response, ApiError> {
    if app.folder.tenant_ids()?.len() > 1 {
        return Err(Error::conflict("shared_server", message!("support-file-on-server")).into());
    }
    Ok(answers::file("application/zip", blocking(|| support_file(app.folder.path()?, Some(&app.folder)))?))
}
