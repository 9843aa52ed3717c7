//! Prices for a shop, a group or the whole chain, from a day on.

use axum::{Json, extract::State, http::StatusCode};
use chrono::{Datelike, NaiveDate};
use sello_api::{
    kit::{Body, Paging, Path, Query},
    wire::lists::List,
};
use sello_core::{label, message, money::Money, number::Number};
use sello_ledger::NamedShop;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    chains::Chain,
    changes::Change,
    database::new_id,
    fault::{Answer, Created, Fault, Result, created},
    items,
    office::{App, Routes},
    prices,
    shops::Shop,
    visitors::Visitor,
};

/// Each of a thousand shops may have a few.
const PRICES_PER_PRODUCT: i64 = 5_000;
const YEARS_AHEAD: i32 = 5;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_prices, set_price)).routes(routes!(remove_price))
}

/// With neither `shop_id` nor `group`, it is for the whole chain, and becomes the product's own price on its day.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPrice {
    price: Number,
    shop_id: Option<Uuid>,
    group: Option<String>,
    /// By each shop's own calendar. The default is today.
    #[schema(value_type = Option<String>, format = Date)]
    starts_on: Option<NaiveDate>,
}

/// A shop's goes before its group's, and that before the chain's. Of each, the latest that has started counts.
#[derive(Serialize, ToSchema)]
struct Price {
    id: Uuid,
    price: String,
    shop: Option<NamedShop>,
    group: Option<String>,
    #[schema(value_type = String, format = Date)]
    starts_on: NaiveDate,
}

/// The chain's first, and then those of groups and of shops.
#[utoipa::path(get, path = "/v1/products/{id}/prices", params(("id" = Uuid, Path), Paging), responses((status = 200, body = List<Price>)))]
async fn list_prices(
    State(office): State<App>,
    visitor: Visitor,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<Price>> {
    let sql = "SELECT p.id, price, s.id, s.name, p.group_name, starts_on FROM prices p LEFT JOIN shops s ON number = shop
               WHERE p.chain_id = $1 AND product_id = $2 AND ($3::integer[] IS NULL OR coalesce(
                   shop = ANY($3), p.group_name IN (SELECT group_name FROM shops WHERE number = ANY($3) AND p.group_name IS NOT NULL)
                   OR p.group_name IS NULL))
               ORDER BY s.name NULLS FIRST, p.group_name NULLS FIRST, starts_on";
    let query = sqlx::query_as(sql).bind(visitor.chain.id).bind(id).bind(&visitor.shops);
    let rows = query.fetch_all(&office.pool).await?;
    let price = |(id, price, shop_id, name, group, starts_on): (_, _, Option<Uuid>, Option<String>, _, _)| Price {
        id,
        price: visitor.chain.profile.currency.show(Money(price)),
        shop: shop_id.zip(name).map(|(id, name)| NamedShop { id, name }),
        group,
        starts_on,
    };
    Ok(Json(List::page_of(rows, paging.page()?, price)))
}

/// It replaces one for the same shops and day. A manager of some shops may set prices for those.
#[utoipa::path(post, path = "/v1/products/{id}/prices", params(("id" = Uuid, Path)), request_body = NewPrice,
    responses((status = 201, body = Price)))]
