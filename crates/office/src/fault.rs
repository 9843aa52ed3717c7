//! Why a request to the office failed.

use std::fmt;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use sello_api::kit::ApiError;
use sello_core::{Invalid, Message, message, message::Label};
use sello_runtime::Error;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;
pub(crate) type Answer<T> = Result<Json<T>>;
pub(crate) type Created<T> = Result<(StatusCode, Json<T>)>;

#[derive(Debug)]
pub enum Fault {
    Refusal(ApiError),
    /// A commit that ends so may have been made.
    Database(sqlx::Error),
}

pub(crate) fn created<T>(value: T) -> Created<T> {
    Ok((StatusCode::CREATED, Json(value)))
}

impl Fault {
    pub(crate) fn conflict(code: &'static str, message: Message) -> Self {
        Error::conflict(code, message).into()
    }

    pub(crate) fn invalid(code: &'static str, message: Message) -> Self {
        Error::invalid(code, message).into()
    }

    pub(crate) fn not_found(what: Label) -> Self {
        Error::NotFound(what).into()
    }

    pub(crate) fn internal(cause: impl fmt::Display) -> Self {
        Error::internal(cause).into()
    }
}

impl From<sqlx::Error> for Fault {
    fn from(error: sqlx::Error) -> Self {
        // PostgreSQL's class 22 is for values that it cannot take, such as a text with a NUL.
        match error.as_database_error().and_then(|error| error.code()) {
            Some(code) if code.starts_with("22") => Self::invalid("invalid_value", message!("office-value-unusable")),
            _ => Self::Database(error),
        }
    }
}

impl From<ApiError> for Fault {
    fn from(error: ApiError) -> Self {
        Self::Refusal(error)
    }
}

macro_rules! refusals {
    ($($source:ty),*) => {$(
        impl From<$source> for Fault {
            fn from(error: $source) -> Self {
                Self::Refusal(Error::from(error).into())
            }
        }
    )*};
}

refusals!(Error, Invalid, sello_ledger::Error, serde_json::Error, tokio::task::JoinError);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refusal(refusal) => refusal.message().fmt(f),
            Self::Database(error) => write!(f, "The database cannot be used: {error}"),
        }
    }
}

impl std::error::Error for Fault {}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        match self {
            Self::Refusal(refusal) => refusal.into_response(),
            Self::Database(error) => {
                tracing::error!(%error, "the database failed");
                let message = message!("office-database-unavailable");
                ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "database_unavailable", message).into_response()
            }
        }
    }
}
