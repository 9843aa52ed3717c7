//! What the office manages, each thing as it is now, numbered in the order in which they last changed.

use sello_ledger::Edition;
use sello_shop::link::{Delivered, Item};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use crate::{database::column, fault::Result, wakes::Wake};

const STORED_AT_ONCE: usize = 2_000;
/// A thousand shops may be sent a page at the same moment.
const ITEMS_PER_PAGE: i64 = 200;

pub(crate) struct ItemPage {
    pub items: Vec<Delivered>,
    /// The number of the last, or the one that they were to follow.
    pub last_item: i64,
    pub has_more: bool,
}

/// Makes a new version, with room for that many items. The caller has locked the chain.
async fn next_edition(tx: &mut PgConnection, chain_id: Uuid, count: usize) -> Result<Edition> {
    let sql = "WITH next AS (
                   UPDATE chains SET version = version + 1,
                       last_item = greatest(last_item, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint) + $2
                   WHERE id = $1 RETURNING version, last_item),
               noted AS (INSERT INTO editions SELECT $1, last_item, last_item - $2 + 1 FROM next ON CONFLICT DO NOTHING)
               SELECT * FROM next";
    let (version, last_item) = sqlx::query_as(sql).bind(chain_id).bind(count as i64).fetch_one(&mut *tx).await?;
    Wake::Chain(chain_id).send(tx).await?;
    Ok(Edition { version, last_item })
}

/// Whether that item's number was ever given here. If not, it is from what the database lost when it was put back.
pub(crate) async fn is_known(db: &mut PgConnection, chain_id: Uuid, number: i64) -> Result<bool> {
    let sql = "SELECT coalesce((SELECT first_item <= $2 OR last_item = $2 FROM editions WHERE chain_id = $1 AND last_item >= $2
                                ORDER BY last_item LIMIT 1), false)";
    Ok(sqlx::query_scalar(sql).bind(chain_id).bind(number).fetch_one(db).await?)
}

/// As one version.
pub(crate) async fn store(tx: &mut PgConnection, chain_id: Uuid, items: &[Delivered]) -> Result<Edition> {
    let edition = next_edition(tx, chain_id, items.len()).await?;
    let sql = "INSERT INTO items (chain_id, kind, id, number, rank, item)
               SELECT $1, kind, id, $2 + place, $2 + place, item
               FROM unnest($3::text[], $4::uuid[], $5::jsonb[]) WITH ORDINALITY AS new (kind, id, item, place)
               ON CONFLICT (chain_id, kind, id) DO UPDATE SET number = excluded.number, item = excluded.item";
    let befores = (edition.last_item - items.len() as i64..).step_by(STORED_AT_ONCE);
    for (before, some) in befores.zip(items.chunks(STORED_AT_ONCE)) {
        let query = sqlx::query(sql).bind(chain_id).bind(before).bind(column(some, |it| <&str>::from(&it.item)));
        query.bind(column(some, |it| it.id)).bind(column(some, |it| Json(&it.item))).execute(&mut *tx).await?;
    }
    Ok(edition)
}

/// Has the shops fetch these products again, since their prices have changed.
pub(crate) async fn renew(tx: &mut PgConnection, chain_id: Uuid, product_ids: &[Uuid]) -> Result<()> {
    let edition = next_edition(tx, chain_id, product_ids.len()).await?;
    let sql = "UPDATE items SET number = $2 + place FROM unnest($3::uuid[]) WITH ORDINALITY AS due (id, place)
               WHERE chain_id = $1 AND kind = 'product' AND items.id = due.id";
    let before = edition.last_item - product_ids.len() as i64;
    sqlx::query(sql).bind(chain_id).bind(before).bind(product_ids).execute(tx).await?;
    Ok(())
}

/// Those that changed after the item `after`; with a `kind`, only those of it.
pub(crate) async fn page(db: &mut PgConnection, chain_id: Uuid, after: i64, kind: Option<&str>) -> Result<ItemPage> {
    let sql = "SELECT number, id, rank, item FROM items
               WHERE chain_id = $1 AND number > $2 AND kind = coalesce($3, kind) ORDER BY number LIMIT $4";
    let query = sqlx::query_as(sql).bind(chain_id).bind(after).bind(kind).bind(ITEMS_PER_PAGE);
    let rows: Vec<(i64, Uuid, i64, Json<Item>)> = query.fetch_all(db).await?;
    Ok(ItemPage {
        last_item: rows.last().map_or(after, |(number, ..)| *number),
        has_more: rows.len() as i64 == ITEMS_PER_PAGE,
        items: rows
            .into_iter()
            .map(|(_, id, rank, Json(item))| Delivered { id, rank, item, prices: Vec::new() })
            .collect(),
    })
}

pub(crate) async fn has_products(db: &mut PgConnection, chain_id: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM items WHERE chain_id = $1 AND kind = 'product')";
    Ok(sqlx::query_scalar(sql).bind(chain_id).fetch_one(db).await?)
}
