//! The shop's offers.

use axum::{Json, http::StatusCode};
use sello_shop::{Manager, Operator};
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        lists::List,
        offers::{NewOffer, Offer},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_offers, add_offer)).routes(routes!(replace_offer, remove_offer))
}

/// Every offer, newest first.
#[utoipa::path(get, path = "/v1/offers", params(Paging), responses((status = 200, body = List<Offer>)))]
async fn list_offers(caller: Caller<Operator>, Query(paging): Query<Paging>) -> Answer<List<Offer>> {
    let page = paging.page()?;
    Ok(Json(List::new(caller.tenant.offers.list(page, &caller.by)?.map(Offer::from), page)))
}

/// Adds an offer. Tills apply it by themselves, and a posted sale gets it only with `apply_offers`.
#[utoipa::path(post, path = "/v1/offers", request_body = NewOffer, responses((status = 201, body = Offer)))]
async fn add_offer(caller: Caller<Manager>, Body(new): Body<NewOffer>) -> Created<Offer> {
    created(caller.tenant.offers.save(None, &new.into(), &caller.by)?.into())
}

/// Replaces an offer. What is in a basket already keeps the terms that it was scanned under.
#[utoipa::path(put, path = "/v1/offers/{id}", params(("id" = Uuid, Path)), request_body = NewOffer, responses((status = 200, body = Offer)))]
async fn replace_offer(caller: Caller<Manager>, Path(id): Path<Uuid>, Body(new): Body<NewOffer>) -> Answer<Offer> {
    Ok(Json(caller.tenant.offers.save(Some(id), &new.into(), &caller.by)?.into()))
}

/// Removes an offer. Sales and reports keep what it gave.
#[utoipa::path(delete, path = "/v1/offers/{id}", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn remove_offer(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Result<StatusCode, ApiError> {
    caller.tenant.offers.remove(id, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}
