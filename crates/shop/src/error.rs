use sello_core::{Invalid, document::ImpossibleEvent};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message is a sentence for the person at the till.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("{message}")]
    Conflict { code: &'static str, message: String },
    #[error("{message}")]
    Forbidden { code: &'static str, message: String },
    #[error("The ledger cannot be written ({0}), so nothing was recorded. Free some disk space or check the drive.")]
    Storage(String),
    #[error(
        "The sale is recorded, but the ledger could not be written after that. Do not ring it up again. Free some disk space or check the drive."
    )]
    OutcomeUnsaved,
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub fn conflict(code: &'static str, message: impl Into<String>) -> Self {
        Self::Conflict { code, message: message.into() }
    }

    pub fn invalid(code: &'static str, message: impl Into<String>) -> Self {
        Invalid::new(code, message).into()
    }

    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        Self::Internal(cause.to_string())
    }
}

impl From<sello_ledger::Error> for Error {
    fn from(error: sello_ledger::Error) -> Self {
        if error.is_storage_fault() { Self::Storage(error.to_string()) } else { Self::internal(error) }
    }
}

macro_rules! internal_errors {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::internal(error)
            }
        }
    )*};
}

internal_errors!(
    ImpossibleEvent,
    sello_demo_authority::Error,
    sello_receipt::Error,
    serde_json::Error,
    tokio::task::JoinError
);
