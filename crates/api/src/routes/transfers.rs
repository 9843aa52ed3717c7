//! Across the shops of a chain: stock elsewhere, transfers, and returns of what another shop sold.

use axum::Json;
use sello_core::{label, number::Number, sale::Customer};
use sello_ledger::NamedShop;
use sello_shop::{Manager, NamedGoods, Operator, ReturnElsewhere, link::SaleElsewhere};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        customers::GiftCard,
        lists::{All, List, each},
        transfers::{StockElsewhere, Transfer},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_other_shops))
        .routes(routes!(stock_elsewhere))
        .routes(routes!(list_transfers, send_transfer))
        .routes(routes!(receive_transfer))
        .routes(routes!(find_sales_elsewhere))
        .routes(routes!(return_elsewhere))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewTransfer {
    to_shop_id: Uuid,
    items: Vec<SentGoods>,
    #[serde(default)]
    note: String,
}

/// One of `product_id`, `sku` and `barcode` names the product, which is one of the chain's.
#[derive(Deserialize, ToSchema, o2o::o2o)]
#[owned_into(NamedGoods)]
#[serde(deny_unknown_fields)]
struct SentGoods {
    product_id: Option<Uuid>,
    sku: Option<String>,
    barcode: Option<String>,
    quantity: Option<Number>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TransferArrival {
    /// What came of each line. Without it, all came.
    quantities: Option<Vec<Number>>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WantedSale {
    /// A receipt's whole number, or the text of its QR code.
    #[serde(default)]
    number: String,
    shop_id: Option<Uuid>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReturnFromElsewhere {
    /// Of the caller's choosing. Asking again under it does nothing twice.
    id: Uuid,
    sale_id: Uuid,
    items: Vec<LineFromElsewhere>,
    /// Whether the goods go into this shop's stock. They do unless this is false.
    restock: Option<bool>,
    /// Whom a return invoice names.
    customer: Option<Customer>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LineFromElsewhere {
    /// Counts from 0.
    line: u32,
    quantity: Number,
}

/// The chain's other shops, by name.
#[utoipa::path(get, path = "/v1/office/shops", responses((status = 200, body = All<NamedShop>)))]
async fn list_other_shops(caller: Caller<Operator>) -> Answer<All<NamedShop>> {
    Ok(Json(All { data: caller.tenant.chain.transfers.other_shops(&caller.by).await? }))
}

/// Up to 50 other shops that have the product: first those of this shop's group, and then those with most.
#[utoipa::path(get, path = "/v1/products/{id}/elsewhere", params(("id" = Uuid, Path)), responses((status = 200, body = All<StockElsewhere>)))]
async fn stock_elsewhere(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<All<StockElsewhere>> {
    Ok(Json(All { data: each(caller.tenant.chain.transfers.stock_elsewhere(id, &caller.by).await?) }))
}

/// First those that are yet to be received here, and then newest first.
#[utoipa::path(get, path = "/v1/transfers", params(Paging), responses((status = 200, body = List<Transfer>)))]
async fn list_transfers(caller: Caller<Manager>, Query(paging): Query<Paging>) -> Answer<List<Transfer>> {
    let page = paging.page()?;
    Ok(Json(List::new(caller.tenant.chain.transfers.list(page, &caller.by)?.map(Transfer::from), page)))
}

/// Takes goods out of stock for another shop.
#[utoipa::path(post, path = "/v1/transfers", request_body = NewTransfer, responses((status = 201, body = Transfer)))]
async fn send_transfer(caller: Caller<Manager>, Body(new): Body<NewTransfer>) -> Created<Transfer> {
    let new = sello_shop::NewTransfer { to_shop_id: new.to_shop_id, items: each(new.items), note: new.note };
    created(caller.tenant.chain.transfers.send(&new, &caller.by).await?.into())
}

/// Puts what came into stock, at what it cost its sender. 409 if it has been received.
#[utoipa::path(post, path = "/v1/transfers/{id}/receive", params(("id" = Uuid, Path)), request_body = TransferArrival,
    responses((status = 200, body = Transfer)))]
async fn receive_transfer(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(arrival): Body<TransferArrival>,
) -> Answer<Transfer> {
    Ok(Json(caller.tenant.chain.transfers.receive(id, arrival.quantities.as_deref(), &caller.by)?.into()))
}

/// The newest ten of the other shops' sales that have this number.
#[utoipa::path(get, path = "/v1/office/sales", params(WantedSale), responses((status = 200, body = All<SaleElsewhere>)))]
async fn find_sales_elsewhere(
    caller: Caller<Operator>,
    Query(wanted): Query<WantedSale>,
) -> Answer<All<SaleElsewhere>> {
    Ok(Json(All { data: caller.tenant.chain.returns.find(&wanted.number, wanted.shop_id, &caller.by).await? }))
}

/// Takes back goods that another shop sold. That shop makes the refund, and the answer is its voucher.
#[utoipa::path(post, path = "/v1/office/returns", request_body = ReturnFromElsewhere, responses((status = 201, body = GiftCard)))]
async fn return_elsewhere(caller: Caller<Operator>, Body(body): Body<ReturnFromElsewhere>) -> Created<GiftCard> {
    let manager = caller.by.manager(label!("doing-return-elsewhere"))?;
    let wanted = ReturnElsewhere {
        id: body.id,
        sale_id: body.sale_id,
        quantities: body.items.into_iter().map(|item| (item.line, item.quantity)).collect(),
        restock: body.restock.unwrap_or(true),
        customer: body.customer,
    };
    created(GiftCard::of(caller.tenant.chain.returns.take_back(wanted, &manager).await?, caller.language))
}
