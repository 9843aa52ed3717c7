//! Who is calling, and whether they may. Every route is closed unless it is listed here as public.

use std::{
    collections::HashMap,
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    extract::{ConnectInfo, FromRequestParts, MatchedPath, Request, State},
    http::{Extensions, Method, StatusCode, header, request::Parts},
    middleware::Next,
    response::Response,
};
use parking_lot::Mutex;
use sello_ledger::{Access, ApiKey};
use sello_shop::{Account, EntryView, Seat, Seller};
use uuid::Uuid;

use crate::{App, error::ApiError, rights::Terminal, strangers::Visit};

pub const PUBLIC_ROUTES: [&str; 4] = ["/healthz", "/openapi.json", "/session", "/setup"];
/// A read-only key may not even read these.
const SECRET_ROUTES: [&str; 4] = ["/v1/keys", "/v1/pairings", "/v1/webhooks", "/v1/credentials"];
const TILL_HEADER: &str = "sello-till";

const FAILURES_PER_WINDOW: u32 = 200;
const FAILURE_WINDOW: Duration = Duration::from_secs(60);
const TRACKED_ADDRESSES: usize = 10_000;

/// The guard attaches one to each request that it lets through.
#[derive(Clone)]
pub struct Caller {
    pub account: Arc<Account>,
    /// As it appears in the records.
    pub name: String,
    pub till_id: Option<Uuid>,
    pub seller: Seller,
    /// `None` for the window.
    key: Option<ApiKey>,
}

impl Caller {
    fn new(account: Arc<Account>, seller: Seller, key: Option<ApiKey>) -> Self {
        Self { account, name: seller.name.clone(), till_id: seller.till_id, seller, key }
    }

    pub fn key_id(&self) -> Option<Uuid> {
        self.key.as_ref().map(|key| key.id)
    }

    /// A program has none of its own, and means the window's.
    pub fn seat(&self) -> Seat {
        Seat { till_id: self.till_id, device: self.key_id().filter(|_| self.seller.at_till) }
    }

    /// A webhook's address may hold a token, so only a program with full rights gets more than its origin.
    pub fn shown(&self, entry: EntryView) -> EntryView {
        let has_full_key = self.key.as_ref().is_some_and(|key| key.access == Access::Full && key.till_id.is_none());
        if has_full_key { entry.with_whole_webhook_url() } else { entry }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        parts.extensions.remove().ok_or_else(|| unauthorized("This route needs a key."))
    }
}

fn unauthorized(message: &str) -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
}

pub async fn guard(State(app): State<App>, mut request: Request, next: Next) -> Result<Response, ApiError> {
    let is_public = match request.extensions().get::<MatchedPath>() {
        Some(route) => PUBLIC_ROUTES.contains(&route.as_str()),
        None => !request.uri().path().starts_with("/v1"),
    };
    if !is_public {
        let caller = identify(&app, &request)?;
        request.extensions_mut().insert(caller);
    }
    Ok(next.run(request).await)
}

fn identify(app: &App, request: &Request) -> Result<Caller, ApiError> {
    let at_till = |terminal: &Terminal, key| {
        let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
        Ok(Caller::new(terminal.account.clone(), terminal.admit(request.method(), route, request.headers())?, key))
    };
    // Only this process can put an extension on a request.
    if let Some(window) = request.extensions().get() {
        return at_till(window, None);
    }
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let bearer = text(header::AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
    let Some((_, key)) = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
        return Err(unauthorized("Send an API key as Authorization: Bearer KEY."));
    };
    let Some((account, key)) = app.shop.authenticate(key.trim())? else {
        return Err(app.failed_logins.refuse(request.extensions(), "That API key is unknown or revoked."));
    };
    if let Some(visit) = request.extensions().get::<Visit>() {
        visit.stop_counting();
    }
    let is_secret = SECRET_ROUTES.iter().any(|route| request.uri().path().starts_with(route));
    if key.access == Access::ReadOnly && (is_secret || !matches!(*request.method(), Method::GET | Method::HEAD)) {
        return Err(ApiError::new(StatusCode::FORBIDDEN, "read_only_key", "That API key is read-only."));
    }
    if key.till_id.is_some() {
        let seat = Seat { till_id: key.till_id, device: Some(key.id) };
        return at_till(&Terminal { account, seat, name: key.name.clone() }, Some(key));
    }
    let name = format!("{} (key …{})", key.name, key.ends_with);
    let named_till = text(TILL_HEADER).map(str::parse).transpose();
    let named_till =
        named_till.map_err(|_| ApiError::bad_request("invalid_till", "Sello-Till must be a till's id."))?;
    Ok(Caller::new(account, Seller::program(name, named_till), Some(key)))
}

#[derive(Default)]
pub struct FailedLogins(Mutex<Option<Failures>>);

struct Failures {
    since: Instant,
    by_address: HashMap<Option<IpAddr>, u32>,
}

impl FailedLogins {
    /// Only failures are ever slowed, so a noisy neighbour behind the same proxy cannot lock a till out.
    pub fn refuse(&self, request: &Extensions, message: &str) -> ApiError {
        let mut failures = self.0.lock();
        failures.take_if(|failures| failures.since.elapsed() > FAILURE_WINDOW);
        let Failures { by_address, .. } =
            failures.get_or_insert_with(|| Failures { since: Instant::now(), by_address: HashMap::new() });
        let address = request.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        let tracked = address.filter(|_| by_address.len() < TRACKED_ADDRESSES || by_address.contains_key(&address));
        let count = by_address.entry(tracked).or_default();
        *count = count.saturating_add(1);
        if *count <= FAILURES_PER_WINDOW {
            return unauthorized(message);
        }
        ApiError::new(
            StatusCode::TOO_MANY_REQUESTS,
            "too_many_failed_logins",
            "Too many failed sign-ins. Wait a minute.",
        )
    }
}
