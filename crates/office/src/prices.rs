//! Prices for one shop or one group, and prices for the whole chain that have yet to start.

use std::collections::BTreeMap;

use chrono::{NaiveDate, Utc};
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

/// Makes each price for the whole chain that starts by that day the product's own, so that a later edit goes before it.
/// The caller has locked the chain.
pub(crate) async fn start_due(
    tx: &mut PgConnection,
    chain: &Chain,
    day: NaiveDate,
    only_of: Option<Uuid>,
) -> Result<()> {
    let sql = "WITH due AS (
                   DELETE FROM prices WHERE chain_id = $1 AND shop IS NULL AND group_name IS NULL AND starts_on <= $2
                   AND product_id = coalesce($3, product_id) RETURNING product_id, starts_on, price)
               UPDATE items SET item = jsonb_set(item, '{product,price}', to_jsonb(price))
               FROM (SELECT DISTINCT ON (product_id) * FROM due ORDER BY product_id, starts_on DESC) latest
               WHERE chain_id = $1 AND kind = 'product' AND id = product_id RETURNING id";
    let started: Vec<Uuid> = sqlx::query_scalar(sql).bind(chain.id).bind(day).bind(only_of).fetch_all(&mut *tx).await?;
    if started.is_empty() { Ok(()) } else { items::renew(tx, chain.id, &started).await }
}

/// The day in the westernmost shop, if a price for the whole chain has started by then. Shops to the east start it themselves.
pub(crate) async fn due_everywhere(db: &mut PgConnection, chain: &Chain) -> Result<Option<NaiveDate>> {
    let sql = "SELECT min(starts_on) FROM prices WHERE chain_id = $1 AND shop IS NULL AND group_name IS NULL";
    let first: Option<NaiveDate> = sqlx::query_scalar(sql).bind(chain.id).fetch_one(&mut *db).await?;
    let Some(first) = first.filter(|first| *first <= chain.today()) else { return Ok(None) };
    let sql = "SELECT DISTINCT card ->> 'time_zone' FROM shops WHERE chain_id = $1 AND left_at IS NULL";
    let zones: Vec<String> = sqlx::query_scalar(sql).bind(chain.id).fetch_all(db).await?;
    let today_in =
        |zone: &String| Utc::now().with_timezone(&zone.parse().unwrap_or(chain.profile.time_zone)).date_naive();
    Ok(Some(zones.iter().map(today_in).fold(chain.today(), NaiveDate::min)).filter(|day| first <= *day))
}

/// Those of the product's that a later one for the same shops has replaced in every time zone.
pub(crate) async fn drop_superseded(tx: &mut PgConnection, chain: &Chain, product_id: Uuid) -> Result<()> {
    let sql = "DELETE FROM prices WHERE id IN (
                   SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop, group_name ORDER BY starts_on DESC) AS place
                                   FROM prices WHERE chain_id = $1 AND product_id = $2 AND starts_on < $3) started
                   WHERE place > 1)";
    sqlx::query(sql).bind(chain.id).bind(product_id).bind(chain.today()).execute(tx).await?;
    Ok(())
}
