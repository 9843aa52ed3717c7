//! Daily totals, of each shop and of each chain. Reports read nothing else.

use std::collections::BTreeMap;

use sello_core::money::{Money, Quantity};
use sello_ledger::{Dimension, Figures, Period, Sum, Total};
use sqlx::{AssertSqlSafe, Encode, PgConnection, PgPool, Postgres, Row, Type, postgres::PgRow};
use uuid::Uuid;

use crate::{
    database::{Lock, column, lock},
    fault::Result,
    shops::Shop,
};

/// The six figures of a group of rows, as [`figures_in`] reads them.
pub(crate) const SUMS: &str =
    "coalesce(sum(count), 0)::bigint AS count, coalesce(sum(quantity), 0)::bigint AS quantity,
    coalesce(sum(amount), 0)::bigint AS amount, coalesce(sum(tax), 0)::bigint AS tax,
    coalesce(sum(cost), 0)::bigint AS cost, coalesce(sum(costed), 0)::bigint AS costed";
const BATCHES_AT_ONCE: i64 = 50;
/// What one roll-up holds in memory.
const MOST_ROLLED: usize = 40_000;
const ADDED_AT_ONCE: usize = 4_000;

pub(crate) fn figures_in(row: &PgRow) -> Result<Figures> {
    Ok(Figures {
        count: row.try_get("count")?,
        quantity: Quantity(row.try_get("quantity")?),
        amount: Money(row.try_get("amount")?),
        tax: Money(row.try_get("tax")?),
        cost: Money(row.try_get("cost")?),
        costed: Money(row.try_get("costed")?),
    })
}

async fn add_to(
    tx: &mut PgConnection,
    (table, owner_column): (&'static str, &'static str),
    owner: impl for<'q> Encode<'q, Postgres> + Type<Postgres> + Send,
    sums: &[Sum],
) -> Result<()> {
    let sql = format!(
        "INSERT INTO {table} AS t ({owner_column}, environment, dimension, day, key, count, quantity, amount, tax, cost, costed)
         SELECT $1, * FROM unnest($2::text[], $3::text[], $4::date[], $5::text[], $6::bigint[], $7::bigint[],
                                  $8::bigint[], $9::bigint[], $10::bigint[], $11::bigint[])
         ON CONFLICT ({owner_column}, environment, dimension, day, key) DO UPDATE SET
             count = t.count + excluded.count, quantity = t.quantity + excluded.quantity,
             amount = t.amount + excluded.amount, tax = t.tax + excluded.tax,
             cost = t.cost + excluded.cost, costed = t.costed + excluded.costed"
    );
    let figure = |field: fn(&Figures) -> i64| column(sums, |Sum(.., figures)| field(figures));
    sqlx::query(AssertSqlSafe(sql))
        .bind(owner)
        .bind(column(sums, |Sum(environment, ..)| <&str>::from(environment)))
        .bind(column(sums, |Sum(_, dimension, ..)| <&str>::from(dimension)))
        .bind(column(sums, |Sum(_, _, day, ..)| *day))
        .bind(column(sums, |Sum(.., key, _)| key.as_str()))
        .bind(figure(|it| it.count))
        .bind(figure(|it| it.quantity.0))
        .bind(figure(|it| it.amount.0))
        .bind(figure(|it| it.tax.0))
        .bind(figure(|it| it.cost.0))
        .bind(figure(|it| it.costed.0))
        .execute(tx)
        .await?;
    Ok(())
}

/// To the shop's totals now, and to its chain's at the next roll-up.
pub(crate) async fn add(tx: &mut PgConnection, shop: &Shop, sums: &[Sum]) -> Result<()> {
    if sums.is_empty() {
        return Ok(());
    }
    add_to(tx, ("totals", "shop"), shop.number, sums).await?;
    let sql = "INSERT INTO unrolled (chain_id, sums) VALUES ($1, $2)";
    Ok(sqlx::query(sql).bind(shop.chain_id).bind(serde_json::to_vec(sums)?).execute(tx).await.map(drop)?)
}

/// Brings the chain's totals up to the batches that had been taken in when it was called.
pub(crate) async fn roll_up(pool: &PgPool, chain_id: Uuid) -> Result<()> {
    let sql = "SELECT max(number) FROM unrolled WHERE chain_id = $1";
    let Some(last) = sqlx::query_scalar::<_, Option<i64>>(sql).bind(chain_id).fetch_one(pool).await? else {
        return Ok(());
    };
    loop {
        let mut tx = pool.begin().await?;
        lock(&mut tx, Lock::RollUp, chain_id.as_bytes()).await?;
        let sums = take_unrolled(&mut tx, chain_id, last).await?;
        for some in sums.chunks(ADDED_AT_ONCE) {
            add_to(&mut tx, ("chain_totals", "chain_id"), chain_id, some).await?;
        }
        tx.commit().await?;
        if sums.len() < MOST_ROLLED {
            return Ok(());
        }
    }
}

async fn take_unrolled(tx: &mut PgConnection, chain_id: Uuid, last: i64) -> Result<Vec<Sum>> {
    let sql = "DELETE FROM unrolled WHERE chain_id = $1 AND number IN (
                   SELECT number FROM unrolled WHERE chain_id = $1 AND number > $2 AND number <= $3 ORDER BY number LIMIT $4)
               RETURNING number, sums";
    let mut merged: BTreeMap<_, Figures> = BTreeMap::new();
    let mut after = 0;
    while merged.len() < MOST_ROLLED {
        let query = sqlx::query_as(sql).bind(chain_id).bind(after).bind(last).bind(BATCHES_AT_ONCE);
        let batches: Vec<(i64, Vec<u8>)> = query.fetch_all(&mut *tx).await?;
        let Some(newest) = batches.iter().map(|(number, _)| *number).max() else { break };
        after = newest;
        for (_, sums) in batches {
            for Sum(environment, dimension, day, key, figures) in serde_json::from_slice::<Vec<Sum>>(&sums)? {
                let sum = merged.entry((environment, dimension, day, key)).or_default();
                *sum = sum.plus(figures);
            }
        }
    }
    Ok(merged.into_iter().map(|((of, by, day, key), figures)| Sum(of, by, day, key, figures)).collect())
}

/// Of those `shops`, or else of the chain as it was last rolled up. Each dimension's are by key.
pub(crate) async fn read(
    db: &mut PgConnection,
    chain_id: Uuid,
    shops: Option<&[i32]>,
    Period { environment, from, to }: Period,
    dimensions: &[Dimension],
) -> Result<BTreeMap<Dimension, Vec<Total>>> {
    let source = if shops.is_some() { "totals WHERE shop = ANY($2)" } else { "chain_totals WHERE chain_id = $1" };
    let sql = format!(
        "SELECT dimension, key, {SUMS} FROM {source} AND environment = $3 AND dimension = ANY($4) AND day BETWEEN $5 AND $6
         GROUP BY dimension, key HAVING sum(count) <> 0 OR sum(amount) <> 0 OR sum(tax) <> 0 ORDER BY key"
    );
    let query = sqlx::query(AssertSqlSafe(sql)).bind(chain_id).bind(shops).bind(<&str>::from(environment));
    let mut totals: BTreeMap<Dimension, Vec<Total>> = BTreeMap::new();
    for row in query.bind(column(dimensions, <&str>::from)).bind(from).bind(to).fetch_all(db).await? {
        if let Ok(dimension) = row.try_get::<&str, _>("dimension")?.parse() {
            totals.entry(dimension).or_default().push(Total { key: row.try_get("key")?, figures: figures_in(&row)? });
        }
    }
    Ok(totals)
}
