//! The open basket of the caller's till.

use axum::Json;
use sello_shop::{
    BasketChange, BasketPayment, BasketView, ItemRequest, LineChange, ParkedView, PaymentRequest, Tendered,
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{Routes, transaction_view::Transaction, transactions::answer_sale};
use crate::{
    auth::Caller,
    error::{Answer, Created},
    extract::{All, Body, Path},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_basket, change_basket, clear_basket))
        .routes(routes!(list_parked, park_basket))
        .routes(routes!(resume_basket))
        .routes(routes!(add_line))
        .routes(routes!(change_line, remove_line))
        .routes(routes!(try_tender))
        .routes(routes!(pay_basket))
        .routes(routes!(get_paid_basket))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Tender {
    payments: Vec<PaymentRequest>,
}

/// The basket with its sums.
#[utoipa::path(get, path = "/v1/basket", responses((status = 200, body = BasketView)))]
async fn get_basket(caller: Caller) -> Answer<BasketView> {
    Ok(Json(caller.account.basket(caller.till_id)?))
}

/// Empties the basket.
#[utoipa::path(delete, path = "/v1/basket", responses((status = 200, body = BasketView)))]
async fn clear_basket(caller: Caller) -> Answer<BasketView> {
    Ok(Json(caller.account.clear_basket(&caller.seller)?))
}

/// Adds an item. A weighed product without its weight answers `weight_needed`.
#[utoipa::path(post, path = "/v1/basket/lines", request_body = ItemRequest, responses((status = 200, body = BasketView)))]
async fn add_line(caller: Caller, Body(item): Body<ItemRequest>) -> Answer<BasketView> {
    Ok(Json(caller.account.add_to_basket(&caller.seller, &item)?))
}

/// Changes a line's quantity, price or discount. Lines count from 0.
#[utoipa::path(patch, path = "/v1/basket/lines/{line}", params(("line" = usize, Path)), request_body = LineChange,
    responses((status = 200, body = BasketView)))]
async fn change_line(caller: Caller, Path(line): Path<usize>, Body(change): Body<LineChange>) -> Answer<BasketView> {
    Ok(Json(caller.account.change_basket_line(&caller.seller, line, change)?))
}

/// Removes a line.
#[utoipa::path(delete, path = "/v1/basket/lines/{line}", params(("line" = usize, Path)), responses((status = 200, body = BasketView)))]
async fn remove_line(caller: Caller, Path(line): Path<usize>) -> Answer<BasketView> {
    Ok(Json(caller.account.remove_basket_line(&caller.seller, line)?))
}

/// Works out the change for some payments, and records nothing.
#[utoipa::path(post, path = "/v1/basket/tender", request_body = Tender, responses((status = 200, body = Tendered)))]
async fn try_tender(caller: Caller, Body(tender): Body<Tender>) -> Answer<Tendered> {
    Ok(Json(caller.account.try_tender(caller.till_id, &tender.payments)?))
}

/// Sells the basket, prints its receipt and opens the drawer. A blocked sale answers 409 and leaves the basket as it was.
#[utoipa::path(post, path = "/v1/basket/pay", request_body = BasketPayment, responses((status = 201, body = Transaction)))]
async fn pay_basket(caller: Caller, Body(payment): Body<BasketPayment>) -> Created<Transaction> {
    answer_sale(&caller, caller.account.pay_basket(caller.seller.clone(), payment).await?)
}

/// Sets the basket's discount, note, customer or part payments.
#[utoipa::path(patch, path = "/v1/basket", request_body = BasketChange, responses((status = 200, body = BasketView)))]
async fn change_basket(caller: Caller, Body(change): Body<BasketChange>) -> Answer<BasketView> {
    Ok(Json(caller.account.change_basket(&caller.seller, change)?))
}

/// The shop's parked baskets, oldest first.
#[utoipa::path(get, path = "/v1/parked-baskets", responses((status = 200, body = All<ParkedView>)))]
async fn list_parked(caller: Caller) -> Answer<All<ParkedView>> {
    Ok(Json(All { data: caller.account.parked_baskets()? }))
}

/// Parks the basket, and answers with the empty one in its place.
#[utoipa::path(post, path = "/v1/parked-baskets", responses((status = 200, body = BasketView)))]
async fn park_basket(caller: Caller) -> Answer<BasketView> {
    Ok(Json(caller.account.swap_basket(caller.till_id, None)?))
}

/// Takes a parked basket out, and parks whatever the till held.
#[utoipa::path(post, path = "/v1/parked-baskets/{id}/resume", params(("id" = Uuid, Path)), responses((status = 200, body = BasketView)))]
async fn resume_basket(caller: Caller, Path(id): Path<Uuid>) -> Answer<BasketView> {
    Ok(Json(caller.account.swap_basket(caller.till_id, Some(id))?))
}

/// The sale that a basket became, for a till that lost the answer to its payment. 404 if it was not sold.
#[utoipa::path(get, path = "/v1/paid-baskets/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Transaction)))]
async fn get_paid_basket(caller: Caller, Path(id): Path<Uuid>) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller, caller.account.sale_of_basket(id).await?)))
}
