//! Routes for looking after the window's own computer, whether the shop is on it or on another.

use std::{io, sync::Arc};

use axum::{Json, extract::State, response::Response};
use sello_core::message;
use sello_ledger::blocking;
use sello_shop::{Error, support_file};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    answers,
    desktop::{callers::ForPairing, workstation::Workstation},
    error::{Answer, ApiError},
    extract::Body,
    routing::{Routing, routes},
};

type Here = State<Arc<Workstation>>;

pub(super) fn routes() -> Routing<Arc<Workstation>> {
    Routing::new().routes(routes!(get_autostart, set_autostart)).routes(routes!(get_own_support_file))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AutostartState {
    is_on: bool,
}

fn refused(error: io::Error) -> Error {
    Error::conflict("autostart_refused", message!("autostart-refused", error = error.to_string()))
}

/// Whether the window opens when this account signs in to the computer.
#[utoipa::path(get, path = "/desktop/autostart", responses((status = 200, body = AutostartState)))]
async fn get_autostart(_: ForPairing, here: Here) -> Answer<AutostartState> {
    Ok(Json(AutostartState { is_on: here.autostart.is_on().map_err(refused)? }))
}

#[utoipa::path(put, path = "/desktop/autostart", request_body = AutostartState, responses((status = 200, body = AutostartState)))]
async fn set_autostart(by: ForPairing, here: Here, Body(wanted): Body<AutostartState>) -> Answer<AutostartState> {
    here.autostart.switch(wanted.is_on).map_err(refused)?;
    get_autostart(by, here).await
}

/// As `/v1/support-file`, but always of this computer.
#[utoipa::path(get, path = "/desktop/support-file", responses((status = 200, content(("application/zip")))))]
async fn get_own_support_file(_: ForPairing, here: Here) -> Result<Response, ApiError> {
    Ok(answers::file("application/zip", blocking(|| support_file(here.folder.path()?, Some(&here.folder)))?))
}
