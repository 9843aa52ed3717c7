//! The shops' records, in the batches in which they came.

use sello_ledger::{Heads, Parcel, Spot};
use sqlx::{PgConnection, types::Json};

use crate::fault::{Fault, Result};

pub(crate) fn parcel_in(stored: &[u8]) -> Result<Parcel> {
    Parcel::from_bytes(stored).ok_or_else(|| Fault::internal("A stored batch is damaged."))
}

/// `heads` are the shop's after it.
pub(crate) async fn add(
    tx: &mut PgConnection,
    shop: i32,
    number: i64,
    heads: &Heads,
    bytes: &[u8],
    frame: &Parcel,
) -> Result<()> {
    let sql = "INSERT INTO journal (shop, number, heads, parcel) VALUES ($1, $2, $3, $4)";
    sqlx::query(sql).bind(shop).bind(number).bind(Json(heads)).bind(bytes).execute(&mut *tx).await?;
    if frame.record_count() > 0 {
        let sql = "INSERT INTO frames (shop, batch, parcel) VALUES ($1, $2, $3)";
        sqlx::query(sql).bind(shop).bind(number).bind(frame.to_bytes()?).execute(tx).await?;
    }
    Ok(())
}

/// In order.
pub(crate) async fn numbered(db: &mut PgConnection, shop: i32, numbers: &[i64]) -> Result<Vec<Vec<u8>>> {
    let sql = "SELECT parcel FROM journal WHERE shop = $1 AND number = ANY($2) ORDER BY number";
    Ok(sqlx::query_scalar(sql).bind(shop).bind(numbers).fetch_all(db).await?)
}

/// In order.
pub(crate) async fn frames(db: &mut PgConnection, shop: i32) -> Result<Vec<Vec<u8>>> {
    Ok(sqlx::query_scalar("SELECT parcel FROM frames WHERE shop = $1 ORDER BY batch").bind(shop).fetch_all(db).await?)
}

/// The batch with that record. The search goes back from the newest, since a ledger is seldom put back far.
pub(crate) async fn holding(db: &mut PgConnection, shop: i32, spot: Spot) -> Result<Option<Vec<u8>>> {
    let sql = "SELECT parcel FROM journal WHERE shop = $1 AND number = 1 + coalesce((
                   SELECT number FROM journal WHERE shop = $1 AND coalesce((heads -> $2 ->> 0)::bigint, 0) < $3
                   ORDER BY number DESC LIMIT 1), 0)";
    Ok(sqlx::query_scalar(sql).bind(shop).bind(spot.node_id.to_string()).bind(spot.position).fetch_optional(db).await?)
}

/// What the office has in that place, as a ledger takes it.
pub(crate) async fn echo(db: &mut PgConnection, shop: i32, spot: Spot) -> Result<Heads> {
    holding(db, shop, spot).await?.map_or(Ok(Heads::default()), |stored| Ok(parcel_in(&stored)?.echo(spot)))
}
