//! Where the shop's other computers call. It is no part of the API: what is said here is sealed, and may change.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Body,
    extract::{Request, State},
    http::{Method, StatusCode},
    response::IntoResponse,
    routing::post,
};
use sello_core::{limits, message};
use sello_shop::{
    Application, HOME_ONLY, JOIN_PATH, LONGEST_CALL_BYTES, Operator, PEERS_PATH, PassedEdit, Tenant, Welcome,
};
use tower::ServiceExt;

use crate::{
    app::App,
    closing::Closing,
    error::{Answer, ApiError},
    guard::{FromPeer, bearer_key},
    intake,
    passing::PASSED_HEADERS,
    strangers::Visit,
};

/// They concern the home's own computer and its other shops, or end the caller's keys.
const NEVER_PASSED: [&str; 2] = ["/v1/backups", "/v1/go-live"];

/// `api` carries out the edits that are passed on.
pub(crate) fn routes(app: App, api: Router) -> Router {
    Router::new().route(PEERS_PATH, post(answer)).route(JOIN_PATH, post(admit)).with_state((app, api))
}

async fn answer(State((app, api)): State<(App, Router)>, request: Request) -> Result<Vec<u8>, ApiError> {
    let (head, body) = request.into_parts();
    let Some((tenant, peer)) = app.folder.recognise_peer(bearer_key(&head.headers).unwrap_or_default())? else {
        return Err(ApiError::unauthorized(message!("computer-unknown")));
    };
    if let Some(visit) = head.extensions.get::<Visit>() {
        visit.stop_counting();
    }
    let sealed = intake::read_up_to(LONGEST_CALL_BYTES, LONGEST_CALL_BYTES, body).await?;
    let carry_out = |edit, by, body| carry_out(api, tenant.clone(), edit, by, body);
    let answer = tenant.company.answering.answer(peer, &sealed, carry_out);
    // A call that waits for news must not keep the listener from stopping.
    match head.extensions.get::<Closing>() {
        Some(closing) => Ok(closing.0.run_until_cancelled(answer).await.ok_or_else(stopping)??),
        None => Ok(answer.await?),
    }
}

fn stopping() -> ApiError {
    ApiError::new(StatusCode::CONFLICT, "stopping", message!("stopping"))
}

async fn admit(State((app, _)): State<(App, Router)>, request: Request) -> Answer<Welcome> {
    let (head, body) = request.into_parts();
    let body = intake::read_up_to(limits::KEYLESS_BODY_BYTES, limits::KEYLESS_BODY_BYTES, body).await?;
    let application: Application = serde_json::from_slice(&body)
        .map_err(|_| ApiError::bad_request("invalid_request", message!("computer-answer-unreadable")))?;
    match app.folder.admit(&application)? {
        Some(welcome) => Ok(Json(welcome)),
        None => Err(app.failed_logins.refuse(&head.extensions, message!("pairing-code-wrong"))),
    }
}

async fn carry_out(api: Router, tenant: Arc<Tenant>, edit: PassedEdit, by: Operator, body: Vec<u8>) -> (u16, Vec<u8>) {
    let headers = edit.headers.iter().filter(|(name, _)| PASSED_HEADERS.contains(&name.as_str()));
    let request = Request::builder().method(edit.method.as_str()).uri(&edit.uri).extension(FromPeer(tenant, by));
    let request = headers.fold(request, |request, (name, value)| request.header(name, value)).body(Body::from(body));
    let is_an_edit = |request: &Request| {
        let path = request.uri().path();
        request.method() != Method::GET && path.starts_with("/v1/") && !NEVER_PASSED.contains(&path)
    };
    let response = match request.ok().filter(is_an_edit) {
        Some(request) => api.oneshot(request).await.into_response(),
        None => ApiError::new(StatusCode::CONFLICT, HOME_ONLY, message!("home-only")).into_response(),
    };
    let status = response.status().as_u16();
    (status, axum::body::to_bytes(response.into_body(), LONGEST_CALL_BYTES).await.unwrap_or_default().into())
}
