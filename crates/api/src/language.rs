//! The language that a request asks for. Codes and data are the same in all.

use axum::{
    extract::Request,
    http::{HeaderMap, header},
    middleware::Next,
    response::Response,
};
use sello_core::language::Language;

use crate::error::ApiError;

/// English, unless `Accept-Language` starts with another that Sello speaks.
pub fn asked_in(headers: &HeaderMap) -> Language {
    let asked = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
    asked.and_then(|tag| tag.parse().ok()).unwrap_or_default()
}

/// A refusal can come from any layer or extractor, so it is put into words here, on its way out.
pub async fn word_refusals(request: Request, next: Next) -> Response {
    let language = asked_in(request.headers());
    ApiError::reword(next.run(request).await, language)
}
