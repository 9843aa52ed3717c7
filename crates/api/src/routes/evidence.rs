//! What was said to the authority about a sale, and what it said back.

use axum::Json;
use sello_core::language::Language;
use sello_shop::{Operator, Viewer};
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::Path,
    routing::routes,
    wire::{
        evidence::{Evidence, Exchange, Timeline},
        lists::All,
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_exchanges)).routes(routes!(get_timeline)).routes(routes!(get_evidence))
}

/// Every request about the sale and whatever came back, oldest first.
#[utoipa::path(get, path = "/v1/transactions/{id}/exchanges", params(("id" = Uuid, Path)),
    responses((status = 200, body = All<Exchange>)))]
async fn list_exchanges(caller: Caller<Viewer>, Path(id): Path<Uuid>) -> Answer<All<Exchange>> {
    let exchanges = caller.tenant.history.exchanges(id, &caller.by)?;
    Ok(Json(All::new(exchanges, |exchange| Exchange::of(exchange, Language::English))))
}

/// What happened to the sale's documents, in the request's language.
#[utoipa::path(get, path = "/v1/transactions/{id}/timeline", params(("id" = Uuid, Path)), responses((status = 200, body = Timeline)))]
async fn get_timeline(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Timeline> {
    let evidence = caller.tenant.history.evidence(id)?;
    Ok(Json(Timeline::of(evidence.documents, evidence.exchanges, caller.language)))
}

/// The sale's whole history as one file, for a dispute.
#[utoipa::path(get, path = "/v1/transactions/{id}/evidence", params(("id" = Uuid, Path)), responses((status = 200, body = Evidence)))]
async fn get_evidence(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Evidence> {
    Ok(Json(Evidence::of(caller.tenant.history.evidence(id)?)?))
}
