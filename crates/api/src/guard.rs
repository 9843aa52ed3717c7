//! Finds out who is calling. Every route is closed unless it is listed here as public.

use std::sync::Arc;

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::Response,
};
use sello_core::message;
use sello_ledger::KeyAccess;
use sello_shop::{Operator, Result, Tenant};
use uuid::Uuid;

use crate::{
    app::App,
    caller::{Entrance, Identity},
    error::ApiError,
    strangers::Visit,
};

pub const PUBLIC_ROUTES: [&str; 4] = ["/healthz", "/openapi.json", "/session", "/setup"];

const TILL_HEADER: &str = "sello-till";

/// Marks a request as the window's, with the tenant that it shows. Only this process can put it on a request.
#[derive(Clone)]
pub(crate) struct FromWindow(pub Arc<Tenant>);

/// Marks a request as one that a standing till or a head office has passed on, with who asked for it there.
#[derive(Clone)]
pub(crate) struct FromPeer(pub Arc<Tenant>, pub Operator);

pub async fn identify_caller(State(app): State<App>, mut request: Request, next: Next) -> Result<Response, ApiError> {
    let is_public = match request.extensions().get::<MatchedPath>() {
        Some(route) => PUBLIC_ROUTES.contains(&route.as_str()),
        None => !request.uri().path().starts_with("/v1"),
    };
    if let Some(FromPeer(tenant, operator)) = request.extensions_mut().remove() {
        request.extensions_mut().insert(Identity { tenant, entrance: Entrance::Peer, operator: Some(operator) });
    } else if !is_public {
        let (tenant, entrance) = match request.extensions().get() {
            Some(FromWindow(tenant)) => (tenant.clone(), Entrance::Window),
            None => authenticate(&app, &request)?,
        };
        let identity = Identity::admit(tenant, entrance, request.headers())?;
        request.extensions_mut().insert(identity);
    }
    Ok(next.run(request).await)
}

fn authenticate(app: &App, request: &Request) -> Result<(Arc<Tenant>, Entrance), ApiError> {
    let typed = bearer_key(request.headers()).ok_or_else(|| ApiError::unauthorized(message!("key-missing")))?;
    let Some((tenant, key)) = app.folder.authenticate(typed)? else {
        return Err(app.failed_logins.refuse(request.extensions(), message!("key-unknown")));
    };
    if let Some(visit) = request.extensions().get::<Visit>() {
        visit.stop_counting();
    }
    if key.access == KeyAccess::ReadOnly && !matches!(request.method().as_str(), "GET" | "HEAD") {
        return Err(ApiError::new(StatusCode::FORBIDDEN, "read_only_key", message!("key-read-only")));
    }
    let entrance = match key.till_id {
        Some(_) => Entrance::Device(key),
        None => Entrance::Program { key, till_id: named_till(request.headers())? },
    };
    Ok((tenant, entrance))
}

pub fn bearer_key(headers: &HeaderMap) -> Option<&str> {
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

fn named_till(headers: &HeaderMap) -> Result<Option<Uuid>, ApiError> {
    let Some(value) = headers.get(TILL_HEADER) else { return Ok(None) };
    let till_id = value.to_str().unwrap_or_default().parse();
    till_id.map(Some).map_err(|_| ApiError::bad_request("invalid_till", message!("till-header-invalid")))
}
