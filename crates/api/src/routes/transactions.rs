//! Sales: making one, finding one, and what can be done about one afterwards.

use axum::{Json, http::HeaderMap};
use chrono::NaiveDate;
use sello_core::{label, sale::Customer, tender::Method};
use sello_ledger::{SaleFilter, SaleState};
use sello_shop::{Manager, Operator};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, Created},
    extract::{Body, Paging, Path, Query},
    repeats::idempotency_key,
    routing::routes,
    wire::{
        corrections::Correction,
        lists::{All, List},
        orders::Order,
        transaction::Transaction,
    },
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
    /// `total` then counts one beyond the page, and so only says whether there is another.
    search: Option<String>,
    /// Only sales that are still in the retry queue, or whose document the authority wants repaired.
    queued: Option<bool>,
    /// Only refunds whose return invoice is owed, and was not left to the accountant.
    owed: Option<bool>,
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
    /// A customer's history.
    customer_id: Option<Uuid>,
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
    /// Whom the return invoice names, if the sale has `reverses_by_return`.
    customer: Option<Customer>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Leaving {
    reason: String,
}

/// Records a sale and asks for its stamp. A blocked sale answers 409.
#[utoipa::path(post, path = "/v1/transactions", request_body = Order,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "A repeat gives the same sale.")),
    responses((status = 201, body = Transaction)))]
async fn create_transaction(
    caller: Caller<Manager>,
    headers: HeaderMap,
    Body(order): Body<Order>,
) -> Created<Transaction> {
    answers::sold(&caller, caller.tenant.checkout.sell(order.into(), idempotency_key(&headers)?, &caller.by).await?)
}

/// Lists sales, newest first.
#[utoipa::path(get, path = "/v1/transactions", params(Search, Paging), responses((status = 200, body = List<Transaction>)))]
async fn list_transactions(
    caller: Caller<Operator>,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Transaction>> {
    let history = &caller.tenant.history;
    let start_of = |day: Option<NaiveDate>| day.map(|day| history.start_of(day)).transpose();
    let filter = SaleFilter {
        search: search.search.unwrap_or_default(),
        queued: search.queued.unwrap_or_default(),
        owed: search.owed.unwrap_or_default(),
        since: start_of(search.from)?,
        before: start_of(search.to.and_then(|day| day.succ_opt()))?,
        cashier: search.cashier.map(|shown| history.cashier_behind(shown, caller.language)).transpose()?,
        method: search.method,
        state: search.state,
        customer_id: search.customer_id,
    };
    let page = paging.page()?;
    let found = history.search(&filter, page)?.try_map(|sale| Transaction::of(sale, caller.reader()))?;
    Ok(Json(List::new(found, page)))
}

/// The names that sales were made under.
#[utoipa::path(get, path = "/v1/cashiers", responses((status = 200, body = All<String>)))]
async fn list_cashiers(caller: Caller<Operator>) -> Answer<All<String>> {
    Ok(Json(All::new(caller.tenant.history.cashiers()?, |cashier| cashier.shown().render(caller.language))))
}

/// One sale as it stands now.
#[utoipa::path(get, path = "/v1/transactions/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Transaction)))]
async fn get_transaction(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.history.sale(id)?)
}

/// Reverses a sale. Its document is cancelled in the background, or taken back by a return invoice if it is too late.
#[utoipa::path(post, path = "/v1/transactions/{id}/cancel", params(("id" = Uuid, Path)), request_body = Cancellation,
    responses((status = 200, body = Transaction)))]
async fn cancel_transaction(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(body): Body<Cancellation>,
) -> Answer<Transaction> {
    let manager = caller.by.manager(label!("doing-reversal"))?;
    let _turns = caller.tenant.company.holds.for_sale(id, &caller.by).await?;
    answers::transaction(&caller, caller.tenant.reversals.reverse(id, &body.reason, body.customer.as_ref(), &manager)?)
}

/// Submits a new revision of a rejected document under the same number, or under a new one if that number is
/// someone else's. Amounts never change.
#[utoipa::path(post, path = "/v1/transactions/{id}/correct", params(("id" = Uuid, Path)), request_body = Correction,
    responses((status = 200, body = Transaction)))]
async fn correct_transaction(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(body): Body<Correction>,
) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.correcting.correct(id, body.into(), &caller.by).await?)
}

/// Takes a document that cannot be settled with the authority out of the queue, or an owed one off the list of those to
/// issue. The archive lists it as owed.
#[utoipa::path(post, path = "/v1/transactions/{id}/leave-to-accountant", params(("id" = Uuid, Path)),
    request_body = Leaving, responses((status = 200, body = Transaction)))]
async fn leave_to_accountant(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(body): Body<Leaving>,
) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.stuck_documents.leave_to_accountant(id, &body.reason, &caller.by)?)
}

/// Says that the cashier has seen a sale that was recovered after a crash.
#[utoipa::path(post, path = "/v1/transactions/{id}/acknowledge", params(("id" = Uuid, Path)),
    responses((status = 200, body = Transaction)))]
async fn acknowledge_transaction(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.history.acknowledge(id)?)
}

/// Adds a full invoice to a receipt that was issued without a name, where the regime has such invoices.
#[utoipa::path(post, path = "/v1/transactions/{id}/invoice", params(("id" = Uuid, Path)), request_body = Customer,
    responses((status = 200, body = Transaction)))]
async fn invoice_transaction(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(customer): Body<Customer>,
) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.invoicing.add(id, &customer, &caller.by)?)
}

/// Replaces a later invoice that the authority has accepted: a negative one to its customer, and a new one to this.
#[utoipa::path(post, path = "/v1/transactions/{id}/replace-invoice", params(("id" = Uuid, Path), Replaced), request_body = Customer,
    responses((status = 200, body = Transaction)))]
async fn replace_invoice(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Query(replaced): Query<Replaced>,
    Body(customer): Body<Customer>,
) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.invoicing.replace(id, replaced.document, &customer, &caller.by)?)
}
