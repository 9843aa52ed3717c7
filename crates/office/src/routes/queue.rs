//! The retry queues of all shops as one. Those of a shop that has left would never drain, and are left out.

use axum::{Json, extract::State};
use sello_api::{
    kit::{Paging, Query},
    wire::{
        lists::List,
        queue::{Entry, QueueStats},
    },
};
use sello_core::message;
use sello_ledger::{EntryStatus, Listed};
use sello_shop::QueueEntry;
use serde::Deserialize;
use sqlx::types::Json as Stored;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::{
    fault::{Answer, Fault},
    office::{App, Routes},
    visitors::{OneShop, Viewer},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_entries)).routes(routes!(queue_stats))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    #[param(value_type = Option<EntryStatus>)]
    status: Option<String>,
}

/// Lists queue entries, newest first. `account_id` is the shop.
#[utoipa::path(get, path = "/v1/retry-queue", params(Filter, OneShop, Paging), responses((status = 200, body = List<Entry>)))]
async fn list_entries(
    State(office): State<App>,
    viewer: Viewer,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Entry>> {
    let status = filter.status.filter(|typed| !typed.is_empty()).map(|typed| typed.parse::<EntryStatus>()).transpose();
    let status = status.map_err(|_| Fault::invalid("invalid_query", message!("status-invalid")))?;
    let (status_name, page) = (status.map(<&str>::from), paging.page()?);
    let sql = "SELECT entry, (card ->> 'max_attempts')::bigint FROM entries e JOIN shops ON number = shop
               WHERE e.chain_id = $1 AND left_at IS NULL AND coalesce(shop = ANY($2), true) AND ($3::text IS NULL OR status = $3)
               ORDER BY created_at DESC, e.id DESC LIMIT $4 OFFSET $5";
    // Its best plan depends on its values.
    let query = sqlx::query_as(sql).persistent(false).bind(viewer.chain().id).bind(viewer.shops()).bind(status_name);
    let query = query.bind(i64::from(page.limit)).bind(i64::from(page.offset));
    let rows: Vec<(Stored<sello_ledger::Entry>, i64)> = query.fetch_all(&office.pool).await?;

    // The completed are too many to count.
    let sql = "SELECT (SELECT coalesce(sum(entry_count), 0)::bigint FROM shops WHERE chain_id = $1 AND left_at IS NULL AND coalesce(number = ANY($2), true)),
                      count(*), count(*) FILTER (WHERE status = $3)
               FROM entries e JOIN shops ON number = shop
               WHERE e.chain_id = $1 AND left_at IS NULL AND coalesce(shop = ANY($2), true) AND status <> 'completed'";
    let query = sqlx::query_as(sql).bind(viewer.chain().id).bind(viewer.shops()).bind(status_name);
    let (all, open, of_status): (i64, i64, i64) = query.fetch_one(&office.pool).await?;
    let total = match status {
        None => all,
        Some(EntryStatus::Completed) => all - open,
        Some(_) => of_status,
    };
    let listed = Listed { rows, total: total.try_into().unwrap_or(u32::MAX) }.map(|(Stored(entry), max_attempts)| {
        let max_attempts = max_attempts.try_into().unwrap_or(u32::MAX);
        Entry::of(QueueEntry { entry, max_attempts, webhook: None }, viewer.visitor.reader())
    });
    Ok(Json(List::new(listed, page)))
}

/// Counts the entries created or changed in the last 24 hours.
#[utoipa::path(get, path = "/v1/retry-queue/stats", params(OneShop), responses((status = 200, body = QueueStats)))]
async fn queue_stats(State(office): State<App>, viewer: Viewer) -> Answer<QueueStats> {
    let sql = "SELECT status, count(*) FROM entries e JOIN shops ON number = shop
               WHERE e.chain_id = $1 AND left_at IS NULL AND coalesce(shop = ANY($2), true)
               AND updated_at >= now() - interval '24 hours' GROUP BY status";
    let rows: Vec<(String, i64)> =
        sqlx::query_as(sql).bind(viewer.chain().id).bind(viewer.shops()).fetch_all(&office.pool).await?;
    let counts = rows.into_iter().filter_map(|(status, count)| Some((status.parse().ok()?, count.try_into().ok()?)));
    Ok(Json(counts.collect::<Vec<(EntryStatus, u32)>>().into()))
}
