use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use sello_shop::Preview;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError},
    extract::{Path, Query},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_receipt)).routes(routes!(get_preview))
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    #[default]
    Text,
    Escpos,
    Pdf,
    PdfA4,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Wanted {
    #[serde(default)]
    #[param(inline)]
    format: Format,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// The id of another of the sale's documents than the one that the buyer holds.
    document: Option<Uuid>,
}

/// The receipt as it may be handed over now; 409 when none may. Where the law allows one original, any download or
/// print after the first is marked as a duplicate.
#[utoipa::path(get, path = "/v1/transactions/{id}/receipt", params(("id" = Uuid, Path), Wanted, Which),
    responses((status = 200, content((String = "text/plain"), ("application/octet-stream"), ("application/pdf")))))]
async fn get_receipt(
    caller: Caller,
    Path(id): Path<Uuid>,
    Query(wanted): Query<Wanted>,
    Query(which): Query<Which>,
) -> Result<impl IntoResponse, ApiError> {
    paper(&caller.account.download(id, which.document)?, wanted)
}

pub(super) fn paper(preview: &Preview, wanted: Wanted) -> Result<Response, ApiError> {
    let (content_type, bytes) = match wanted.format {
        Format::Text => ("text/plain; charset=utf-8", preview.text().into_bytes()),
        Format::Escpos => ("application/octet-stream", preview.escpos()?),
        Format::Pdf => ("application/pdf", preview.pdf()?),
        Format::PdfA4 => ("application/pdf", preview.pdf_a4()?),
    };
    Ok(([(header::CONTENT_TYPE, content_type)], bytes).into_response())
}

/// The same receipt as rows to draw on a screen.
#[utoipa::path(get, path = "/v1/transactions/{id}/preview", params(("id" = Uuid, Path)), responses((status = 200, body = Preview)))]
async fn get_preview(caller: Caller, Path(id): Path<Uuid>) -> Answer<Preview> {
    Ok(Json(caller.account.preview(id)?))
}
