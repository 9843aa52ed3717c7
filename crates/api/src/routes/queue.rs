//! The retry queue, and the rejections that wait in it.

use axum::Json;
use sello_core::message;
use sello_ledger::EntryStatus;
use sello_shop::{Manager, Viewer};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        lists::{All, List},
        queue::{Entry, QueueStats, Resent, SharedRejection},
    },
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
#[utoipa::path(get, path = "/v1/retry-queue", params(Filter, Paging), responses((status = 200, body = List<Entry>)))]
async fn list_entries(
    caller: Caller<Viewer>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Entry>> {
    let status = filter.status.filter(|typed| !typed.is_empty()).map(|typed| typed.parse()).transpose();
    let status = status.map_err(|_| ApiError::bad_request("invalid_query", message!("status-invalid")))?;
    let page = paging.page()?;
    let entries = caller.tenant.retry_queue.entries(status, page, &caller.by)?;
    Ok(Json(List::new(entries.map(|entry| Entry::of(entry, caller.reader())), page)))
}

/// Counts the entries created or changed in the last 24 hours.
#[utoipa::path(get, path = "/v1/retry-queue/stats", responses((status = 200, body = QueueStats)))]
async fn queue_stats(caller: Caller<Viewer>) -> Answer<QueueStats> {
    Ok(Json(caller.tenant.retry_queue.recent_counts(&caller.by)?.into()))
}

/// Makes a waiting or dead entry due now; 409 if it is processing, completed, or rejected and not corrected.
#[utoipa::path(post, path = "/v1/retry-queue/{id}/retry", params(("id" = Uuid, Path)), responses((status = 200, body = Entry)))]
async fn retry_entry(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<Entry> {
    Ok(Json(Entry::of(caller.tenant.stuck_documents.retry(id, &caller.by).await?, caller.reader())))
}

/// The documents that wait for a correction, counted by the authority's code. Faults of one buyer are left out.
#[utoipa::path(get, path = "/v1/rejections", responses((status = 200, body = All<SharedRejection>)))]
async fn list_rejections(caller: Caller<Viewer>) -> Answer<All<SharedRejection>> {
    let rejections = caller.tenant.retry_queue.rejections(&caller.by)?;
    Ok(Json(All::new(rejections, |rejection| SharedRejection::of(rejection, caller.language))))
}

/// Makes every document with that code anew from the shop's and the products' present details, and queues it.
#[utoipa::path(post, path = "/v1/rejections/correct", request_body = RejectionCode, responses((status = 200, body = Resent)))]
async fn correct_rejections(caller: Caller<Manager>, Body(body): Body<RejectionCode>) -> Answer<Resent> {
    Ok(Json(Resent::of(caller.tenant.correcting.correct_all(&body.code, &caller.by).await?, caller.language)))
}
