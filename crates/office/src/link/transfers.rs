//! Passes a transfer from the shop that sent it to the one that it is for, and its receipt back.

use sello_ledger::Transfer;
use sqlx::{PgConnection, types::Json};

use crate::{fault::Result, shops::Shop, wakes::Wake};

/// A shop is told this many at a time.
const TOLD_AT_ONCE: i64 = 10;

/// Those that the shop's journal has yet to show as they are.
pub(super) async fn untold(db: &mut PgConnection, shop: i32) -> Result<Vec<Transfer>> {
    let sql = "SELECT transfer FROM transfers WHERE untold_shop = $1 ORDER BY sent_at, id LIMIT $2";
    let rows: Vec<Json<Transfer>> = sqlx::query_scalar(sql).bind(shop).bind(TOLD_AT_ONCE).fetch_all(db).await?;
    Ok(rows.into_iter().map(|Json(transfer)| transfer).collect())
}

/// Only its sender can begin a transfer, and only its receiver can say what came.
pub(super) async fn hear(tx: &mut PgConnection, shop: &Shop, told: &Transfer) -> Result<()> {
    let sql =
        "SELECT from_shop, to_shop, untold_shop, transfer FROM transfers WHERE chain_id = $1 AND id = $2 FOR UPDATE";
    let known: Option<(i32, i32, Option<i32>, Json<Transfer>)> =
        sqlx::query_as(sql).bind(shop.chain_id).bind(told.id).fetch_optional(&mut *tx).await?;
    let Some((from_shop, to_shop, untold_shop, Json(mut transfer))) = known else { return begin(tx, shop, told).await };
    let untold_shop = match (transfer.received_at, told.received_at) {
        (None, Some(_)) if shop.number == to_shop => {
            transfer.received_at = told.received_at;
            transfer.lines.iter_mut().zip(&told.lines).for_each(|(line, told)| line.received = told.received);
            Some(from_shop)
        }
        (Some(_), None) if shop.number == from_shop => Some(from_shop),
        _ => untold_shop.filter(|untold| *untold != shop.number),
    };
    let sql = "UPDATE transfers SET untold_shop = $3, is_received = $4, transfer = $5 WHERE chain_id = $1 AND id = $2";
    let query = sqlx::query(sql).bind(shop.chain_id).bind(told.id).bind(untold_shop);
    query.bind(transfer.received_at.is_some()).bind(Json(&transfer)).execute(&mut *tx).await?;
    Wake::Shop(untold_shop.unwrap_or(shop.number)).send(tx).await
}

async fn begin(tx: &mut PgConnection, shop: &Shop, told: &Transfer) -> Result<()> {
    if told.from.id != shop.id {
        return Ok(());
    }
    // Only a return that their shop has asked for arrives at once. Of any other, the receiver tells what came.
    let has_arrived = told.voucher.is_some();
    let mut told = told.clone();
    if !has_arrived {
        told.received_at = None;
        told.lines.iter_mut().for_each(|line| line.received = None);
    }
    let sql = "WITH done AS (UPDATE errands SET state = 'done' WHERE id = $2 AND asked_of = $3 RETURNING asked_by)
               INSERT INTO transfers (chain_id, id, from_shop, to_shop, is_received, untold_shop, sent_at, transfer)
               SELECT $1, $2, $3, number, $5, number, $6, $7 FROM shops
               WHERE chain_id = $1 AND id = $4 AND (NOT $5 OR number IN (SELECT asked_by FROM done))
               ON CONFLICT DO NOTHING RETURNING to_shop";
    let query = sqlx::query_scalar(sql).bind(shop.chain_id).bind(told.id).bind(shop.number).bind(told.to.id);
    match query.bind(has_arrived).bind(told.sent_at).bind(Json(&told)).fetch_optional(&mut *tx).await? {
        Some(to_shop) => Wake::Shop(to_shop).send(tx).await,
        None => Ok(()),
    }
}
