//! Returns against an earlier sale.

use axum::{Json, http::HeaderMap};
use sello_core::label;
use sello_shop::Operator;
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, Created},
    extract::{Body, Path},
    repeats::idempotency_key,
    routing::routes,
    wire::{
        orders::RefundRequest,
        transaction::{RefundQuote, Transaction},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_refund)).routes(routes!(quote_refund))
}

/// Records a refund: a new transaction with a negative total and a document of its own.
#[utoipa::path(post, path = "/v1/transactions/{id}/refunds", request_body = RefundRequest,
    params(("id" = Uuid, Path),
        ("Idempotency-Key" = Option<String>, Header, nullable = false, description = "A repeat gives the same refund.")),
    responses((status = 201, body = Transaction)))]
async fn create_refund(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    headers: HeaderMap,
    Body(request): Body<RefundRequest>,
) -> Created<Transaction> {
    let manager = caller.by.manager(label!("doing-refund"))?;
    answers::sold(
        &caller,
        caller.tenant.checkout.refund(id, request.into(), idempotency_key(&headers)?, &manager).await?,
    )
}

/// Works a refund out, and records nothing.
#[utoipa::path(post, path = "/v1/transactions/{id}/refund-quote", params(("id" = Uuid, Path)), request_body = RefundRequest,
    responses((status = 200, body = RefundQuote)))]
async fn quote_refund(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(request): Body<RefundRequest>,
) -> Answer<RefundQuote> {
    Ok(Json(RefundQuote::of(&caller.tenant.checkout.quote_refund(id, &request.into(), &caller.by)?)?))
}
