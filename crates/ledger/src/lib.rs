//! The SQLite ledger. All SQL lives here, one module per table.

mod connection;
mod journal;
mod sql;
mod tables;
mod verify;

pub use connection::{Commit, Gate, Ledger};
pub use sql::{Listed, Page, Read, Wakes, Write};
pub use tables::*;
pub use verify::Verification;

pub type Time = chrono::DateTime<chrono::Utc>;
pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("this ledger was written by a newer Sello; update Sello to open it")]
    TooNew,
    #[error("the ledger could not be brought up to date: {0}")]
    Migration(String),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("sale {0} does not add up")]
    Unbalanced(uuid::Uuid),
    #[error("the commit was stopped")]
    Stopped,
}

impl Error {
    /// The disk is at fault rather than the data, so the same write may succeed later.
    pub fn is_storage_fault(&self) -> bool {
        use rusqlite::ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, PermissionDenied, ReadOnly, SystemIoFailure};
        match self {
            Self::Sqlite(error) => matches!(
                error.sqlite_error_code(),
                Some(CannotOpen | DatabaseBusy | DiskFull | PermissionDenied | ReadOnly | SystemIoFailure)
            ),
            Self::Stopped => true,
            _ => false,
        }
    }
}
