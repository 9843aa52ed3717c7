//! The process itself.

use axum::{Json, extract::State, http::Extensions, response::Response};
use sello_core::message;
use sello_shop::{Result, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::{ToSchema, openapi::OpenApi};

use crate::{
    answers,
    app::{App, Routes},
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::Body,
    routing::routes,
    wire::access::IssuedKey,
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
    app.folder.tenant_ids()?;
    Ok(Json(Health { status: "ok" }))
}

/// This description.
#[utoipa::path(get, path = "/openapi.json", responses((status = 200, body = Object)))]
async fn description(State(app): State<App>) -> Json<&'static OpenApi> {
    Json(app.description)
}

/// Prometheus metrics for the key's account.
#[utoipa::path(get, path = "/metrics", responses((status = 200, body = String, content_type = "application/openmetrics-text")))]
async fn metrics(caller: Caller<Viewer>) -> Result<Response, ApiError> {
    let text = caller.tenant.monitor.metrics(&caller.by)?;
    Ok(answers::file("application/openmetrics-text; version=1.0.0; charset=utf-8", text.into_bytes()))
}

/// Spends a one-time sign-in token on a key for its till.
#[utoipa::path(post, path = "/session", request_body = SessionRequest, responses((status = 201, body = IssuedKey)))]
async fn start_session(
    State(app): State<App>,
    request: Extensions,
    Body(body): Body<SessionRequest>,
) -> Created<IssuedKey> {
    match app.folder.redeem_pairing_code(&body.token)? {
        Some(key) => created(key.into()),
        None => Err(app.failed_logins.refuse(&request, message!("pairing-code-wrong"))),
    }
}
