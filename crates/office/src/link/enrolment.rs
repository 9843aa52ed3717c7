//! A shop joins the chain, comes back from being lost, or leaves.

use axum::{Json, body::Body, extract::State};
use sello_core::{message, money::Money};
use sello_ledger::{Course, Edition, Elsewhere};
use sello_shop::{
    NewChain, hash_of_key,
    link::{Application, Inquiry, Item, Mail, ShopCard, Update, Welcome},
};
use sqlx::{PgConnection, types::Json as Stored};
use uuid::Uuid;

use super::{
    caller::{Asked, Invited, PastOrPresent, large_body, unreadable, wrong_code},
    series,
};
use crate::{
    chains::Chain,
    codes::{self, Code, Purpose},
    database::host,
    fault::{Answer, Fault, Result},
    items,
    office::App,
    shops::Shop,
};

/// Above any chain that Sello is sized for.
const SHOPS_PER_CHAIN: i64 = 5_000;

fn check_is_for_enrolling(code: &Code) -> Result<()> {
    match code.purpose {
        Purpose::Enrolling => Ok(()),
        Purpose::Rebuilding(_) => Err(Fault::conflict("code_for_rebuilding", message!("office-code-for-rebuilding"))),
        Purpose::Password(_) => Err(wrong_code()),
    }
}

pub(super) async fn preview(
    State(office): State<App>,
    Invited(code, _): Invited,
    Asked(inquiry): Asked<Inquiry>,
) -> Answer<Update> {
    check_is_for_enrolling(&code)?;
    let mut db = office.pool.acquire().await?;
    let chain = Chain::read(&mut *db, code.chain_id).await?;
    let mut page = items::page(&mut db, chain.id, inquiry.has.last_item, Some("product")).await?;
    for delivered in &mut page.items {
        if let Item::Product(listing) = &mut delivered.item {
            listing.cost = None;
        }
    }
    Ok(Json(Update {
        chain_name: chain.settings.name,
        edition: Edition { last_item: page.last_item, ..chain.edition },
        items: page.items,
        has_more: page.has_more,
        mail: Mail::default(),
        holds: Vec::new(),
    }))
}

pub(super) async fn enrol(State(office): State<App>, Invited(code, typed): Invited, body: Body) -> Answer<Welcome> {
    check_is_for_enrolling(&code)?;
    let (bytes, _room) = large_body(&office, body).await?;
    let mut application: Application = serde_json::from_slice(&bytes).map_err(|_| unreadable())?;
    let mut tx = office.pool.begin().await?;
    let turn = office.masters.turn(code.chain_id).await;
    let chain = fit_to(&mut tx, code.chain_id, &application.card).await?;
    let code = codes::find(&mut *tx, &typed).await?.ok_or_else(wrong_code)?;
    let shop = admit(&mut tx, &chain, &application).await?;
    let welcome = give_key(&mut tx, &code, &chain, &shop).await?;
    series::allot(&mut tx, &shop).await?;

    application.products.retain(|it| matches!(it.item, Item::Product(_) | Item::Picture(_)));
    if application.products.is_empty() || items::has_products(&mut tx, chain.id).await? {
        tx.commit().await?;
        return Ok(Json(welcome));
    }
    let mut edit = turn.edit(&mut tx).await?;
    edit.master().adopt(application.products)?;
    edit.store(&mut tx).await?;
    tx.commit().await?;
    edit.confirm();
    Ok(Json(welcome))
}

/// Locks the chain. One that is still empty takes its first shop's regime and time zone.
async fn fit_to(tx: &mut PgConnection, chain_id: Uuid, card: &ShopCard) -> Result<Chain> {
    let chain = Chain::locked(tx, chain_id).await?;
    let sql = "SELECT count(*), count(*) FILTER (WHERE left_at IS NULL) FROM shops WHERE chain_id = $1";
    let (ever, present): (i64, i64) = sqlx::query_as(sql).bind(chain_id).fetch_one(&mut *tx).await?;
    if present >= SHOPS_PER_CHAIN {
        return Err(Fault::conflict("too_many_shops", message!("office-too-many-shops", most = SHOPS_PER_CHAIN)));
    }
    if ever == 0
        && chain.edition.last_item == 0
        && (chain.settings.regime != card.regime || chain.settings.time_zone == "UTC")
    {
        let settings = NewChain { regime: card.regime.clone(), time_zone: card.time_zone.clone(), ..chain.settings };
        return Chain::save(tx, Some(chain_id), &settings).await;
    }
    let currency = chain.profile.currency.code();
    if currency != card.currency {
        let message = message!("office-other-currency", chain = currency, shop = &card.currency);
        return Err(Fault::conflict("other_currency", message));
    }
    Ok(chain)
}

