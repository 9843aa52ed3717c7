//! Gift cards, and the vouchers that returned goods leave.

use axum::{Json, response::Response};
use sello_core::number::Number;
use sello_shop::{Manager, Operator};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    answers::{self, WantedPaper},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        customers::GiftCard,
        lists::{List, each},
        orders::PaymentRequest,
        printing::Preview,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_gift_cards, sell_gift_card))
        .routes(routes!(get_gift_card))
        .routes(routes!(get_gift_card_paper))
        .routes(routes!(preview_gift_card))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewGiftCard {
    amount: Number,
    payments: Vec<PaymentRequest>,
}

fn paper(caller: &Caller<Operator>, code: &str) -> sello_shop::Result<sello_shop::Preview> {
    let card = caller.tenant.gift_cards.by_code(code, &caller.by)?.card;
    caller.tenant.papers.slip(card.id, &caller.by)
}

/// The cards and vouchers that hold something, newest first, with their codes.
#[utoipa::path(get, path = "/v1/gift-cards", params(Paging), responses((status = 200, body = List<GiftCard>)))]
async fn list_gift_cards(caller: Caller<Manager>, Query(paging): Query<Paging>) -> Answer<List<GiftCard>> {
    let page = paging.page()?;
    let cards = caller.tenant.gift_cards.unspent(page, &caller.by)?;
    Ok(Json(List::new(cards.map(|card| GiftCard::of(card, caller.language)), page)))
}

/// Sells a gift card. It moves money and is no sale. A repeat gives the same card.
#[utoipa::path(post, path = "/v1/gift-cards", request_body = NewGiftCard, responses((status = 201, body = GiftCard)))]
async fn sell_gift_card(caller: Caller<Operator>, Body(new): Body<NewGiftCard>) -> Created<GiftCard> {
    let (card, change) = caller.tenant.gift_cards.sell(new.amount, &each(new.payments), &caller.by)?;
    created(GiftCard::just_sold(card, change, caller.language))
}

/// What a card holds.
#[utoipa::path(get, path = "/v1/gift-cards/{code}", params(("code" = String, Path)), responses((status = 200, body = GiftCard)))]
async fn get_gift_card(caller: Caller<Operator>, Path(code): Path<String>) -> Answer<GiftCard> {
    caller.tenant.chain.balances.hear_of_card(&code).await;
    Ok(Json(GiftCard::of(caller.tenant.gift_cards.by_code(&code, &caller.by)?, caller.language)))
}

/// The card with its barcode, as a file.
#[utoipa::path(get, path = "/v1/gift-cards/{code}/paper", params(("code" = String, Path), WantedPaper),
    responses((status = 200, content((String = "text/plain"), ("application/octet-stream"), ("application/pdf")))))]
async fn get_gift_card_paper(
    caller: Caller<Operator>,
    Path(code): Path<String>,
    Query(wanted): Query<WantedPaper>,
) -> Result<Response, ApiError> {
    answers::paper(&paper(&caller, &code)?, wanted)
}

/// The same as rows to draw on a screen.
#[utoipa::path(get, path = "/v1/gift-cards/{code}/preview", params(("code" = String, Path)), responses((status = 200, body = Preview)))]
async fn preview_gift_card(caller: Caller<Operator>, Path(code): Path<String>) -> Answer<Preview> {
    Ok(Json(paper(&caller, &code)?.into()))
}
