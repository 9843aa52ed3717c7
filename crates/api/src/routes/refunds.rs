use axum::{Json, http::HeaderMap};
use sello_shop::{RefundQuote, RefundRequest};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{Routes, transaction_view::Transaction, transactions::answer_sale};
use crate::{
    auth::Caller,
    error::{Answer, Created},
    extract::{Body, Path},
    repeats::idempotency_key,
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
    caller: Caller,
    Path(id): Path<Uuid>,
    headers: HeaderMap,
    Body(request): Body<RefundRequest>,
) -> Created<Transaction> {
    answer_sale(&caller, caller.account.refund(caller.seller.clone(), id, request, idempotency_key(&headers)?).await?)
}

/// Works a refund out, and records nothing.
#[utoipa::path(post, path = "/v1/transactions/{id}/refund-quote", params(("id" = Uuid, Path)), request_body = RefundRequest,
    responses((status = 200, body = RefundQuote)))]
async fn quote_refund(caller: Caller, Path(id): Path<Uuid>, Body(request): Body<RefundRequest>) -> Answer<RefundQuote> {
    Ok(Json(caller.account.quote_refund(id, &request)?))
}
