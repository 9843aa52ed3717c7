//! Refusals, in the contract's shape.

use std::sync::Arc;

use axum::{
    Json,
    body::Body,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use sello_core::{Invalid, Message, language::Language, message};
use sello_shop::{Error, Result};
use serde::Serialize;
use utoipa::ToSchema;

use crate::wire::transaction::Transaction;

/// Messages quote input, which may be as long as a whole body. One that names several faults has a line for each.
const LINE_CHARS: usize = 600;

const MOST_LINES: usize = 12;

pub type Answer<T> = Result<Json<T>, ApiError>;
pub type Created<T> = Result<(StatusCode, Json<T>), ApiError>;

pub fn created<T>(value: T) -> Created<T> {
    Ok((StatusCode::CREATED, Json(value)))
}

#[derive(Debug, Clone)]
pub struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: Message,
    blocked_sale: Option<Arc<Transaction>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
pub struct ErrorBody<'a> {
    /// A sentence for people.
    error: String,
    code: &'static str,
    /// A blocked sale that was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    transaction: Option<&'a Transaction>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: Message) -> Self {
        Self { status, code, message, blocked_sale: None }
    }

    pub fn bad_request(code: &'static str, message: Message) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, message)
    }

    pub fn unauthorized(message: Message) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", message!("route-unknown"))
    }

    pub fn code(&self) -> &str {
        self.code
    }

    pub fn message(&self) -> &Message {
        &self.message
    }

    pub fn with_blocked_sale(self, sale: Transaction) -> Self {
        Self { blocked_sale: Some(Arc::new(sale)), ..self }
    }

    /// If the response is a refusal, it is written anew in `language`.
    pub fn reword(mut response: Response, language: Language) -> Response {
        if let Some(error) = response.extensions_mut().remove::<Self>() {
            response.headers_mut().remove(header::CONTENT_LENGTH);
            *response.body_mut() = error.body(language);
        }
        response
    }

    fn body(&self, language: Language) -> Body {
        let words = self.message.render(language);
        let lines: Vec<String> =
            words.lines().take(MOST_LINES).map(|line| line.chars().take(LINE_CHARS).collect()).collect();
        let body = ErrorBody { error: lines.join("\n"), code: self.code, transaction: self.blocked_sale.as_deref() };
        Json(body).into_response().into_body()
    }
}

impl From<Invalid> for ApiError {
    fn from(invalid: Invalid) -> Self {
        Self::bad_request(invalid.code, invalid.message)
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
        Self::new(status, code, error.message())
    }
}

/// In English. The response carries the error too, for [`ApiError::reword`].
impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let content_type = [(header::CONTENT_TYPE, "application/json")];
        let mut response = (self.status, content_type, self.body(Language::English)).into_response();
        let headers = response.headers_mut();
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if self.status == StatusCode::TOO_MANY_REQUESTS {
            headers.insert(header::RETRY_AFTER, HeaderValue::from_static("60"));
        }
        response.extensions_mut().insert(self);
        response
    }
}
