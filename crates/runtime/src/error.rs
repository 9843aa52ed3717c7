use std::fmt;

use sello_core::{Invalid, Message, document::ImpossibleEvent, message, message::Label};

/// The code of a change that only the shop's home computer can make.
pub const HOME_ONLY: &str = "home_only";

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    Invalid(Invalid),
    /// Names the kind of thing that was looked for.
    NotFound(Label),
    Conflict {
        code: &'static str,
        message: Message,
    },
    Forbidden {
        code: &'static str,
        message: Message,
    },
    /// The disk is at fault, so nothing was recorded, and the same write may succeed later.
    Storage(Message),
    /// The disk failed between a sale's commit and that of its outcome.
    OutcomeUnsaved,
    Internal(Message),
}

impl Error {
    pub fn conflict(code: &'static str, message: Message) -> Self {
        Self::Conflict { code, message }
    }

    pub fn invalid(code: &'static str, message: Message) -> Self {
        Self::Invalid(Invalid::new(code, message))
    }

    pub fn forbidden(code: &'static str, message: Message) -> Self {
        Self::Forbidden { code, message }
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::Internal(Message::verbatim(cause.to_string()))
    }

    /// For the person at the till.
    pub fn message(&self) -> Message {
        match self {
            Self::Invalid(invalid) => invalid.message.clone(),
            Self::NotFound(thing) => message!("not-found", what = *thing),
            Self::Conflict { message, .. } | Self::Forbidden { message, .. } | Self::Internal(message) => {
                message.clone()
            }
            Self::Storage(cause) => message!("ledger-unwritable", error = cause.clone()),
            Self::OutcomeUnsaved => message!("outcome-unsaved"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

impl From<sello_ledger::Error> for Error {
    fn from(error: sello_ledger::Error) -> Self {
        match error {
            error if error.is_storage_fault() => Self::Storage(Message::verbatim(error.to_string())),
            sello_ledger::Error::NotHome => Self::conflict(HOME_ONLY, message!("home-only")),
            sello_ledger::Error::Managed => Self::conflict("managed_by_office", message!("managed-by-office")),
            sello_ledger::Error::TooNew => Self::Internal(message!("ledger-too-new")),
            sello_ledger::Error::Damaged => Self::Internal(message!("ledger-damaged")),
            sello_ledger::Error::Backup(cause) => Self::Internal(message!("backup-unwritable", error = cause)),
            error => Self::internal(error),
        }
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

internal_errors!(ImpossibleEvent, serde_json::Error, tokio::task::JoinError);
