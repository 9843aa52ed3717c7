//! The process itself.

use std::sync::LazyLock;

use axum::{
    Json,
    extract::State,
    http::{Extensions, header},
    response::IntoResponse,
};
use sello_shop::IssuedKey;
use serde::{Deserialize, Serialize};
use utoipa::{ToSchema, openapi::OpenApi};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    App,
    auth::Caller,
    error::{Answer, ApiError, Created, created},
    extract::Body,
    openapi,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(health))
        .routes(routes!(description))
        .routes(routes!(metrics))
        .routes(routes!(start_session))
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SessionRequest {
    token: String,
}

/// Answers 200 while the ledger can be read, whatever the authority does.
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = Health)))]
async fn health(State(app): State<App>) -> Answer<Health> {
    app.shop.tenant_ids()?;
    Ok(Json(Health { status: "ok" }))
}

/// This description.
#[utoipa::path(get, path = "/openapi.json", responses((status = 200, body = Object)))]
async fn description() -> Json<&'static OpenApi> {
    static DESCRIPTION: LazyLock<OpenApi> = LazyLock::new(|| openapi::describe(super::all().into_openapi()));
    Json(&DESCRIPTION)
}

/// Prometheus metrics for the key's account.
#[utoipa::path(get, path = "/metrics", responses((status = 200, body = String, content_type = "application/openmetrics-text")))]
async fn metrics(caller: Caller) -> Result<impl IntoResponse, ApiError> {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, content_type)], caller.account.metrics_text()?))
}

/// Spends a one-time sign-in token on a key for its till.
#[utoipa::path(post, path = "/session", request_body = SessionRequest, responses((status = 201, body = IssuedKey)))]
async fn start_session(
    State(app): State<App>,
    request: Extensions,
    Body(body): Body<SessionRequest>,
) -> Created<IssuedKey> {
    let key = app.shop.redeem_sign_in(&body.token)?;
    created(
        key.ok_or_else(|| app.failed_logins.refuse(&request, "That code is wrong, was already used, or has expired."))?,
    )
}
