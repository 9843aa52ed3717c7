//! A product's stock, in each shop and together.

use std::collections::BTreeMap;

use axum::{Json, extract::State};
use chrono::{DateTime, Utc};
use sello_api::{
    kit::{Paging, Path, Query},
    wire::lists::List,
};
use sello_core::money::Quantity;
use sello_ledger::{DatedPrice, NamedShop};
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    fault::{Answer, Result},
    office::{App, Routes},
    prices,
    visitors::{Viewer, Visitor},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_stock_by_shop))
}

#[derive(Serialize, ToSchema)]
struct ShopStock {
    shop: NamedShop,
    stock: String,
    /// When the office last heard from that shop.
    heard_at: DateTime<Utc>,
}

/// Gives the working copy's products the stock of the viewer's shops, and for one shop its prices.
pub(super) async fn fill_in(db: &mut PgConnection, viewer: &Viewer, rows: Vec<(Uuid, &mut Value)>) -> Result<()> {
    let ids = Vec::from_iter(rows.iter().map(|(id, _)| *id));
    let sql = "SELECT office_id, sum(stock)::bigint FROM levels JOIN shops ON number = shop
               WHERE office_id = ANY($1) AND chain_id = $2 AND coalesce(shop = ANY($3), true) AND left_at IS NULL
               AND stock IS NOT NULL GROUP BY office_id";
    let query = sqlx::query_as(sql).bind(&ids).bind(viewer.chain().id).bind(viewer.shops());
    let stock: BTreeMap<Uuid, i64> = query.fetch_all(&mut *db).await?.into_iter().collect();
    let prices = match &viewer.shop {
        Some(shop) => prices::of_shop(db, shop.number, &ids).await?,
        None => BTreeMap::new(),
    };
    let today = Utc::now().with_timezone(&viewer.time_zone()).date_naive();
    for (id, row) in rows {
        row["stock"] = Quantity(stock.get(&id).copied().unwrap_or(0)).to_string().into();
        row["is_low"] = false.into();
        if let Some(family_stock) = row.pointer_mut("/variants/stock") {
            *family_stock = Value::Null;
        }
        if let Some(price) = prices.get(&id).and_then(|prices| DatedPrice::in_force(prices, today)) {
            row["price"] = viewer.chain().profile.currency.show(price).into();
            row["open_price"] = false.into();
        }
    }
    Ok(())
}

/// The shops that track its stock, those with least first.
#[utoipa::path(get, path = "/v1/products/{id}/shops", params(("id" = Uuid, Path), Paging), responses((status = 200, body = List<ShopStock>)))]
async fn list_stock_by_shop(
    State(office): State<App>,
    visitor: Visitor,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<ShopStock>> {
    let sql = "SELECT s.id, s.name, stock, heard_at FROM levels JOIN shops s ON number = shop
               WHERE office_id = $1 AND chain_id = $2 AND coalesce(shop = ANY($3), true) AND left_at IS NULL
               AND stock IS NOT NULL ORDER BY stock, s.name, number";
    let query = sqlx::query_as(sql).bind(id).bind(visitor.chain.id).bind(&visitor.shops);
    let rows: Vec<(Uuid, String, i64, DateTime<Utc>)> = query.fetch_all(&office.pool).await?;
    let row = |(id, name, stock, heard_at)| ShopStock {
        shop: NamedShop { id, name },
        stock: Quantity(stock).to_string(),
        heard_at,
    };
    Ok(Json(List::page_of(rows, paging.page()?, row)))
}
