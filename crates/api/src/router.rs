//! Puts the routes and the layers around them together.

use std::{
    sync::{Arc, LazyLock},
    time::Instant,
};

use axum::{
    Router,
    extract::{MatchedPath, Request},
    http::StatusCode,
    middleware,
    middleware::Next,
    response::Response,
};
use sello_core::message;
use sello_shop::DataFolder;
use utoipa::openapi::OpenApi;

use crate::{
    app::{App, Assets},
    error::ApiError,
    guard, language, openapi, passing, peers, repeats, routes, site,
};

static DESCRIPTION: LazyLock<OpenApi> = LazyLock::new(|| openapi::describe(routes::all().into_openapi()));

/// For a program that serves the API itself. [`crate::listen`] puts it on a socket.
pub fn router(folder: Arc<DataFolder>, assets: Assets) -> Router {
    let app = App { folder, assets, failed_logins: Arc::default(), description: &DESCRIPTION };
    let api = Router::from(routes::all())
        .fallback(site::asset)
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn(passing::pass_to_home))
        .layer(middleware::from_fn(repeats::honour))
        .layer(middleware::from_fn_with_state(app.clone(), guard::identify_caller))
        .layer(middleware::from_fn(language::word_refusals))
        .layer(middleware::map_response(site::harden))
        .layer(middleware::from_fn(log))
        .with_state(app.clone());
    peers::routes(app, api.clone()).layer(middleware::from_fn(language::word_refusals)).fallback_service(api)
}

pub async fn wrong_method() -> ApiError {
    ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", message!("method-not-allowed"))
}

/// Logs the route's pattern and never the address itself, which a careless client may have put a key in.
pub async fn log(request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("-", MatchedPath::as_str).to_owned();
    let method = request.method().clone();
    let started = Instant::now();
    let response = next.run(request).await;
    tracing::info!(%method, route, status = response.status().as_u16(), ms = started.elapsed().as_millis() as u64, "request");
    response
}
