//! A sale's receipt, as a file and for a screen.

use axum::{Json, response::Response};
use sello_core::message;
use sello_shop::{Error, Operator, Result};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::{
    answers::{self, WantedPaper},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::{Path, Query},
    routing::routes,
    wire::printing::Preview,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_receipt)).routes(routes!(get_preview)).routes(routes!(get_xml))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// The id of another of the sale's documents than the one that the buyer holds.
    document: Option<Uuid>,
}

/// The receipt as it may be handed over now; 409 when none may. Where the law allows one original, any download or
/// print after the first is marked as a duplicate.
#[utoipa::path(get, path = "/v1/transactions/{id}/receipt", params(("id" = Uuid, Path), WantedPaper, Which),
    responses((status = 200, content((String = "text/plain"), ("application/octet-stream"), ("application/pdf")))))]
async fn get_receipt(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(wanted): Query<WantedPaper>,
    Query(which): Query<Which>,
) -> Result<Response, ApiError> {
    answers::paper(&caller.tenant.papers.download(id, which.document)?, wanted)
}

/// The same receipt as rows to draw on a screen.
#[utoipa::path(get, path = "/v1/transactions/{id}/preview", params(("id" = Uuid, Path)), responses((status = 200, body = Preview)))]
async fn get_preview(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Preview> {
    Ok(Json(caller.tenant.papers.preview(id)?.into()))
}

/// A goods invoice as it was signed, joined to its stamp. 409 for any other document, and unless it is live.
#[utoipa::path(get, path = "/v1/transactions/{id}/xml", params(("id" = Uuid, Path), Which),
    responses((status = 200, content(("application/xml")))))]
async fn get_xml(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(which): Query<Which>,
) -> Result<Response, ApiError> {
    let invoice = caller.tenant.papers.invoice_file(id, which.document)?;
    Ok(answers::file("application/xml", invoice.ok_or(Error::conflict("no_invoice", message!("no-stamped-invoice")))?))
}
