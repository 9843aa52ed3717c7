use axum::Json;
use sello_ledger::EntryStatus;
use sello_shop::{EntryView, QueueStats, Rejection, Resent};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError},
    extract::{All, Body, List, Paging, Path, Query},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_entries))
        .routes(routes!(queue_stats))
        .routes(routes!(retry_entry))
        .routes(routes!(list_rejections))
        .routes(routes!(correct_rejections))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    #[param(value_type = Option<EntryStatus>)]
    status: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RejectionCode {
    code: String,
}

/// Lists queue entries, newest first.
#[utoipa::path(get, path = "/v1/retry-queue", params(Filter, Paging), responses((status = 200, body = List<EntryView>)))]
async fn list_entries(
    caller: Caller,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Answer<List<EntryView>> {
    let status =
        filter.status.filter(|typed| !typed.is_empty()).map(|typed| typed.parse()).transpose().map_err(|_| {
            ApiError::bad_request("invalid_query", "status must be pending, processing, completed, failed or dead.")
        })?;
    let page = paging.page()?;
    Ok(Json(List::new(caller.account.entries(status, page)?.map(|entry| caller.shown(entry)), page)))
}

/// Counts the entries created or changed in the last 24 hours.
#[utoipa::path(get, path = "/v1/retry-queue/stats", responses((status = 200, body = QueueStats)))]
async fn queue_stats(caller: Caller) -> Answer<QueueStats> {
    Ok(Json(caller.account.queue_stats()?))
}

/// Makes a waiting or dead entry due now; 409 if it is processing, completed, or rejected and not corrected.
#[utoipa::path(post, path = "/v1/retry-queue/{id}/retry", params(("id" = Uuid, Path)), responses((status = 200, body = EntryView)))]
async fn retry_entry(caller: Caller, Path(id): Path<Uuid>) -> Answer<EntryView> {
    Ok(Json(caller.shown(caller.account.retry(id, &caller.name).await?)))
}

/// The documents that wait for a correction, counted by the authority's code. Faults of one buyer are left out.
#[utoipa::path(get, path = "/v1/rejections", responses((status = 200, body = All<Rejection>)))]
async fn list_rejections(caller: Caller) -> Answer<All<Rejection>> {
    Ok(Json(All { data: caller.account.rejections()? }))
}

/// Makes every document with that code anew from the shop's and the products' present details, and queues it.
#[utoipa::path(post, path = "/v1/rejections/correct", request_body = RejectionCode, responses((status = 200, body = Resent)))]
async fn correct_rejections(caller: Caller, Body(body): Body<RejectionCode>) -> Answer<Resent> {
    Ok(Json(caller.account.correct_all(&body.code, &caller.name).await?))
}
