//! Keeps a shop's call waiting until there is something for it.

use std::time::Duration;

use axum::{Extension, Json, extract::State};
use sello_api::kit::Closing;
use sello_ledger::Edition;
use sello_shop::link::{Inquiry, Item, Mail, Update};
use sqlx::PgPool;
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::{
    caller::{Asked, Caller, let_go},
    errands, series, transfers,
};
use crate::{
    fault::{Answer, Result},
    items,
    office::App,
    prices,
    wakes::Wake,
};

/// Short enough for any proxy on the way.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub(super) async fn wait(
    State(office): State<App>,
    Extension(Closing(closing)): Extension<Closing>,
    Caller(shop): Caller,
    Asked(inquiry): Asked<Inquiry>,
) -> Answer<Update> {
    let wanted = [Wake::Chain(shop.chain_id), Wake::Shop(shop.number)];
    let until = Instant::now() + LONGEST_WAIT;
    let mut waiter = office.wakes.waiter();
    loop {
        // Boxed, so that a waiting call holds none of the memory that reading takes.
        let update = Box::pin(read(&office.pool, shop.number, inquiry.has)).await?;
        if update.edition != inquiry.has || inquiry.dealt_with.as_ref() != Some(&update.mail) {
            return Ok(Json(update));
        }
        if !matches!(closing.run_until_cancelled(timeout_at(until, waiter.until(&wanted))).await, Some(Ok(()))) {
            return Ok(Json(update));
        }
    }
}

async fn read(pool: &PgPool, shop: i32, has: Edition) -> Result<Update> {
    let db = &mut *pool.acquire().await?;
    let sql = "SELECT c.id, c.name, version, last_item, left_at IS NOT NULL FROM shops JOIN chains c ON c.id = chain_id WHERE number = $1";
    let (chain_id, chain_name, version, last_item, has_left): (Uuid, String, i64, i64, bool) =
        sqlx::query_as(sql).bind(shop).fetch_one(&mut *db).await?;
    if has_left {
        return Err(let_go());
    }
    let mail = Mail {
        series: series::of(db, shop).await?,
        transfers: transfers::untold(db, shop).await?,
        errands: errands::standing(db, shop).await?,
    };
    let sql = "SELECT id, node_id FROM holds WHERE shop = $1 AND ended_at IS NULL";
    let holds = sqlx::query_as(sql).bind(shop).fetch_all(&mut *db).await?;
    let edition = Edition { version, last_item };
    let update = Update { chain_name, edition, items: Vec::new(), has_more: false, mail, holds };
    if has.last_item == last_item {
        return Ok(update);
    }
    let after = if items::is_known(db, chain_id, has.last_item).await? { has.last_item } else { 0 };
    let mut page = items::page(db, chain_id, after, None).await?;
    let mut products: Vec<_> = page.items.iter_mut().filter(|it| matches!(it.item, Item::Product(_))).collect();
    let mut prices = prices::of_shop(db, shop, &Vec::from_iter(products.iter().map(|it| it.id))).await?;
    products.iter_mut().for_each(|product| product.prices = prices.remove(&product.id).unwrap_or_default());
    let last_item = if page.has_more { page.last_item } else { page.last_item.max(last_item) };
    Ok(Update { edition: Edition { version, last_item }, items: page.items, has_more: page.has_more, ..update })
}
