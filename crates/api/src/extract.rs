//! Reads bodies, paths and queries, and refuses bad ones in the contract's error shape.

use std::ops::RangeInclusive;

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use sello_core::{Invalid, Message, limits, message};
use sello_ledger::Page;
use sello_shop::Result;
use serde::{Deserialize, de::DeserializeOwned};
use utoipa::IntoParams;

use crate::error::ApiError;

/// A JSON object, whatever the content type says. No body at all counts as `{}`.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        // `intake` has read it, within its route's limit.
        let bytes = axum::body::to_bytes(request.into_body(), usize::MAX).await.unwrap_or_default();
        let json = match bytes.trim_ascii() {
            [] => b"{}",
            json @ [b'{', ..] => json,
            _ => return Err(ApiError::bad_request("invalid_json", message!("body-not-object"))),
        };
        let mut reader = serde_json::Deserializer::from_slice(json);
        let mut parse = || serde_path_to_error::deserialize(&mut reader);
        // A file takes long enough to hold up the sales that share the thread.
        let parsed = if json.len() > limits::REQUEST_BODY_BYTES { sello_ledger::blocking(parse) } else { parse() };
        let value = parsed.map_err(|e| unusable(e.inner(), &e.path().to_string()))?;
        reader.end().map_err(|error| unusable(&error, ""))?;
        Ok(Self(value))
    }
}

/// For a route that was released without a body, and so ignores what is no JSON object.
pub struct OptionalBody<T>(pub Option<T>);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for OptionalBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        Ok(Self(Body::from_request(request, state).await.ok().map(|Body(value)| value)))
    }
}

/// The cause comes first, because a cashier may be the one reading it.
fn unusable(error: &serde_json::Error, field: &str) -> ApiError {
    let cause = error.to_string();
    let message = match cause.rsplit_once(" at line ").filter(|_| error.is_data()) {
        Some((cause, _)) if field == "." => message!("body-unusable", error = cause),
        Some((cause, _)) => {
            message!("body-field-invalid", cause = cause.trim_end_matches('.').to_owned() + ".", field = field)
        }
        None => message!("body-not-json", error = &cause),
    };
    ApiError::bad_request("invalid_json", message)
}

/// An id that is not well formed names nothing.
pub struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|_| ApiError::not_found())
    }
}

pub struct Query<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query
            .map(|query| Self(query.0))
            .map_err(|error| ApiError::bad_request("invalid_query", Message::verbatim(error.body_text() + ".")))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100, default = 20)]
    limit: Option<String>,
    #[param(value_type = Option<u32>, minimum = 0, maximum = 10000, default = 0)]
    offset: Option<String>,
}

impl Paging {
    pub fn page(&self) -> Result<Page, ApiError> {
        let number = |name: &str, typed: &Option<String>, default, range: RangeInclusive<u32>| match typed.as_deref() {
            None | Some("") => Ok(default),
            Some(typed) => typed.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let message = message!(
                    "parameter-out-of-range",
                    name = name,
                    least = range.start().to_string(),
                    most = range.end().to_string()
                );
                ApiError::bad_request("invalid_query", message)
            }),
        };
        Ok(Page {
            limit: number("limit", &self.limit, 20, 1..=limits::PAGE_ROWS)?,
            offset: number("offset", &self.offset, 0, 0..=limits::PAGE_OFFSET)?,
        })
    }
}

/// An uploaded file, from the Base64 that it came in.
pub fn decode_file(encoded: String) -> Result<Vec<u8>, Invalid> {
    BASE64_STANDARD.decode(encoded).map_err(|_| Invalid::new("unreadable_file", message!("file-not-base64")))
}
