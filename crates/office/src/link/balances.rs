//! Gift cards and customers' accounts: what the other shops have added, and whose turn it is to spend.

use axum::{Json, extract::State};
use sello_core::{message, money::Money};
use sello_ledger::{CardRow, Elsewhere};
use sello_shop::link::{Balance, BalanceQuery, HoldRequest};
use sqlx::{PgConnection, types::Json as Stored};
use uuid::Uuid;

use super::caller::{Asked, Caller, unknown};
use crate::{
    database::{Lock, lock},
    fault::{Answer, Fault, Result},
    office::App,
    shops::Shop,
};

/// A shop that leaves takes its cards along, and what customers owe it.
async fn balance(db: &mut PgConnection, shop: &Shop, holder_id: Uuid) -> Result<Balance> {
    let sql = "SELECT left_at IS NOT NULL FROM cards c JOIN shops ON number = shop WHERE c.chain_id = $1 AND c.id = $2";
    let issuer_has_left: Option<bool> =
        sqlx::query_scalar(sql).bind(shop.chain_id).bind(holder_id).fetch_optional(&mut *db).await?;
    if issuer_has_left == Some(true) {
        return Err(unknown(message!("gift-card-unknown")));
    }
    let sql = "SELECT coalesce(sum(amount) FILTER (
                          WHERE shop <> $3 AND coalesce(environment = $4, true) AND ($5 OR left_at IS NULL)), 0)::bigint,
                      count(*) FILTER (WHERE shop <> $3), count(*) FILTER (WHERE shop = $3)
               FROM balance_movements JOIN shops ON number = shop WHERE chain_id = $1 AND holder_id = $2";
    let query = sqlx::query_as(sql).bind(shop.chain_id).bind(holder_id).bind(shop.number);
    let query = query.bind(<&str>::from(shop.card.environment)).bind(issuer_has_left.is_some());
    let (amount, movements, own_movements) = query.fetch_one(db).await?;
    Ok(Balance { elsewhere: Elsewhere { amount: Money(amount), movements }, own_movements, card: None })
}

pub(super) async fn tell(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(query): Asked<BalanceQuery>,
) -> Answer<Balance> {
    let mut db = office.pool.acquire().await?;
    let code = match query {
        BalanceQuery::Holder(id) => return Ok(Json(balance(&mut db, &shop, id).await?)),
        BalanceQuery::Code(code) => code,
    };
    let query = sqlx::query_scalar("SELECT card FROM cards WHERE chain_id = $1 AND code = $2").bind(shop.chain_id);
    let card: Option<Stored<CardRow>> = query.bind(code).fetch_optional(&mut *db).await?;
    let Stored(card) = card.ok_or_else(|| unknown(message!("gift-card-unknown")))?;
    let balance = balance(&mut db, &shop, card.id).await?;
    Ok(Json(Balance { card: Some(card), ..balance }))
}

/// Asking again under the same id gives the same hold. It ends only when the shop's journal says so.
pub(super) async fn grant(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(hold): Asked<HoldRequest>,
) -> Answer<Option<Balance>> {
    // Its journal does not come in, so nothing that it spent would count, and the hold would never end.
    if shop.trouble.is_some() {
        return Err(Fault::conflict("records_refused", message!("office-records-refused")));
    }
    let mut tx = office.pool.begin().await?;
    lock(&mut tx, Lock::Balance, hold.holder_id.as_bytes()).await?;
    let sql = "SELECT EXISTS (SELECT FROM holds JOIN shops ON number = shop
                              WHERE chain_id = $1 AND holder_id = $2 AND ended_at IS NULL AND (shop, node_id) <> ($3, $4))";
    let query = sqlx::query_scalar(sql).bind(shop.chain_id).bind(hold.holder_id).bind(shop.number).bind(hold.node_id);
    if query.fetch_one(&mut *tx).await? {
        return Ok(Json(None));
    }
    let sql = "INSERT INTO holds (shop, id, holder_id, node_id) VALUES ($1, $2, $3, $4)
               ON CONFLICT (shop, id) DO UPDATE SET id = $2 WHERE holds.ended_at IS NULL AND holds.holder_id = $3";
    let query = sqlx::query(sql).bind(shop.number).bind(hold.id).bind(hold.holder_id).bind(hold.node_id);
    if query.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(Json(None));
    }
    let balance = balance(&mut tx, &shop, hold.holder_id).await?;
    tx.commit().await?;
    Ok(Json(Some(balance)))
}
