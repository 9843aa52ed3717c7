//! What one shop may know of the others: their names, their stock of a product, and a sale whose receipt it has.

use axum::{Json, extract::State};
use sello_core::{money::Quantity, refund::refundable, sale::SoldLine};
use sello_ledger::{NamedShop, Time};
use sello_shop::{
    SaleDetails,
    link::{LineElsewhere, SaleElsewhere, StockElsewhere},
};
use uuid::Uuid;

use super::caller::{Asked, Caller};
use crate::{excerpts, fault::Answer, office::App, shops::Shop};

pub(super) async fn other_shops(State(office): State<App>, Caller(shop): Caller) -> Answer<Vec<NamedShop>> {
    let sql =
        "SELECT id, name FROM shops WHERE chain_id = $1 AND number <> $2 AND left_at IS NULL ORDER BY name, number";
    let rows: Vec<(Uuid, String)> =
        sqlx::query_as(sql).bind(shop.chain_id).bind(shop.number).fetch_all(&office.pool).await?;
    Ok(Json(rows.into_iter().map(|(id, name)| NamedShop { id, name }).collect()))
}

pub(super) async fn stock(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(product_id): Asked<Uuid>,
) -> Answer<Vec<StockElsewhere>> {
    let sql = "SELECT s.id, s.name, stock, heard_at FROM levels JOIN shops s ON number = shop
               WHERE office_id = $1 AND chain_id = $2 AND shop <> $3 AND left_at IS NULL AND stock > 0
               ORDER BY group_name = $4 DESC, stock DESC, s.name LIMIT 50";
    let query = sqlx::query_as(sql).bind(product_id).bind(shop.chain_id).bind(shop.number).bind(&shop.group_name);
    let rows: Vec<(Uuid, String, i64, Time)> = query.fetch_all(&office.pool).await?;
    let level =
        |(id, name, stock, heard_at)| StockElsewhere { shop: NamedShop { id, name }, stock: Quantity(stock), heard_at };
    Ok(Json(rows.into_iter().map(level).collect()))
}

pub(super) async fn sales(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked((number, shop_id)): Asked<(String, Option<Uuid>)>,
) -> Answer<Vec<SaleElsewhere>> {
    let sql = "SELECT shop, sales.id FROM sales JOIN shops s ON s.number = shop
               WHERE sales.number = $1 AND s.chain_id = $2 AND shop <> $3 AND left_at IS NULL AND s.id = coalesce($4, s.id)
               AND NOT states && '{refund,reversed,blocked}' ORDER BY sold_at DESC LIMIT 10";
    let mut db = office.pool.acquire().await?;
    let query = sqlx::query_as(sql).bind(number.to_uppercase()).bind(shop.chain_id).bind(shop.number).bind(shop_id);
    let found: Vec<(i32, Uuid)> = query.fetch_all(&mut *db).await?;
    let mut sales = excerpts::details(&mut db, &found).await?;
    sales.retain(|(_, sale)| sale.document.environment == shop.card.environment);
    Ok(Json(sales.iter().map(|(seller, sale)| shown(seller, sale)).collect()))
}

/// It names no customer and no payment.
fn shown(seller: &Shop, details: &SaleDetails) -> SaleElsewhere {
    let sale = &details.sale;
    let item = |(line, left): (&SoldLine, Quantity)| LineElsewhere {
        description: line.description.clone(),
        by_weight: line.by_weight,
        total: sale.currency.show(line.amounts.total),
        refundable: left.to_string(),
    };
    SaleElsewhere {
        id: sale.id,
        shop: seller.named(),
        number: details.document.number.clone(),
        sold_at: sale.sold_at,
        total: sale.currency.show(sale.total),
        items: sale.lines.iter().zip(refundable(sale, &details.refunds)).map(item).collect(),
    }
}