/// A shop that the chain has had before is let in only with that shop's own ledger, or a copy of it.
async fn admit(tx: &mut PgConnection, chain: &Chain, application: &Application) -> Result<Shop> {
    let sql = "INSERT INTO shops (chain_id, id, first_hash, key_hash, card, course) VALUES ($1, $2, $3, $4, $5, $6)
               ON CONFLICT (chain_id, id) DO UPDATE SET card = $5, secrets_had = 0, left_at = NULL, heard_at = now()
               WHERE shops.first_hash = $3 RETURNING *";
    let query = sqlx::query(sql).bind(chain.id).bind(application.shop_id).bind(&application.first_hash);
    let query = query.bind(host().random::<32>()?).bind(Stored(&application.card)).bind(Stored(Course::default()));
    let row = query.fetch_optional(tx).await?;
    Shop::from_row(&row.ok_or_else(|| Fault::conflict("other_shop", message!("office-shop-is-another")))?)
}

/// Spends the code. The key that the shop had before stops working.
async fn give_key(tx: &mut PgConnection, code: &Code, chain: &Chain, shop: &Shop) -> Result<Welcome> {
    if code.spent_by.is_some_and(|spender| spender != shop.number) {
        return Err(wrong_code());
    }
    let key = host().new_secret("shop_")?;
    let sql = "WITH spent AS (UPDATE codes SET spent_by = $1 WHERE hash = $2) UPDATE shops SET key_hash = $3 WHERE number = $1";
    sqlx::query(sql).bind(shop.number).bind(&code.hash).bind(hash_of_key(&key)).execute(tx).await?;
    Ok(Welcome { shop_id: shop.id, chain_name: chain.settings.name.clone(), key })
}

pub(super) async fn reclaim(State(office): State<App>, Invited(code, _): Invited) -> Answer<Welcome> {
    let Purpose::Rebuilding(number) = code.purpose else {
        return Err(Fault::conflict("code_for_enrolling", message!("office-code-for-enrolling")));
    };
    let mut tx = office.pool.begin().await?;
    let shop = Shop::locked(&mut tx, number).await?;
    if shop.batch_count == 0 {
        return Err(Fault::conflict("nothing_to_rebuild", message!("office-has-no-records")));
    }
    let chain = Chain::read(&mut *tx, shop.chain_id).await?;
    let welcome = give_key(&mut tx, &code, &chain, &shop).await?;
    shop.end_holds(&mut tx).await?;
    sqlx::query("UPDATE shops SET left_at = NULL WHERE number = $1").bind(number).execute(&mut *tx).await?;
    tx.commit().await?;
    Ok(Json(welcome))
}

pub(super) async fn leave(
    State(office): State<App>,
    PastOrPresent(shop): PastOrPresent,
) -> Answer<Vec<(Uuid, Elsewhere)>> {
    let mut tx = office.pool.begin().await?;
    shop.let_go(&mut tx).await?;
    let sql = "SELECT c.id, coalesce(sum(amount) FILTER (WHERE coalesce(environment = $3, true)), 0)::bigint, count(*)
               FROM cards c JOIN balance_movements m ON holder_id = c.id JOIN shops s ON s.number = m.shop
               WHERE c.chain_id = $1 AND s.chain_id = $1 AND c.shop = $2 AND m.shop <> $2 GROUP BY c.id";
    let query = sqlx::query_as(sql).bind(shop.chain_id).bind(shop.number).bind(<&str>::from(shop.card.environment));
    let cards: Vec<(Uuid, i64, i64)> = query.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    Ok(Json(
        cards.into_iter().map(|(id, amount, movements)| (id, Elsewhere { amount: Money(amount), movements })).collect(),
    ))
}
