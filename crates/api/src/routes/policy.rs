use axum::Json;
use sello_core::policy::LawfulChoices;
use sello_ledger::PolicyVersion;
use sello_shop::PolicyChange;
use utoipa_axum::routes;

use super::Routes;
use crate::{
    auth::Caller,
    error::Answer,
    extract::{Body, List, Paging, Query},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_policy, change_policy))
        .routes(routes!(policy_history))
        .routes(routes!(policy_choices))
}

/// The policy in force.
#[utoipa::path(get, path = "/v1/policy", responses((status = 200, body = PolicyVersion)))]
async fn get_policy(Caller { account, .. }: Caller) -> Answer<PolicyVersion> {
    Ok(Json(account.read(|db| Ok(db.policy(account.id)?))?))
}

/// Changes some settings, and records who did.
#[utoipa::path(patch, path = "/v1/policy", request_body = PolicyChange, responses((status = 200, body = PolicyVersion)))]
async fn change_policy(caller: Caller, Body(change): Body<PolicyChange>) -> Answer<PolicyVersion> {
    Ok(Json(caller.account.change_policy(&change, &caller.name)?))
}

/// Every version of the policy, newest first.
#[utoipa::path(get, path = "/v1/policy/history", params(Paging), responses((status = 200, body = List<PolicyVersion>)))]
async fn policy_history(Caller { account, .. }: Caller, Query(paging): Query<Paging>) -> Answer<List<PolicyVersion>> {
    let page = paging.page()?;
    Ok(Json(List::new(account.read(|db| Ok(db.policy_history(account.id, page)?))?, page)))
}

/// The choices that the shop's regime allows.
#[utoipa::path(get, path = "/v1/policy/choices", responses((status = 200, body = LawfulChoices)))]
async fn policy_choices(caller: Caller) -> Json<LawfulChoices> {
    Json(caller.account.regime.rules().lawful)
}
