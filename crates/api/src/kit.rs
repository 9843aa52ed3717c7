//! What a head office's server shares with a till's, and the till's own routes over a ledger that is no shop's.

use std::sync::Arc;

use axum::{Router, extract::Request, response::Response};
use sello_ledger::Ledger;
use sello_shop::{DataFolder, Operator, Result, Tenant};
use tower::ServiceExt;
use utoipa::openapi::OpenApi;

pub use crate::{
    answers::{WantedReport, file, report},
    closing::Closing,
    error::{ApiError, ErrorBody},
    extract::{Body, Paging, Path, Query},
    failed_logins::FailedLogins,
    guard::{PUBLIC_ROUTES, bearer_key},
    intake::{read as read_body, read_up_to, takes_a_file, turn_for_a_file},
    language::{asked_in, word_refusals},
    listener::listen_for_many,
    openapi::describe,
    repeats::{canonical, idempotency_key, replay, without_secrets},
    router::{log, wrong_method},
    site::{file_of_ui, harden},
    strangers::Visit,
};
use crate::{guard::FromPeer, router::router, routes};

pub struct TillRoutes(Router);

impl TillRoutes {
    pub fn new() -> Result<Self> {
        Ok(Self(router(DataFolder::scratch(Ledger::in_memory()?)?, |_| None)))
    }

    /// Without what [`describe`] adds.
    pub fn description() -> OpenApi {
        routes::all().into_openapi()
    }

    /// The caller has let the operator in, and seen to the request's idempotency key.
    pub async fn answer(&self, tenant: Arc<Tenant>, operator: Operator, mut request: Request) -> Response {
        request.headers_mut().remove("idempotency-key");
        request.extensions_mut().clear();
        request.extensions_mut().insert(FromPeer(tenant, operator));
        self.0.clone().oneshot(request).await.unwrap_or_else(|never| match never {})
    }
}
