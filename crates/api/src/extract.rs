//! Reads bodies, paths and queries, and refuses bad ones in the contract's error shape.

use std::ops::RangeInclusive;

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use sello_core::limits;
use sello_ledger::{Listed, Page};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::{IntoParams, ToSchema};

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
            _ => return Err(ApiError::bad_request("invalid_json", "The body must be a JSON object.")),
        };
        let mut reader = serde_json::Deserializer::from_slice(json);
        let value =
            serde_path_to_error::deserialize(&mut reader).map_err(|e| unusable(e.inner(), &e.path().to_string()))?;
        reader.end().map_err(|error| unusable(&error, ""))?;
        Ok(Self(value))
    }
}

/// The cause comes first, because a cashier may be the one reading it.
fn unusable(error: &serde_json::Error, field: &str) -> ApiError {
    let cause = error.to_string();
    let message = match cause.rsplit_once(" at line ").filter(|_| error.is_data()) {
        Some((cause, _)) if field == "." => format!("The body cannot be used: {cause}."),
        Some((cause, _)) => format!("{} The field is {field}.", cause.trim_end_matches('.').to_owned() + "."),
        None => format!("The body is not valid JSON: {cause}."),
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
            .map_err(|error| ApiError::bad_request("invalid_query", format!("{}.", error.body_text())))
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
        let number = |name, typed: &Option<String>, default, range: RangeInclusive<u32>| match typed.as_deref() {
            None | Some("") => Ok(default),
            Some(typed) => typed.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let message = format!("{name} must be a whole number from {} to {}.", range.start(), range.end());
                ApiError::bad_request("invalid_query", message)
            }),
        };
        Ok(Page {
            limit: number("limit", &self.limit, 20, 1..=limits::PAGE_ROWS)?,
            offset: number("offset", &self.offset, 0, 0..=limits::PAGE_OFFSET)?,
        })
    }
}

#[derive(Serialize, ToSchema)]
pub struct List<T> {
    pub data: Vec<T>,
    pub total: u32,
    pub limit: u32,
    pub offset: u32,
}

impl<T> List<T> {
    pub fn new(Listed { rows, total }: Listed<T>, Page { limit, offset }: Page) -> Self {
        Self { data: rows, total, limit, offset }
    }

    /// One page, newest first, of a short list that is held whole and oldest first.
    pub(crate) fn of_all(all: Vec<T>, page: Page) -> Self {
        let total = all.len() as u32;
        let rows = all.into_iter().rev().skip(page.offset as usize).take(page.limit as usize).collect();
        Self::new(Listed { rows, total }, page)
    }
}

/// A list that is not paged.
#[derive(Serialize, ToSchema)]
pub struct All<T> {
    pub data: Vec<T>,
}
