//! Keeps what a batch's summary says of sales, the queue, stock and balances.

use sello_ledger::{CardRow, Level, MovementRow, QueueRow, SaleRow, Secret, Summary};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::transfers;
use crate::{database::column, fault::Result, shops::Shop};

/// Returns how many entries of the queue are new.
pub(super) async fn keep(tx: &mut PgConnection, shop: &Shop, batch: i64, summary: &Summary) -> Result<i64> {
    let Summary { mentioned, sales, entries, levels, cards, movements, ended_holds, transfers, .. } = summary;
    if !mentioned.is_empty() {
        let sql = "INSERT INTO mentions (shop, subject, batch) SELECT $1, unnest($2::uuid[]), $3";
        let mentioned = Vec::from_iter(mentioned.iter().copied());
        sqlx::query(sql).bind(shop.number).bind(mentioned).bind(batch).execute(&mut *tx).await?;
    }
    keep_sales(tx, shop, sales).await?;
    keep_levels(tx, shop, levels).await?;
    keep_cards(tx, shop, cards).await?;
    keep_movements(tx, shop, movements).await?;
    end_holds(tx, shop, ended_holds).await?;
    for transfer in transfers {
        transfers::hear(tx, shop, transfer).await?;
    }
    keep_entries(tx, shop, entries).await
}

/// An array of arrays must be square, so each list goes as one text. None of them has a comma in its parts.
fn joined<T: ToString>(parts: impl Iterator<Item = T>) -> String {
    parts.map(|part| part.to_string()).collect::<Vec<_>>().join(",")
}

async fn keep_sales(tx: &mut PgConnection, shop: &Shop, sales: &[SaleRow]) -> Result<()> {
    if sales.is_empty() {
        return Ok(());
    }
    let sql = "INSERT INTO sales AS s (id, shop, chain_id, sold_at, number, cashier, methods, states, customer_id, kin, returned_at)
               SELECT id, $1, $2, sold_at, number, cashier, string_to_array(methods, ','), string_to_array(states, ','),
                      customer_id, string_to_array(kin, ',')::uuid[], returned_at
               FROM unnest($3::uuid[], $4::timestamptz[], $5::text[], $6::text[], $7::text[], $8::text[], $9::uuid[],
                           $10::text[], $11::timestamptz[])
                    AS new (id, sold_at, number, cashier, methods, states, customer_id, kin, returned_at)
               ON CONFLICT (id, shop) DO UPDATE SET number = excluded.number, states = excluded.states,
                   kin = excluded.kin, returned_at = excluded.returned_at";
    sqlx::query(sql)
        .bind(shop.number)
        .bind(shop.chain_id)
        .bind(column(sales, |sale| sale.id))
        .bind(column(sales, |sale| sale.sold_at))
        .bind(column(sales, |sale| sale.number.to_uppercase()))
        .bind(column(sales, |sale| sale.cashier.as_str()))
        .bind(column(sales, |sale| joined(sale.methods.iter().map(<&str>::from))))
        .bind(column(sales, |sale| joined(sale.states.iter().map(<&str>::from))))
        .bind(column(sales, |sale| sale.customer_id))
        .bind(column(sales, |sale| joined(sale.kin.iter())))
        .bind(column(sales, |sale| sale.returned_at))
        .execute(tx)
        .await?;
    Ok(())
}

async fn keep_entries(tx: &mut PgConnection, shop: &Shop, rows: &[QueueRow]) -> Result<i64> {
    if rows.is_empty() {
        return Ok(0);
    }
    let sql = "WITH saved AS (
                   INSERT INTO entries (shop, chain_id, id, status, sold_at, created_at, updated_at, entry)
                   SELECT $1, $2, * FROM unnest($3::uuid[], $4::text[], $5::timestamptz[], $6::timestamptz[],
                                                $7::timestamptz[], $8::jsonb[])
                   ON CONFLICT (shop, id) DO UPDATE
                   SET status = excluded.status, updated_at = excluded.updated_at, entry = excluded.entry)
               SELECT cardinality($3) - count(*) FROM entries WHERE shop = $1 AND id = ANY($3)";
    Ok(sqlx::query_scalar(sql)
        .bind(shop.number)
        .bind(shop.chain_id)
        .bind(column(rows, |row| row.entry.id))
        .bind(column(rows, |row| <&str>::from(row.entry.status)))
        .bind(column(rows, |row| row.sold_at))
        .bind(column(rows, |row| row.entry.created_at))
        .bind(column(rows, |row| row.entry.updated_at))
        .bind(column(rows, |row| Json(&row.entry)))
        .fetch_one(tx)
        .await?)
}

