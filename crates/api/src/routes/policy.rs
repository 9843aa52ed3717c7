//! What happens to a sale without a stamp.

use axum::Json;
use sello_core::policy::LawfulChoices;
use sello_shop::{Manager, Operator, Viewer};

use crate::{
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::{Body, Paging, Query},
    routing::routes,
    wire::{lists::List, setting_changes::PolicyChange, settings::PolicyVersion},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_policy, change_policy))
        .routes(routes!(policy_history))
        .routes(routes!(policy_choices))
}

/// The policy in force.
#[utoipa::path(get, path = "/v1/policy", responses((status = 200, body = PolicyVersion)))]
async fn get_policy(caller: Caller<Operator>) -> Answer<PolicyVersion> {
    Ok(Json(PolicyVersion::of(caller.tenant.policies.in_force(&caller.by)?, caller.language)))
}

/// Changes some settings, and records who did.
#[utoipa::path(patch, path = "/v1/policy", request_body = PolicyChange, responses((status = 200, body = PolicyVersion)))]
async fn change_policy(caller: Caller<Manager>, Body(change): Body<PolicyChange>) -> Answer<PolicyVersion> {
    Ok(Json(PolicyVersion::of(caller.tenant.policies.change(&change.into(), &caller.by)?, caller.language)))
}

/// Every version of the policy, newest first.
#[utoipa::path(get, path = "/v1/policy/history", params(Paging), responses((status = 200, body = List<PolicyVersion>)))]
async fn policy_history(caller: Caller<Viewer>, Query(paging): Query<Paging>) -> Answer<List<PolicyVersion>> {
    let page = paging.page()?;
    let versions = caller.tenant.policies.history(page, &caller.by)?;
    Ok(Json(List::new(versions.map(|version| PolicyVersion::of(version, caller.language)), page)))
}

/// The choices that the shop's regime allows.
#[utoipa::path(get, path = "/v1/policy/choices", responses((status = 200, body = LawfulChoices)))]
async fn policy_choices(caller: Caller<Viewer>) -> Json<LawfulChoices> {
    Json(caller.tenant.regime.rules().lawful)
}
