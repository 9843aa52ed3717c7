//! For a shop that has lost its own past: it is given its records back, and a branch of its is kept.

use axum::{Json, body::Body, extract::State};
use sello_core::message;
use sello_ledger::{Parcel, Secret, Waymarks};
use sello_shop::link::{self, Remains, Wanted};
use sqlx::{PgConnection, types::Json as Stored};
use uuid::Uuid;

use super::caller::{Asked, Caller, large_body, unreadable};
use crate::{
    fault::{Answer, Fault, Result},
    journal,
    office::App,
    shops::{Shop, Trouble},
};

pub(super) async fn give_batch(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(wanted): Asked<Wanted>,
) -> Result<Vec<u8>> {
    let mut db = office.pool.acquire().await?;
    let found = match wanted {
        Wanted::Number(number) => journal::numbered(&mut db, shop.number, &[number]).await?.pop(),
        Wanted::Holding(spot) => journal::holding(&mut db, shop.number, spot).await?,
    };
    Ok(found.unwrap_or_default())
}

pub(super) async fn give_remains(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(after): Asked<Option<Uuid>>,
) -> Answer<Remains> {
    let sql = "SELECT secret FROM secrets WHERE shop = $1 AND id > $2 ORDER BY id LIMIT 1000";
    let query = sqlx::query_scalar(sql).bind(shop.number).bind(after.unwrap_or_default());
    let secrets: Vec<Stored<Secret>> = query.fetch_all(&office.pool).await?;
    let secrets = secrets.into_iter().map(|Stored(secret)| secret).collect();
    Ok(Json(Remains { node_id: shop.course.rebuilt_as().ok_or_else(unreadable)?, course: shop.course, secrets }))
}

pub(super) async fn keep_branch(State(office): State<App>, Caller(shop): Caller, body: Body) -> Answer<i64> {
    let (bytes, _room) = large_body(&office, body).await?;
    let (waymarks, stored) = link::split_parcel::<Waymarks>(&bytes).ok_or_else(unreadable)?;
    let parcel = Parcel::from_bytes(stored).ok_or_else(unreadable)?;
    let node_id = waymarks.node_id();
    let mut tx = office.pool.begin().await?;
    let shop = Shop::locked(&mut tx, shop.number).await?;
    let sql = "UPDATE shops SET trouble = $3 WHERE number = $1
               RETURNING (SELECT max(last) FROM branches WHERE shop = $1 AND node_id = $2)";
    let query = sqlx::query_scalar(sql).bind(shop.number).bind(node_id).bind(<&str>::from(Trouble::Forked));
    let mut through = match query.fetch_one(&mut *tx).await? {
        Some(kept) => kept,
        None => last_in_common(&mut tx, &shop, &waymarks).await?,
    };
    if parcel.record_count() > 0 {
        let broken = || Fault::conflict("records_refused", message!("office-records-refused"));
        let (first, last) = parcel.run_of(shop.id, node_id).ok_or_else(broken)?;
        if last > through {
            let sql = "INSERT INTO branches (shop, node_id, first, last, parcel) VALUES ($1, $2, $3, $4, $5)
                       ON CONFLICT (shop, node_id, first) DO UPDATE SET last = $4, parcel = $5";
            sqlx::query(sql)
                .bind(shop.number)
                .bind(node_id)
                .bind(first)
                .bind(last)
                .bind(stored)
                .execute(&mut *tx)
                .await?;
            through = last;
        }
    }
    tx.commit().await?;
    Ok(Json(through))
}

async fn last_in_common(tx: &mut PgConnection, shop: &Shop, waymarks: &Waymarks) -> Result<i64> {
    for (spot, echo) in waymarks.spots() {
        if journal::echo(tx, shop.number, spot).await? == echo {
            return Ok(spot.position);
        }
    }
    Ok(0)
}
