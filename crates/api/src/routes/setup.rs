//! From an empty data folder to a live shop.

use axum::{
    Json,
    extract::State,
    http::{Extensions, StatusCode},
};
use sello_core::{
    language::Language,
    sale::{Environment, Issuer},
};
use sello_fiscal::{Notice, REGIMES};
use sello_shop::{Error, FirstPolicy, IssuedKey, NewTenant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::{
    App,
    auth::Caller,
    error::{Answer, ApiError, Created, created},
    extract::Body,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_setup, begin_setup))
        .routes(routes!(finish_setup))
        .routes(routes!(list_obstacles, go_live))
}

#[derive(Serialize, ToSchema)]
struct SetupChoices {
    /// The folder holds no shop yet.
    is_empty: bool,
    regimes: Vec<RegimeChoice>,
}

#[derive(Serialize, ToSchema)]
struct RegimeChoice {
    name: &'static str,
    title: &'static str,
    environments: Vec<Environment>,
    currency: String,
    time_zone: &'static str,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewShop {
    name: String,
    #[serde(default)]
    tax_id: String,
    #[serde(default)]
    address: String,
    regime: String,
    environment: Environment,
    /// The regime's usual one, if left out.
    #[serde(default)]
    time_zone: String,
    language: Language,
}

impl From<NewShop> for NewTenant {
    fn from(NewShop { name, tax_id, address, regime, environment, time_zone, language }: NewShop) -> Self {
        Self { issuer: Issuer { name, tax_id, address }, regime, environment, time_zone, language }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FirstShop {
    /// The code that `sello serve` printed.
    code: String,
    shop: NewShop,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Confirmation {
    /// The shop's name, typed by the manager.
    shop_name: String,
}

#[derive(Serialize, ToSchema)]
struct Readiness {
    data: Vec<Notice>,
    /// What is worth weighing first, but does not stand in the way.
    warnings: Vec<Notice>,
}

/// The regimes that a shop can be set up under.
#[utoipa::path(get, path = "/setup", responses((status = 200, body = SetupChoices)))]
async fn get_setup(State(app): State<App>) -> Answer<SetupChoices> {
    let regimes = REGIMES.iter().map(|regime| regime.rules()).map(|rules| RegimeChoice {
        name: rules.name,
        title: rules.title,
        environments: rules.environments.to_vec(),
        currency: rules.currency.code().to_owned(),
        time_zone: rules.time_zone.name(),
    });
    Ok(Json(SetupChoices { is_empty: app.shop.tenant_ids()?.is_empty(), regimes: regimes.collect() }))
}

/// Creates the folder's first shop, and pairs the caller with its first till.
#[utoipa::path(post, path = "/setup", request_body = FirstShop, responses((status = 201, body = IssuedKey)))]
async fn begin_setup(State(app): State<App>, request: Extensions, Body(first): Body<FirstShop>) -> Created<IssuedKey> {
    if !app.shop.is_setup_code(&first.code) {
        return Err(app.failed_logins.refuse(&request, "That is not the set-up code that `sello serve` printed."));
    }
    let token = app.shop.begin_setup(&first.shop.into(), true)?.sign_in_token(None)?;
    created(app.shop.redeem_sign_in(&token)?.ok_or(Error::NotFound("till"))?)
}

/// Ends the first-run set-up with the manager's choice of policy. The shop needs a manager with a PIN by then.
#[utoipa::path(post, path = "/v1/setup/finish", request_body = FirstPolicy, responses((status = 204)))]
async fn finish_setup(caller: Caller, Body(policy): Body<FirstPolicy>) -> Result<StatusCode, ApiError> {
    caller.account.finish_setup(policy, &caller.name)?;
    Ok(StatusCode::NO_CONTENT)
}

/// What keeps the shop from going live. `data` is empty if nothing does.
#[utoipa::path(get, path = "/v1/go-live", responses((status = 200, body = Readiness)))]
async fn list_obstacles(Caller { account, .. }: Caller) -> Answer<Readiness> {
    Ok(Json(account.read_long(|db| {
        Ok(Readiness { data: account.obstacles_to_going_live(db)?, warnings: account.doubts_about_going_live(db)? })
    })?))
}

/// Moves the shop to production for good, with new series. Every practice key and pairing ends; the answer is the caller's new key.
#[utoipa::path(post, path = "/v1/go-live", request_body = Confirmation, responses((status = 201, body = IssuedKey)))]
async fn go_live(caller: Caller, Body(confirmation): Body<Confirmation>) -> Created<IssuedKey> {
    created(caller.account.go_live(&confirmation.shop_name, &caller.seller).await?)
}
