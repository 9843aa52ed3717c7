//! The controls of the authority that a practice shop files with.

use axum::Json;
use sello_demo_authority::{Faults, Issued};
use sello_shop::{Manager, Operator, Viewer};

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::Body,
    routing::routes,
    wire::{lists::All, regime::CredentialsState},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_faults, set_faults)).routes(routes!(list_stamps)).routes(routes!(renew_secret))
}

/// The faults that are switched on.
#[utoipa::path(get, path = "/v1/demo-authority/faults", responses((status = 200, body = Faults)))]
async fn get_faults(caller: Caller<Operator>) -> Answer<Faults> {
    Ok(Json(caller.tenant.practice.faults(&caller.by)?))
}

/// Replaces the faults; `{}` heals.
#[utoipa::path(put, path = "/v1/demo-authority/faults", request_body = Faults, responses((status = 200, body = Faults)))]
async fn set_faults(caller: Caller<Manager>, Body(faults): Body<Faults>) -> Answer<Faults> {
    caller.tenant.practice.set_faults(&faults, &caller.by).await?;
    Ok(Json(faults))
}

/// The authority's own view: a row for each stamp it issued.
#[utoipa::path(get, path = "/v1/demo-authority/documents", responses((status = 200, body = All<Issued>)))]
async fn list_stamps(caller: Caller<Viewer>) -> Answer<All<Issued>> {
    Ok(Json(All { data: caller.tenant.practice.stamps(&caller.by)? }))
}

/// Has the demo authority issue a new secret, which is sealed without being shown.
#[utoipa::path(post, path = "/v1/demo-authority/secret", responses((status = 200, body = CredentialsState)))]
async fn renew_secret(caller: Caller<Manager>) -> Answer<CredentialsState> {
    caller.tenant.practice.renew_credentials(&caller.by).await?;
    answers::credentials(&caller)
}
