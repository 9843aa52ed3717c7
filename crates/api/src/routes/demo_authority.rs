use axum::Json;
use sello_demo_authority::{Faults, Issued};
use utoipa_axum::routes;

use super::{
    Routes,
    keys::{CredentialsState, credentials_state},
};
use crate::{
    auth::Caller,
    error::Answer,
    extract::{All, Body},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_faults, set_faults)).routes(routes!(list_stamps)).routes(routes!(renew_secret))
}

/// The faults that are switched on.
#[utoipa::path(get, path = "/v1/demo-authority/faults", responses((status = 200, body = Faults)))]
async fn get_faults(caller: Caller) -> Answer<Faults> {
    Ok(Json(caller.account.demo_faults()?))
}

/// Replaces the faults; `{}` heals.
#[utoipa::path(put, path = "/v1/demo-authority/faults", request_body = Faults, responses((status = 200, body = Faults)))]
async fn set_faults(caller: Caller, Body(faults): Body<Faults>) -> Answer<Faults> {
    caller.account.set_demo_faults(&faults).await?;
    Ok(Json(faults))
}

/// The authority's own view: a row for each stamp it issued.
#[utoipa::path(get, path = "/v1/demo-authority/documents", responses((status = 200, body = All<Issued>)))]
async fn list_stamps(caller: Caller) -> Answer<All<Issued>> {
    Ok(Json(All { data: caller.account.demo_stamps()? }))
}

/// Has the demo authority issue a new secret, which is sealed without being shown.
#[utoipa::path(post, path = "/v1/demo-authority/secret", responses((status = 200, body = CredentialsState)))]
async fn renew_secret(caller: Caller) -> Answer<CredentialsState> {
    caller.account.renew_demo_credentials(&caller.name).await?;
    credentials_state(caller).await
}
