//! The open basket of the caller's till. An edit asks for a manager itself, where the till's rules say so.

use axum::Json;
use sello_core::{label, number::Number};
use sello_shop::{Operator, PricedBasket};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, OptionalBody, Path},
    routing::routes,
    wire::{
        basket::{Basket, ParkedView, Tendered},
        basket_changes::{BasketChange, BasketPayment, LineChange},
        customers::StoreCredit,
        lists::{All, each},
        orders::{ExchangeRequest, ItemRequest, PaymentRequest},
        printing::PrintJob,
        transaction::Transaction,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_basket, change_basket, clear_basket))
        .routes(routes!(list_parked, park_basket))
        .routes(routes!(resume_basket))
        .routes(routes!(add_line))
        .routes(routes!(change_line, remove_line))
        .routes(routes!(start_exchange, drop_exchange))
        .routes(routes!(return_basket))
        .routes(routes!(show_pix_code, hide_pix_code))
        .routes(routes!(print_pix_code))
        .routes(routes!(try_tender))
        .routes(routes!(pay_basket))
        .routes(routes!(get_paid_basket))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Tender {
    payments: Vec<PaymentRequest>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BasketReturn {
    basket_id: Uuid,
}

#[derive(Deserialize, ToSchema)]
struct Parking {
    /// A person's or a table's. If it is left out, the basket keeps the one that it has.
    name: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WantedPixCode {
    /// If left out, all that is left to pay.
    amount: Option<Number>,
    /// 409 if the basket has another id by now.
    basket_id: Option<Uuid>,
}

fn basket(caller: &Caller<Operator>, mut priced: PricedBasket) -> Answer<Basket> {
    if !caller.by.is_at_till() && !caller.by.may_manage() {
        priced.hide_card_codes();
    }
    Ok(Json(Basket::of(priced, caller.language)))
}

/// The basket with its sums.
#[utoipa::path(get, path = "/v1/basket", responses((status = 200, body = Basket)))]
async fn get_basket(caller: Caller<Operator>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.of_till(caller.by.till_id())?)
}

/// Empties the basket. Its approved charges are given back.
#[utoipa::path(delete, path = "/v1/basket", responses((status = 200, body = Basket)))]
async fn clear_basket(caller: Caller<Operator>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.clear(&caller.by)?)
}

/// Adds an item. One that lacks something answers `weight_needed`, `price_needed`, `variant_needed` or `extras_needed`.
#[utoipa::path(post, path = "/v1/basket/lines", request_body = ItemRequest, responses((status = 200, body = Basket)))]
async fn add_line(caller: Caller<Operator>, Body(item): Body<ItemRequest>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.add(&item.into(), &caller.by)?)
}

/// Changes a line's quantity, price, discount, extras or note. Lines count from 0.
#[utoipa::path(patch, path = "/v1/basket/lines/{line}", params(("line" = usize, Path)), request_body = LineChange,
    responses((status = 200, body = Basket)))]
async fn change_line(
    caller: Caller<Operator>,
    Path(line): Path<usize>,
    Body(change): Body<LineChange>,
) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.change_line(line, change.into(), &caller.by)?)
}

/// Removes a line.
#[utoipa::path(delete, path = "/v1/basket/lines/{line}", params(("line" = usize, Path)), responses((status = 200, body = Basket)))]
async fn remove_line(caller: Caller<Operator>, Path(line): Path<usize>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.remove_line(line, &caller.by)?)
}

/// Sets the basket's discount, note, name, customer or part payments.
#[utoipa::path(patch, path = "/v1/basket", request_body = BasketChange, responses((status = 200, body = Basket)))]
async fn change_basket(caller: Caller<Operator>, Body(change): Body<BasketChange>) -> Answer<Basket> {
    if let Some(id) = change.customer_id.flatten() {
        caller.tenant.chain.balances.hear_of_customer(id).await;
    }
    basket(&caller, caller.tenant.baskets.change(change.into(), &caller.by)?)
}

/// Has goods of an earlier sale pay towards the basket. Paying then records a refund and a sale.
#[utoipa::path(put, path = "/v1/basket/exchange", request_body = ExchangeRequest, responses((status = 200, body = Basket)))]
async fn start_exchange(caller: Caller<Operator>, Body(request): Body<ExchangeRequest>) -> Answer<Basket> {
    let manager = caller.by.manager(label!("doing-exchange"))?;
    basket(&caller, caller.tenant.baskets.start_exchange(&request.into(), &manager)?)
}

