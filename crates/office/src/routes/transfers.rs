//! What the shops have sent each other.

use axum::{Json, extract::State};
use sello_api::{
    kit::{Paging, Query},
    wire::{lists::List, transfers::Transfer},
};
use sello_ledger::Listed;
use sqlx::types::Json as Stored;
use utoipa_axum::routes;

use crate::{
    fault::Answer,
    office::{App, Routes},
    visitors::{OneShop, Viewer},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_transfers))
}

/// First those that are on their way, and then newest first.
#[utoipa::path(get, path = "/v1/transfers", params(OneShop, Paging), responses((status = 200, body = List<Transfer>)))]
async fn list_transfers(
    State(office): State<App>,
    viewer: Viewer,
    Query(paging): Query<Paging>,
) -> Answer<List<Transfer>> {
    let page = paging.page()?;
    let sql = "SELECT transfer, count(*) OVER () FROM transfers
               WHERE chain_id = $1 AND coalesce(from_shop = ANY($2) OR to_shop = ANY($2), true)
               ORDER BY is_received, sent_at DESC, id LIMIT $3 OFFSET $4";
    let query = sqlx::query_as(sql).bind(viewer.chain().id).bind(viewer.shops()).bind(i64::from(page.limit));
    let rows: Vec<(Stored<sello_ledger::Transfer>, i64)> =
        query.bind(i64::from(page.offset)).fetch_all(&office.pool).await?;
    let total = rows.first().map_or(0, |(_, total)| *total as u32);
    let without_code = |(Stored(transfer), _): (Stored<sello_ledger::Transfer>, _)| {
        let mut transfer = Transfer::from(transfer);
        transfer.voucher = None;
        transfer
    };
    Ok(Json(List::new(Listed { rows, total }.map(without_code), page)))
}
