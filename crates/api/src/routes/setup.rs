//! From an empty data folder to a live shop.

use axum::{
    Json,
    extract::State,
    http::{Extensions, HeaderMap, StatusCode},
};
use sello_core::{
    Message,
    language::Language,
    message,
    sale::{Environment, Issuer},
};
use sello_fiscal::REGIMES;
use sello_shop::{Manager, NewTenant, Result, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    app::{App, Routes},
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::Body,
    language::asked_in,
    routing::routes,
    wire::{access::IssuedKey, regime::Notice, setting_changes::FirstPolicy},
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
    title: String,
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
async fn get_setup(State(app): State<App>, headers: HeaderMap) -> Answer<SetupChoices> {
    let regimes = REGIMES.iter().map(|regime| regime.rules()).map(|rules| RegimeChoice {
        name: rules.name,
        title: Message::from(rules.title).render(asked_in(&headers)),
        environments: rules.environments.to_vec(),
        currency: rules.currency.code().to_owned(),
        time_zone: rules.time_zone.name(),
    });
    Ok(Json(SetupChoices { is_empty: app.folder.tenant_ids()?.is_empty(), regimes: regimes.collect() }))
}

/// Creates the folder's first shop, and pairs the caller with its first till.
#[utoipa::path(post, path = "/setup", request_body = FirstShop, responses((status = 201, body = IssuedKey)))]
async fn begin_setup(State(app): State<App>, request: Extensions, Body(first): Body<FirstShop>) -> Created<IssuedKey> {
    match app.folder.begin_first_setup(&first.code, &first.shop.into())? {
        Some(key) => created(key.into()),
        None => Err(app.failed_logins.refuse(&request, message!("setup-code-wrong"))),
    }
}

/// Ends the first-run set-up with the manager's choice of policy. The shop needs a manager with a PIN by then.
#[utoipa::path(post, path = "/v1/setup/finish", request_body = FirstPolicy, responses((status = 204)))]
async fn finish_setup(caller: Caller<Manager>, Body(policy): Body<FirstPolicy>) -> Result<StatusCode, ApiError> {
    caller.tenant.setup.finish(policy.into(), &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// What keeps the shop from going live. `data` is empty if nothing does.
#[utoipa::path(get, path = "/v1/go-live", responses((status = 200, body = Readiness)))]
async fn list_obstacles(Caller { tenant, by, language, .. }: Caller<Viewer>) -> Answer<Readiness> {
    let readiness = tenant.going_live.readiness(&by)?;
    Ok(Json(Readiness {
        data: Notice::list(readiness.obstacles, language),
        warnings: Notice::list(readiness.doubts, language),
    }))
}

/// Moves the shop to production for good, with new series. Every practice key and pairing ends; the answer is the caller's new key.
#[utoipa::path(post, path = "/v1/go-live", request_body = Confirmation, responses((status = 201, body = IssuedKey)))]
async fn go_live(caller: Caller<Manager>, Body(confirmation): Body<Confirmation>) -> Created<IssuedKey> {
    created(caller.tenant.going_live.go_live(&confirmation.shop_name, &caller.by).await?.into())
}