async fn set_price(
    visitor: Visitor,
    mut tx: Change,
    Path(product_id): Path<Uuid>,
    Body(new): Body<NewPrice>,
) -> Created<Price> {
    visitor.check_manages()?;
    let chain = Chain::locked(&mut tx, visitor.chain.id).await?;
    let (shop, group) = whose(&mut tx, &visitor, &new).await?;
    prices::drop_superseded(&mut tx, &chain, product_id).await?;
    check_product(&mut tx, &chain, product_id).await?;
    let price = chain.profile.currency.amount(new.price)?;
    let starts_on = new.starts_on.unwrap_or(chain.today());
    // A shop to the west may still be in yesterday.
    if (chain.today() - starts_on).num_days() > 1 || starts_on.year() > chain.today().year() + YEARS_AHEAD {
        return Err(Fault::invalid("invalid_date", message!("price-day-invalid")));
    }
    let sql = "WITH outdated AS (
                   DELETE FROM prices WHERE chain_id = $2 AND product_id = $3 AND $6 <= $8 AND starts_on > $6 AND starts_on <= $8
                   AND shop IS NOT DISTINCT FROM $4 AND group_name IS NOT DISTINCT FROM $5)
               INSERT INTO prices (id, chain_id, product_id, shop, group_name, starts_on, price) VALUES ($1, $2, $3, $4, $5, $6, $7)
               ON CONFLICT (chain_id, product_id, shop, group_name, starts_on) DO UPDATE SET price = $7 RETURNING id";
    let query = sqlx::query_scalar(sql).bind(new_id()?).bind(chain.id).bind(product_id);
    let query = query.bind(shop.as_ref().map(|shop| shop.number)).bind(&group).bind(starts_on).bind(price.0);
    let id = query.bind(chain.today()).fetch_one(&mut *tx).await?;
    items::renew(&mut tx, chain.id, &[product_id]).await?;
    prices::start_due(&mut tx, &chain, chain.today(), Some(product_id)).await?;
    created(Price {
        id,
        price: chain.profile.currency.show(price),
        shop: shop.map(|shop| shop.named()),
        group,
        starts_on,
    })
}

async fn whose(tx: &mut PgConnection, visitor: &Visitor, new: &NewPrice) -> Result<(Option<Shop>, Option<String>)> {
    match (new.shop_id, &new.group) {
        (Some(id), None) => Ok((Some(visitor.shop(tx, id).await?), None)),
        (Some(_), Some(_)) => Err(Fault::invalid("invalid_price", message!("price-shop-or-group"))),
        (None, None) => visitor.check_directs().map(|()| (None, None)),
        (None, Some(typed)) => {
            visitor.check_directs()?;
            let group = super::shops::group_named(tx, visitor.chain.id, typed).await?;
            Ok((
                None,
                Some(group.ok_or_else(|| Fault::invalid("unknown_group", message!("group-unknown", group = typed)))?),
            ))
        }
    }
}

async fn check_product(tx: &mut PgConnection, chain: &Chain, id: Uuid) -> Result<()> {
    let sql = "SELECT (SELECT count(*) FROM prices WHERE chain_id = $1 AND product_id = $2)
               FROM items WHERE chain_id = $1 AND kind = 'product' AND id = $2";
    match sqlx::query_scalar(sql).bind(chain.id).bind(id).fetch_optional(tx).await? {
        None => Err(Fault::not_found(label!("noun-product"))),
        Some(PRICES_PER_PRODUCT..) => {
            Err(Fault::conflict("too_many_prices", message!("too-many-prices", most = PRICES_PER_PRODUCT)))
        }
        Some(_) => Ok(()),
    }
}

/// Its shops go back to the price that they would have without it.
#[utoipa::path(delete, path = "/v1/prices/{id}", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn remove_price(visitor: Visitor, mut tx: Change, Path(id): Path<Uuid>) -> Result<StatusCode> {
    visitor.check_manages()?;
    let chain = Chain::locked(&mut tx, visitor.chain.id).await?;
    let sql = "DELETE FROM prices WHERE chain_id = $1 AND id = $2 AND ($3::integer[] IS NULL OR shop = ANY($3)) RETURNING product_id";
    let product_id =
        sqlx::query_scalar(sql).bind(chain.id).bind(id).bind(&visitor.shops).fetch_optional(&mut *tx).await?;
    items::renew(&mut tx, chain.id, &[product_id.ok_or(Fault::not_found(label!("noun-price")))?]).await?;
    Ok(StatusCode::NO_CONTENT)
}
