//! The balances of the chain's customers, which only the shops move.

use std::collections::BTreeMap;

use sello_core::{message, money::Money, number::Number};
use serde_json::Value;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{
    chains::Chain,
    fault::{Fault, Result},
};

/// Negative for a debt. Each shop's practice counts for as long as it is practising.
async fn held_by(db: &mut PgConnection, chain: &Chain, ids: &[Uuid]) -> Result<BTreeMap<Uuid, i64>> {
    let sql = "SELECT holder_id, sum(amount)::bigint FROM balance_movements JOIN shops ON number = shop
               WHERE chain_id = $1 AND holder_id = ANY($2) AND left_at IS NULL
               AND coalesce(environment = card ->> 'environment', true) GROUP BY holder_id";
    Ok(sqlx::query_as(sql).bind(chain.id).bind(ids).fetch_all(db).await?.into_iter().collect())
}

pub(super) async fn fill_in(db: &mut PgConnection, chain: &Chain, rows: Vec<(Uuid, &mut Value)>) -> Result<()> {
    let currency = chain.profile.currency;
    let held = held_by(db, chain, &Vec::from_iter(rows.iter().map(|(id, _)| *id))).await?;
    for (id, row) in rows {
        let held = Money(held.get(&id).copied().unwrap_or(0));
        let limit = currency.amount(serde_json::from_value::<Number>(row["credit_limit"].clone())?)?;
        row["balance"] = currency.show(-held).into();
        row["available"] = currency.show(held.plus(limit)?.max(Money::ZERO)).into();
    }
    Ok(())
}

/// Refuses while they have a balance. The answers that were kept for a repeat go with them.
pub(super) async fn prepare_erasure(tx: &mut PgConnection, chain: &Chain, id: Uuid) -> Result<()> {
    if held_by(tx, chain, &[id]).await?.values().any(|held| *held != 0) {
        return Err(Fault::conflict("has_balance", message!("erase-has-balance")));
    }
    let sql = "UPDATE answers SET body = NULL WHERE position($1 IN body) > 0";
    Ok(sqlx::query(sql).bind(id.to_string().as_bytes()).execute(tx).await.map(drop)?)
}
