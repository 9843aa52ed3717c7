//! One product's stock, and the value of all of it.

use axum::Json;
use sello_shop::{Manager, Viewer};
use uuid::Uuid;

use crate::{
    answers::product,
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        catalogue::Product,
        lists::List,
        product_changes::StockChange,
        stock::{Movement, StockEvent, StockValue},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_movements, move_stock))
        .routes(routes!(get_history))
        .routes(routes!(get_stock_value))
}

/// The product's receipts, counts, adjustments and losses, newest first.
#[utoipa::path(get, path = "/v1/products/{id}/stock", params(("id" = Uuid, Path), Paging), responses((status = 200, body = List<Movement>)))]
async fn list_movements(
    caller: Caller<Viewer>,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<Movement>> {
    let page = paging.page()?;
    let movements = caller.tenant.stock.movements.work(id, page, &caller.by)?;
    Ok(Json(List::new(movements.map(|movement| Movement::of(movement, caller.language)), page)))
}

/// Records goods received, a count, an adjustment or a loss.
#[utoipa::path(post, path = "/v1/products/{id}/stock", params(("id" = Uuid, Path)), request_body = StockChange, responses((status = 201, body = Product)))]
async fn move_stock(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(change): Body<StockChange>,
) -> Created<Product> {
    created(product(&caller, caller.tenant.stock.movements.change(id, change.into(), &caller.by)?))
}

/// All that moved the product's stock, its sales too, newest first.
#[utoipa::path(get, path = "/v1/products/{id}/history", params(("id" = Uuid, Path), Paging), responses((status = 200, body = List<StockEvent>)))]
async fn get_history(
    caller: Caller<Viewer>,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<StockEvent>> {
    let page = paging.page()?;
    let history = caller.tenant.stock.movements.history(id, page, &caller.by)?;
    Ok(Json(List::new(history.map(|entry| StockEvent::of(entry, caller.language)), page)))
}

/// What the stock is worth now, by category.
#[utoipa::path(get, path = "/v1/stock-value", responses((status = 200, body = StockValue)))]
async fn get_stock_value(caller: Caller<Manager>) -> Answer<StockValue> {
    Ok(Json(caller.tenant.stock.valuation.now(&caller.by)?.into()))
}
