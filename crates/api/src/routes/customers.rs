//! The customer list, and each customer's account.

use axum::{Json, http::StatusCode, response::Response};
use sello_core::{label, number::Number};
use sello_shop::{Operator, Viewer};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    answers::{self, WantedPaper},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        customers::{BalanceMovement, Balances, CustomerChange, ListedCustomer},
        lists::List,
        orders::PaymentRequest,
        printing::Preview,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_customers, add_customer))
        .routes(routes!(get_customer, change_customer, erase_customer))
        .routes(routes!(list_balance_movements))
        .routes(routes!(take_payment))
        .routes(routes!(adjust_balance))
        .routes(routes!(cancel_balance_movement))
        .routes(routes!(get_statement))
        .routes(routes!(preview_statement))
        .routes(routes!(get_balances))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Words of the name, telephone number, e-mail address or tax id.
    search: Option<String>,
    /// Only those who owe, the largest debt first.
    owing: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BalanceAdjustment {
    /// What they owe from now on. Negative for store credit.
    balance: Number,
    reason: String,
}

/// Lists customers by name.
#[utoipa::path(get, path = "/v1/customers", params(Search, Paging), responses((status = 200, body = List<ListedCustomer>)))]
async fn list_customers(
    caller: Caller<Operator>,
    Query(wanted): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<ListedCustomer>> {
    let page = paging.page()?;
    let words = wanted.search.unwrap_or_default();
    let found = caller.tenant.customers.search(&words, wanted.owing.unwrap_or_default(), page, &caller.by)?;
    Ok(Json(List::new(found.map(ListedCustomer::from), page)))
}

/// Adds a customer. Only a name is needed.
#[utoipa::path(post, path = "/v1/customers", request_body = CustomerChange, responses((status = 201, body = ListedCustomer)))]
async fn add_customer(caller: Caller<Operator>, Body(new): Body<CustomerChange>) -> Created<ListedCustomer> {
    created(caller.tenant.customers.save(None, &new.into(), &caller.by)?.into())
}

/// One customer, with their balance.
#[utoipa::path(get, path = "/v1/customers/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = ListedCustomer)))]
async fn get_customer(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<ListedCustomer> {
    caller.tenant.chain.balances.hear_of_customer(id).await;
    Ok(Json(caller.tenant.customers.one(id, &caller.by)?.into()))
}

/// Changes their details or their limit.
#[utoipa::path(patch, path = "/v1/customers/{id}", params(("id" = Uuid, Path)), request_body = CustomerChange,
    responses((status = 200, body = ListedCustomer)))]
async fn change_customer(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(change): Body<CustomerChange>,
) -> Answer<ListedCustomer> {
    Ok(Json(caller.tenant.customers.save(Some(id), &change.into(), &caller.by)?.into()))
}

/// Erases their personal details for good. Sales and tax documents stay. 409 unless their balance is zero.
#[utoipa::path(delete, path = "/v1/customers/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = ListedCustomer)))]
async fn erase_customer(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<ListedCustomer> {
    let manager = caller.by.manager(label!("doing-erasure"))?;
    Ok(Json(caller.tenant.customers.erase(id, &manager)?.into()))
}

/// What changed their balance, newest first.
#[utoipa::path(get, path = "/v1/customers/{id}/movements", params(("id" = Uuid, Path), Paging),
    responses((status = 200, body = List<BalanceMovement>)))]
async fn list_balance_movements(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<BalanceMovement>> {
    let page = paging.page()?;
    let movements = caller.tenant.customers.movements(id, page, &caller.by)?;
    Ok(Json(List::new(movements.map(|movement| BalanceMovement::of_customer(movement, caller.language)), page)))
}

/// Pays their debt down. It is no sale. 409 beyond what they owe.
#[utoipa::path(post, path = "/v1/customers/{id}/payments", params(("id" = Uuid, Path)), request_body = PaymentRequest,
    responses((status = 201, body = ListedCustomer)))]
async fn take_payment(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(payment): Body<PaymentRequest>,
) -> Created<ListedCustomer> {
    caller.tenant.chain.balances.hear_of_customer(id).await;
    created(caller.tenant.accounts.take_payment(id, payment.into(), &caller.by)?.into())
}

/// Sets what they owe, with no money moving.
#[utoipa::path(post, path = "/v1/customers/{id}/adjustments", params(("id" = Uuid, Path)), request_body = BalanceAdjustment,
    responses((status = 201, body = ListedCustomer)))]
async fn adjust_balance(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(new): Body<BalanceAdjustment>,
) -> Created<ListedCustomer> {
    let manager = caller.by.manager(label!("doing-balance-adjustment"))?;
    let _turns = caller.tenant.company.holds.for_holder(id, &manager).await?;
    created(caller.tenant.accounts.adjust(id, new.balance, &new.reason, &manager)?.into())
}

/// Undoes a debt's payment, or the sale of a gift card that is unspent. Its money goes back as it came.
#[utoipa::path(post, path = "/v1/balance-movements/{id}/cancel", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn cancel_balance_movement(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Result<StatusCode, ApiError> {
    let manager = caller.by.manager(label!("doing-part-returned"))?;
    let _turns = caller.tenant.company.holds.for_movement(id, &manager).await?;
    caller.tenant.accounts.cancel(id, &manager)?;
    Ok(StatusCode::NO_CONTENT)
}

fn statement(caller: &Caller<Operator>, id: Uuid) -> sello_shop::Result<sello_shop::Preview> {
    let account = caller.tenant.customers.one(id, &caller.by)?;
    caller.tenant.papers.slip(account.customer.id, &caller.by)
}

/// Their account since it last stood at zero, as a file.
#[utoipa::path(get, path = "/v1/customers/{id}/statement", params(("id" = Uuid, Path), WantedPaper),
    responses((status = 200, content((String = "text/plain"), ("application/octet-stream"), ("application/pdf")))))]
async fn get_statement(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(wanted): Query<WantedPaper>,
) -> Result<Response, ApiError> {
    answers::paper(&statement(&caller, id)?, wanted)
}

/// The same statement as rows to draw on a screen.
#[utoipa::path(get, path = "/v1/customers/{id}/statement/preview", params(("id" = Uuid, Path)), responses((status = 200, body = Preview)))]
async fn preview_statement(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Preview> {
    Ok(Json(statement(&caller, id)?.into()))
}

/// What customers owe the shop, and what it owes them.
#[utoipa::path(get, path = "/v1/balances", responses((status = 200, body = Balances)))]
async fn get_balances(caller: Caller<Viewer>) -> Answer<Balances> {
    Ok(Json(Balances::of(caller.tenant.customers.totals(&caller.by)?, caller.tenant.shop.profile()?.currency)))
}
