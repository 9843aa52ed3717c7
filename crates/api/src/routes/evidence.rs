//! What was said to the authority about a sale, and what it said back.

use axum::Json;
use sello_shop::{Operator, Viewer};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::Path,
    wire::{
        evidence::{Evidence, Exchange},
        lists::All,
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_exchanges)).routes(routes!(get_evidence))
}

/// Every request about the sale and whatever came back, oldest first.
#[utoipa::path(get, path = "/v1/transactions/{id}/exchanges", params(("id" = Uuid, Path)),
    responses((status = 200, body = All<Exchange>)))]
async fn list_exchanges(caller: Caller<Viewer>, Path(id): Path<Uuid>) -> Answer<All<Exchange>> {
    Ok(Json(All::new(caller.tenant.history.exchanges(id, &caller.by)?, Exchange::from)))
}

/// The sale's whole history as one file, for a dispute.
#[utoipa::path(get, path = "/v1/transactions/{id}/evidence", params(("id" = Uuid, Path)), responses((status = 200, body = Evidence)))]
async fn get_evidence(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Evidence> {
    Ok(Json(Evidence::of(caller.tenant.history.evidence(id)?)?))
}
