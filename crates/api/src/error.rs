use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use sello_shop::Error;
use serde::Serialize;
use utoipa::ToSchema;

use crate::routes::transaction_view::Transaction;

/// Messages quote input, which may be as long as a whole body. One that names several faults has a line for each.
const LINE_CHARS: usize = 600;
const MOST_LINES: usize = 12;

pub type Answer<T> = Result<Json<T>, ApiError>;
pub type Created<T> = Result<(StatusCode, Json<T>), ApiError>;

pub fn created<T>(value: T) -> Created<T> {
    Ok((StatusCode::CREATED, Json(value)))
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Error)]
pub struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    /// A sentence for people.
    error: String,
    code: &'static str,
    /// A blocked sale that was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transaction: Option<Box<Transaction>>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl AsRef<str>) -> Self {
        let lines = message.as_ref().lines().take(MOST_LINES);
        let lines: Vec<String> = lines.map(|line| line.chars().take(LINE_CHARS).collect()).collect();
        Self { status, code, error: lines.join("\n"), transaction: None }
    }

    pub fn bad_request(code: &'static str, message: impl AsRef<str>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, message)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "There is nothing at that address.")
    }
}

impl From<sello_core::Invalid> for ApiError {
    fn from(invalid: sello_core::Invalid) -> Self {
        Error::from(invalid).into()
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let (status, code) = match &error {
            Error::Invalid(invalid) => (StatusCode::BAD_REQUEST, invalid.code),
            Error::NotFound(_) => (StatusCode::NOT_FOUND, "not_found"),
            Error::Conflict { code, .. } => (StatusCode::CONFLICT, *code),
            Error::Forbidden { code, .. } => (StatusCode::FORBIDDEN, *code),
            Error::Storage(_) => (StatusCode::SERVICE_UNAVAILABLE, "storage_unavailable"),
            Error::OutcomeUnsaved => (StatusCode::SERVICE_UNAVAILABLE, "outcome_unsaved"),
            Error::Internal(_) => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
        };
        if status.is_server_error() {
            tracing::error!(%error, "a request failed");
        }
        Self::new(status, code, error.to_string())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        let (name, value) = match self.status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "60"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
