use axum::Json;
use sello_ledger::EntryStatus;
use sello_shop::{EntryView, QueueStats};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError},
    extract::{List, Paging, Path, Query},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_entries)).routes(routes!(queue_stats)).routes(routes!(retry_entry))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    #[param(value_type = Option<EntryStatus>)]
    status: Option<String>,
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
    Ok(Json(List::new(caller.account.entries(status, page)?, page)))
}

/// Counts the entries created or changed in the last 24 hours.
#[utoipa::path(get, path = "/v1/retry-queue/stats", responses((status = 200, body = QueueStats)))]
async fn queue_stats(caller: Caller) -> Answer<QueueStats> {
    Ok(Json(caller.account.queue_stats()?))
}

/// Makes a waiting or dead entry due now; 409 if it is processing, completed, or rejected and not corrected.
#[utoipa::path(post, path = "/v1/retry-queue/{id}/retry", params(("id" = Uuid, Path)), responses((status = 200, body = EntryView)))]
async fn retry_entry(caller: Caller, Path(id): Path<Uuid>) -> Answer<EntryView> {
    Ok(Json(caller.account.retry(id, &caller.name).await?))
}