/// Takes those goods out again.
#[utoipa::path(delete, path = "/v1/basket/exchange", responses((status = 200, body = Basket)))]
async fn drop_exchange(caller: Caller<Operator>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.drop_exchange(&caller.by)?)
}

/// A return without a receipt: what is in the basket goes back into stock for store credit. 409 where the regime forbids it.
#[utoipa::path(post, path = "/v1/basket/return", request_body = BasketReturn, responses((status = 201, body = StoreCredit)))]
async fn return_basket(caller: Caller<Operator>, Body(request): Body<BasketReturn>) -> Created<StoreCredit> {
    let manager = caller.by.manager(label!("doing-return-without-receipt"))?;
    created(StoreCredit::of(caller.tenant.returns.take_back_basket(request.basket_id, &manager)?, caller.language))
}

/// Shows a static PIX code at the till and on the customer's screen, until the basket changes.
#[utoipa::path(put, path = "/v1/basket/pix-code", request_body = WantedPixCode, responses((status = 200, body = Basket)))]
async fn show_pix_code(caller: Caller<Operator>, Body(wanted): Body<WantedPixCode>) -> Answer<Basket> {
    caller.tenant.pix_codes.show_static(wanted.amount, wanted.basket_id, &caller.by)?;
    get_basket(caller).await
}

/// Takes it away again.
#[utoipa::path(delete, path = "/v1/basket/pix-code", responses((status = 200, body = Basket)))]
async fn hide_pix_code(caller: Caller<Operator>) -> Answer<Basket> {
    caller.tenant.pix_codes.hide_static(&caller.by)?;
    get_basket(caller).await
}

/// Prints the PIX code that is showing, static or dynamic.
#[utoipa::path(post, path = "/v1/basket/pix-code/print", responses((status = 201, body = PrintJob)))]
async fn print_pix_code(caller: Caller<Operator>) -> Created<PrintJob> {
    created(PrintJob::of(caller.tenant.pix_codes.print(&caller.by)?, caller.language))
}

/// Works out the change for some payments, and records nothing.
#[utoipa::path(post, path = "/v1/basket/tender", request_body = Tender, responses((status = 200, body = Tendered)))]
async fn try_tender(caller: Caller<Operator>, Body(tender): Body<Tender>) -> Answer<Tendered> {
    Ok(Json(caller.tenant.baskets.try_tender(&each(tender.payments), &caller.by)?.into()))
}

/// Sells the basket, prints its receipt and opens the drawer. A blocked sale answers 409 and leaves the basket as it was.
#[utoipa::path(post, path = "/v1/basket/pay", request_body = BasketPayment, responses((status = 201, body = Transaction)))]
async fn pay_basket(caller: Caller<Operator>, Body(payment): Body<BasketPayment>) -> Created<Transaction> {
    answers::sold(&caller, caller.tenant.checkout.pay_basket(payment.into(), &caller.by).await?)
}

/// The sale that a basket became, for a till that lost the answer to its payment. 404 if it was not sold.
#[utoipa::path(get, path = "/v1/paid-baskets/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Transaction)))]
async fn get_paid_basket(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.checkout.sale_of_basket(id, &caller.by).await?)
}

/// The shop's parked baskets, oldest first.
#[utoipa::path(get, path = "/v1/parked-baskets", responses((status = 200, body = All<ParkedView>)))]
async fn list_parked(caller: Caller<Operator>) -> Answer<All<ParkedView>> {
    let parked = caller.tenant.baskets.parked(&caller.by)?;
    Ok(Json(All::new(parked, |(parked_at, priced)| ParkedView {
        parked_at,
        basket: Basket::of(priced, caller.language),
    })))
}

/// Parks the basket, and answers with the empty one in its place.
#[utoipa::path(post, path = "/v1/parked-baskets", request_body = Parking, responses((status = 200, body = Basket)))]
async fn park_basket(caller: Caller<Operator>, parking: OptionalBody<Parking>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.park(parking.0.and_then(|parking| parking.name).as_deref(), &caller.by)?)
}

/// Takes a parked basket out, and parks whatever the till held.
#[utoipa::path(post, path = "/v1/parked-baskets/{id}/resume", params(("id" = Uuid, Path)), responses((status = 200, body = Basket)))]
async fn resume_basket(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Basket> {
    basket(&caller, caller.tenant.baskets.resume(id, &caller.by).await?)
}
