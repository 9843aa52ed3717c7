//! Prices for one shop or one group, and prices for the whole chain that have yet to start.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use sello_core::money::Money;
use sello_ledger::{DatedPrice, Reach};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{chains::Chain, fault::Result, items};

/// By product, those that apply in the shop with that number.
pub(crate) async fn of_shop(
    db: &mut PgConnection,
    shop: i32,
    product_ids: &[Uuid],
) -> Result<BTreeMap<Uuid, Vec<DatedPrice>>> {
    let sql = "SELECT product_id, p.shop IS NOT NULL, p.group_name IS NOT NULL, starts_on, price
               FROM shops s JOIN prices p USING (chain_id) WHERE s.number = $1 AND product_id = ANY($2)
               AND coalesce(p.shop = s.number, p.group_name = s.group_name, true) ORDER BY starts_on, p.id";
    let rows: Vec<(Uuid, bool, bool, NaiveDate, i64)> =
        sqlx::query_as(sql).bind(shop).bind(product_ids).fetch_all(db).await?;
    let mut prices: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (product_id, is_shops, is_groups, from, price) in rows {
        let reach = match (is_shops, is_groups) {
            (true, _) => Reach::Shop,
            (_, true) => Reach::Group,
            _ => Reach::Chain,
        };
        prices.entry(product_id).or_default().push(DatedPrice { reach, from, price: Money(price) });
    }
    Ok(prices)
}

/// Makes each price for the whole chain whose day has come the product's own, so that a later edit goes before it.
/// The caller has locked the chain.
pub(crate) async fn start_due(tx: &mut PgConnection, chain: &Chain) -> Result<()> {
    let sql = "WITH due AS (
                   DELETE FROM prices WHERE chain_id = $1 AND shop IS NULL AND group_name IS NULL AND starts_on <= $2
                   RETURNING product_id, starts_on, price)
               UPDATE items SET item = jsonb_set(item, '{product,price}', to_jsonb(price))
               FROM (SELECT DISTINCT ON (product_id) * FROM due ORDER BY product_id, starts_on DESC) latest
               WHERE chain_id = $1 AND kind = 'product' AND id = product_id RETURNING id";
    let started: Vec<Uuid> = sqlx::query_scalar(sql).bind(chain.id).bind(chain.today()).fetch_all(&mut *tx).await?;
    if started.is_empty() { Ok(()) } else { items::renew(tx, chain.id, &started).await }
}

pub(crate) async fn is_any_due(db: &mut PgConnection, chain: &Chain) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM prices WHERE chain_id = $1 AND shop IS NULL AND group_name IS NULL AND starts_on <= $2)";
    Ok(sqlx::query_scalar(sql).bind(chain.id).bind(chain.today()).fetch_one(db).await?)
}