async fn keep_levels(tx: &mut PgConnection, shop: &Shop, levels: &[Level]) -> Result<()> {
    if levels.is_empty() {
        return Ok(());
    }
    // A shop that is catching up tells the same levels again and again, and an upsert would lock each.
    let sql = "INSERT INTO levels (shop, id, office_id, sku, name, stock, cost)
               SELECT $1, new.* FROM unnest($2::uuid[], $3::uuid[], $4::text[], $5::text[], $6::bigint[], $7::bigint[])
                    AS new (id, office_id, sku, name, stock, cost)
               WHERE (SELECT (office_id, sku, name, stock, cost) IS DISTINCT FROM (new.office_id, new.sku, new.name, new.stock, new.cost)
                      FROM levels WHERE shop = $1 AND id = new.id) IS NOT FALSE
               ON CONFLICT (shop, id) DO UPDATE SET office_id = excluded.office_id, sku = excluded.sku,
                   name = excluded.name, stock = excluded.stock, cost = excluded.cost";
    sqlx::query(sql)
        .bind(shop.number)
        .bind(column(levels, |level| level.id))
        .bind(column(levels, |level| level.office_id))
        .bind(column(levels, |level| level.sku.as_str()))
        .bind(column(levels, |level| level.name.as_str()))
        .bind(column(levels, |level| level.stock.map(|stock| stock.0)))
        .bind(column(levels, |level| level.cost.map(|cost| cost.0)))
        .execute(tx)
        .await?;
    Ok(())
}

async fn keep_cards(tx: &mut PgConnection, shop: &Shop, cards: &[CardRow]) -> Result<()> {
    let sql = "INSERT INTO cards (chain_id, id, shop, code, card) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    for card in cards {
        let query = sqlx::query(sql).bind(shop.chain_id).bind(card.id).bind(shop.number);
        query.bind(&card.code).bind(Json(card)).execute(&mut *tx).await?;
    }
    Ok(())
}

/// A restore may record a movement again, under the same id.
async fn keep_movements(tx: &mut PgConnection, shop: &Shop, movements: &[MovementRow]) -> Result<()> {
    let sql = "INSERT INTO balance_movements (shop, id, holder_id, environment, amount) VALUES ($1, $2, $3, $4, $5)
               ON CONFLICT DO NOTHING";
    for MovementRow { id, holder_id, environment, amount } in movements {
        let query = sqlx::query(sql).bind(shop.number).bind(id).bind(holder_id);
        query.bind(environment.map(<&str>::from)).bind(amount.0).execute(&mut *tx).await?;
    }
    Ok(())
}

async fn end_holds(tx: &mut PgConnection, shop: &Shop, ids: &[Uuid]) -> Result<()> {
    let sql = "INSERT INTO holds (shop, id, ended_at) VALUES ($1, $2, now()) ON CONFLICT (shop, id) DO UPDATE SET ended_at = now()";
    for id in ids {
        sqlx::query(sql).bind(shop.number).bind(id).execute(&mut *tx).await?;
    }
    Ok(())
}

/// An erased customer's comes empty, and so replaces their details.
pub(super) async fn keep_secrets(tx: &mut PgConnection, shop: &Shop, secrets: &[Secret]) -> Result<()> {
    let sql =
        "INSERT INTO secrets (shop, id, secret) VALUES ($1, $2, $3) ON CONFLICT (shop, id) DO UPDATE SET secret = $3";
    for secret in secrets.iter().filter(|secret| !secret.kind.is_sealed()) {
        sqlx::query(sql).bind(shop.number).bind(secret.id).bind(Json(secret)).execute(&mut *tx).await?;
    }
    Ok(())
}
