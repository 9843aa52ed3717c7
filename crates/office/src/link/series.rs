//! Keeps the shops of one tax id out of each other's series. A shop that has its tax id to itself is left alone.

use sello_shop::link::Allotment;
use sqlx::PgConnection;

use crate::{
    database::{Lock, lock},
    fault::Result,
    shops::Shop,
    wakes::Wake,
};

/// Enough for two tills that stand alone and two that do not, in practice and live. Brazil's then last for 40 shops.
const SERIES_PER_ALLOTMENT: i32 = 16;
/// A standing till takes this many.
const FEWEST_LEFT: i32 = 4;

pub(super) async fn of(db: &mut PgConnection, shop: i32) -> Result<Option<Allotment>> {
    let sql = "SELECT first, last, yields FROM allotments WHERE shop = $1 AND first IS NOT NULL";
    let row: Option<(i32, i32, bool)> = sqlx::query_as(sql).bind(shop).fetch_optional(db).await?;
    Ok(row.map(|(first, last, yields)| Allotment { series: first.unsigned_abs()..=last.unsigned_abs(), yields }))
}

/// Gives new series to each shop of this one's tax id that has too few. Those that have left still count as used.
pub(super) async fn allot(tx: &mut PgConnection, shop: &Shop) -> Result<()> {
    let Some((_, last_possible)) = shop.card.series.filter(|_| !shop.tax_id.is_empty()) else { return Ok(()) };
    lock(tx, Lock::Series, shop.tax_id.as_bytes()).await?;
    let sql = "SELECT number, left_at IS NULL, least((card -> 'series' ->> 0)::bigint, $3)::integer, last
               FROM shops LEFT JOIN allotments ON shop = number
               WHERE chain_id = $1 AND tax_id = $2 AND card -> 'series' <> 'null' ORDER BY number";
    let last_possible = i32::from(u16::try_from(last_possible).unwrap_or(u16::MAX));
    let query = sqlx::query_as(sql).bind(shop.chain_id).bind(&shop.tax_id).bind(last_possible);
    let sharers: Vec<(i32, bool, i32, Option<i32>)> = query.fetch_all(&mut *tx).await?;
    if sharers.len() < 2 {
        return Ok(());
    }
    let mut given = sharers.iter().map(|(_, _, highest, last)| last.unwrap_or(0).max(*highest)).max().unwrap_or(0);
    for (place, &(number, is_present, highest, last)) in sharers.iter().enumerate() {
        if !is_present || last.is_some_and(|last| last - highest >= FEWEST_LEFT) {
            continue;
        }
        let range = Some((given + 1, given + SERIES_PER_ALLOTMENT)).filter(|(_, last)| *last <= last_possible);
        given = range.map_or(given, |(_, last)| last);
        let sql = "INSERT INTO allotments (shop, first, last, yields) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (shop) DO UPDATE SET first = $2, last = $3 WHERE $2 IS NOT NULL";
        let (first, last) = range.unzip();
        sqlx::query(sql).bind(number).bind(first).bind(last).bind(place > 0).execute(&mut *tx).await?;
        if range.is_some() {
            Wake::Shop(number).send(tx).await?;
        }
    }
    Ok(())
}

/// For a shop whose tax id has changed: what it had is no longer apart from the others'.
pub(super) async fn forget(tx: &mut PgConnection, shop: i32) -> Result<()> {
    Ok(sqlx::query("DELETE FROM allotments WHERE shop = $1").bind(shop).execute(tx).await.map(drop)?)
}
