use axum::{
    Json,
    http::{HeaderMap, StatusCode},
};
use chrono::NaiveDate;
use sello_core::{
    policy::{Cause, Outcome},
    sale::Customer,
    tender::Method,
};
use sello_ledger::{SaleFilter, SaleState};
use sello_shop::{Correction, Order, Sold};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{Routes, transaction_view::Transaction};
use crate::{
    auth::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{All, Body, List, Paging, Path, Query},
    repeats::idempotency_key,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_transactions, create_transaction))
        .routes(routes!(list_cashiers))
        .routes(routes!(get_transaction))
        .routes(routes!(cancel_transaction))
        .routes(routes!(correct_transaction))
        .routes(routes!(invoice_transaction))
        .routes(routes!(replace_invoice))
        .routes(routes!(leave_to_accountant))
        .routes(routes!(acknowledge_transaction))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Three or more characters of a number, an item or a customer, or the whole text of a receipt's QR code.
    /// `total` then counts at most 200 beyond the page.
    search: Option<String>,
    /// Only sales that are still in the retry queue, or whose document the authority wants repaired.
    queued: Option<bool>,
    /// A day in the shop's time zone. With any of these filters too, `total` counts at most 200 beyond the page.
    from: Option<NaiveDate>,
    /// Included.
    to: Option<NaiveDate>,
    /// One of the names that `/v1/cashiers` lists.
    cashier: Option<String>,
    /// Paid at least partly this way.
    method: Option<Method>,
    #[param(inline)]
    state: Option<SaleState>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Replaced {
    /// The id of the invoice to replace. 409 if another has taken its place since.
    document: Option<Uuid>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Cancellation {
    reason: String,
}

/// 201 for a sale that stands, and 409 for one that was blocked.
pub(super) fn answer_sale(caller: &Caller, sold: Sold) -> Created<Transaction> {
    let (cause, transaction) = match sold {
        Sold::Refused(cause) => (Some(cause), None),
        Sold::Recorded(record) if record.decision.outcome == Outcome::Blocked => {
            (record.decision.cause, Some(Box::new(Transaction::of(caller, *record))))
        }
        Sold::Recorded(record) => return created(Transaction::of(caller, *record)),
    };
    let (code, message) = match cause {
        Some(Cause::Rejected) => ("rejected", "The sale was blocked because the tax authority rejected it."),
        Some(Cause::QueueFull) => {
            ("queue_full", "The sale was blocked because it got no stamp and the queue of unstamped sales is full.")
        }
        Some(Cause::Offline | Cause::Interrupted | Cause::AwaitsOriginal | Cause::Disputed) | None => {
            ("offline", "The sale was blocked because the tax authority did not answer.")
        }
    };
    let mut error = ApiError::new(StatusCode::CONFLICT, code, message);
    error.transaction = transaction;
    Err(error)
}

/// Records a sale and asks for its stamp. A blocked sale answers 409.
#[utoipa::path(post, path = "/v1/transactions", request_body = Order,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "A repeat gives the same sale.")),
    responses((status = 201, body = Transaction)))]
async fn create_transaction(caller: Caller, headers: HeaderMap, Body(order): Body<Order>) -> Created<Transaction> {
    answer_sale(&caller, caller.account.sell(caller.seller.clone(), order, idempotency_key(&headers)?).await?)
}

/// Lists sales, newest first.
#[utoipa::path(get, path = "/v1/transactions", params(Search, Paging), responses((status = 200, body = List<Transaction>)))]
async fn list_transactions(
    caller: Caller,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Transaction>> {
    let start_of = |day: Option<NaiveDate>| day.map(|day| caller.account.start_of(day)).transpose();
    let filter = SaleFilter {
        search: search.search.unwrap_or_default(),
        queued: search.queued.unwrap_or_default(),
        since: start_of(search.from)?,
        before: start_of(search.to.and_then(|day| day.succ_opt()))?,
        cashier: search.cashier,
        method: search.method,
        state: search.state,
    };
    let page = paging.page()?;
    Ok(Json(List::new(caller.account.records(&filter, page)?.map(|record| Transaction::of(&caller, record)), page)))
}

/// The names that sales were made under.
#[utoipa::path(get, path = "/v1/cashiers", responses((status = 200, body = All<String>)))]
async fn list_cashiers(caller: Caller) -> Answer<All<String>> {
    Ok(Json(All { data: caller.account.cashiers()? }))
}

/// One sale as it stands now.
#[utoipa::path(get, path = "/v1/transactions/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Transaction)))]
async fn get_transaction(caller: Caller, Path(id): Path<Uuid>) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller, caller.account.record(id)?)))
}

/// Reverses a sale. Its document is cancelled in the background.
#[utoipa::path(post, path = "/v1/transactions/{id}/cancel", params(("id" = Uuid, Path)), request_body = Cancellation,
    responses((status = 200, body = Transaction)))]
async fn cancel_transaction(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(body): Body<Cancellation>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller, caller.account.cancel(id, &body.reason, &caller.seller)?)))
}

/// Submits a new revision of a rejected document under the same number, or under a new one if that number is
/// someone else's. Amounts never change.
#[utoipa::path(post, path = "/v1/transactions/{id}/correct", params(("id" = Uuid, Path)), request_body = Correction,
    responses((status = 200, body = Transaction)))]
async fn correct_transaction(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(body): Body<Correction>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller, caller.account.correct(id, body, &caller.name).await?)))
}

/// Takes a document that cannot be settled with the authority out of the queue, and lists it as owed in the archive.
#[utoipa::path(post, path = "/v1/transactions/{id}/leave-to-accountant", params(("id" = Uuid, Path)),
    request_body = Cancellation, responses((status = 200, body = Transaction)))]
async fn leave_to_accountant(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(body): Body<Cancellation>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller, caller.account.leave_to_accountant(id, &body.reason, &caller.name)?)))
}

/// Says that the cashier has seen a sale that was recovered after a crash.
#[utoipa::path(post, path = "/v1/transactions/{id}/acknowledge", params(("id" = Uuid, Path)),
    responses((status = 200, body = Transaction)))]
async fn acknowledge_transaction(caller: Caller, Path(id): Path<Uuid>) -> Answer<Transaction> {
    caller.account.dismiss_notice(id)?;
    get_transaction(caller, Path(id)).await
}

/// Adds a full invoice to a receipt that was issued without a name, where the regime has such invoices.
#[utoipa::path(post, path = "/v1/transactions/{id}/invoice", params(("id" = Uuid, Path)), request_body = Customer,
    responses((status = 200, body = Transaction)))]
async fn invoice_transaction(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(customer): Body<Customer>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller, caller.account.invoice_later(id, &customer, &caller.seller)?)))
}

/// Replaces a later invoice that the authority has accepted: a negative one to its customer, and a new one to this.
#[utoipa::path(post, path = "/v1/transactions/{id}/replace-invoice", params(("id" = Uuid, Path), Replaced), request_body = Customer,
    responses((status = 200, body = Transaction)))]
async fn replace_invoice(
    caller: Caller,
    Path(id): Path<Uuid>,
    Query(replaced): Query<Replaced>,
    Body(customer): Body<Customer>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(
        &caller,
        caller.account.replace_invoice(id, replaced.document, &customer, &caller.seller)?,
    )))
}
