//! Cards and PIX through a provider.

use axum::Json;
use chrono::NaiveDate;
use sello_core::{charge::Verdict, label};
use sello_shop::{ChargeDetails, Operator, Viewer};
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
        charges::{Charge, ChargeRequest},
        evidence::ChargeExchange,
        lists::{All, List},
        reconciliation::Reconciled,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start_charge))
        .routes(routes!(list_charges))
        .routes(routes!(get_charge))
        .routes(routes!(cancel_charge))
        .routes(routes!(reverse_charge))
        .routes(routes!(rule_on_charge))
        .routes(routes!(retry_charge))
        .routes(routes!(list_charge_exchanges))
        .routes(routes!(reconcile))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only those that wait for their provider or for a manager.
    #[serde(default)]
    unsettled: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WantedDay {
    /// In the shop's time zone.
    day: NaiveDate,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRuling {
    verdict: Verdict,
    reason: String,
}

fn charge(caller: &Caller<Operator>, details: ChargeDetails) -> Answer<Charge> {
    Ok(Json(Charge::of(details, caller.language)))
}

/// Charges a card at the till's terminal, or asks the bank for a PIX code. 409 while another charge of the basket is
/// unsettled, and if the sale could not go through.
#[utoipa::path(post, path = "/v1/basket/charges", request_body = ChargeRequest, responses((status = 201, body = Charge)))]
async fn start_charge(caller: Caller<Operator>, Body(request): Body<ChargeRequest>) -> Created<Charge> {
    created(Charge::of(caller.tenant.charging.start(&request.into(), &caller.by)?, caller.language))
}

/// The charges of all tills, newest first.
#[utoipa::path(get, path = "/v1/charges", params(Filter, Paging), responses((status = 200, body = List<Charge>)))]
async fn list_charges(
    caller: Caller<Operator>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Charge>> {
    let page = paging.page()?;
    let charges = caller.tenant.charges.list(filter.unsettled, page, &caller.by)?;
    Ok(Json(List::new(charges.map(|details| Charge::of(details, caller.language)), page)))
}

/// One charge. While it is `unknown`, do not charge again.
#[utoipa::path(get, path = "/v1/charges/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Charge)))]
async fn get_charge(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Charge> {
    charge(&caller, caller.tenant.charges.one(id, &caller.by)?)
}

/// Asks for it to be stopped. The customer may pay first, so it can still end `approved`.
#[utoipa::path(post, path = "/v1/charges/{id}/cancel", params(("id" = Uuid, Path)), responses((status = 200, body = Charge)))]
async fn cancel_charge(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Charge> {
    charge(&caller, caller.tenant.charging.cancel(id, &caller.by)?)
}

/// Gives back an approved charge that has no sale. 409 if it has one: reverse or refund that.
#[utoipa::path(post, path = "/v1/charges/{id}/reverse", params(("id" = Uuid, Path)), responses((status = 200, body = Charge)))]
async fn reverse_charge(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Charge> {
    charge(&caller, caller.tenant.charging.give_back(id, &caller.by)?)
}

/// Records a manager's word on a charge that its provider does not settle. 409 if it has moved on.
#[utoipa::path(post, path = "/v1/charges/{id}/rulings", params(("id" = Uuid, Path)), request_body = NewRuling,
    responses((status = 200, body = Charge)))]
async fn rule_on_charge(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(ruling): Body<NewRuling>,
) -> Answer<Charge> {
    let manager = caller.by.manager(label!("doing-settle-charge"))?;
    charge(&caller, caller.tenant.charges.rule(id, ruling.verdict, &ruling.reason, &manager)?)
}

/// Has its provider asked now, and tries again to give back what it refused to. It never charges again.
#[utoipa::path(post, path = "/v1/charges/{id}/retry", params(("id" = Uuid, Path)), responses((status = 200, body = Charge)))]
async fn retry_charge(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Charge> {
    let manager = caller.by.manager(label!("doing-settle-charge"))?;
    charge(&caller, caller.tenant.charges.retry(id, &manager)?)
}

/// Every request about it and whatever came back, oldest first.
#[utoipa::path(get, path = "/v1/charges/{id}/exchanges", params(("id" = Uuid, Path)), responses((status = 200, body = All<ChargeExchange>)))]
async fn list_charge_exchanges(caller: Caller<Viewer>, Path(id): Path<Uuid>) -> Answer<All<ChargeExchange>> {
    let exchanges = caller.tenant.charges.exchanges(id, &caller.by)?;
    Ok(Json(All::new(exchanges, |exchange| ChargeExchange::of(exchange, caller.language))))
}

/// Fetches each provider's own list for a day, and compares the day's charges with it.
#[utoipa::path(get, path = "/v1/reconciliation", params(WantedDay), responses((status = 200, body = All<Reconciled>)))]
async fn reconcile(caller: Caller<Viewer>, Query(wanted): Query<WantedDay>) -> Answer<All<Reconciled>> {
    let reconciled = caller.tenant.reconciliation.of_day(wanted.day, &caller.by).await?;
    Ok(Json(All::new(reconciled, |one| Reconciled::of(one, caller.language))))
}
