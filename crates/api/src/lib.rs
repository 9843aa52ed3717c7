//! The one router that the window, browsers and other programs all call.

mod auth;
mod desktop;
mod error;
mod extract;
mod intake;
mod language;
mod listener;
mod openapi;
mod own_certificate;
mod repeats;
mod rights;
mod routes;
mod site;
mod strangers;

use std::{sync::Arc, time::Instant};

use axum::{
    Router,
    extract::{MatchedPath, Request},
    http::StatusCode,
    middleware::{self, Next},
    response::Response,
};
pub use desktop::Desktop;
pub use extract::List;
pub use listener::{Listen, Listening, listen};
use sello_shop::Shop;
pub use site::Assets;

use crate::{auth::FailedLogins, error::ApiError};

#[derive(Clone)]
struct App {
    shop: Shop,
    assets: Assets,
    failed_logins: Arc<FailedLogins>,
}

/// For a program that serves the API itself. [`listen`] puts it on a socket.
pub fn router(shop: Shop, assets: Assets) -> Router {
    let app = App { shop, assets, failed_logins: Arc::default() };
    let wrong_method = async || {
        ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", "That route takes another method.")
    };
    Router::from(routes::all())
        .fallback(site::asset)
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn(repeats::honour))
        .layer(middleware::from_fn_with_state(app.clone(), auth::guard))
        .layer(middleware::from_fn(language::translate))
        .layer(middleware::map_response(site::harden))
        .layer(middleware::from_fn(log))
        .with_state(app)
}

/// Logs the route's pattern and never the address itself, which a careless client may have put a key in.
async fn log(request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("-", MatchedPath::as_str).to_owned();
    let (method, started) = (request.method().clone(), Instant::now());
    let response = next.run(request).await;
    tracing::info!(%method, route, status = response.status().as_u16(), ms = started.elapsed().as_millis() as u64, "request");
    response
}
