//! What can go wrong in the ledger.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error("This ledger was written by a newer Sello. Update Sello to open it.")]
    TooNew,
    #[error(
        "The ledger is damaged, or is no Sello ledger. Keep the file, and restore the latest good backup with `sello restore FILE`."
    )]
    Damaged,
    #[error("the ledger could not be brought up to date: {0}")]
    Migration(String),
    #[error("The backup cannot be written: {0}.")]
    Backup(String),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("sale {0} does not add up")]
    Unbalanced(uuid::Uuid),
    #[error("the journal of node {node_id} is broken at link {position}")]
    BrokenChain { node_id: uuid::Uuid, position: i64 },
    #[error("only the shop's home computer changes shared data")]
    NotHome,
    #[error("only the head office changes what it manages")]
    Managed,
    #[error("the commit was stopped")]
    Stopped,
    /// The transaction that it shared with others was not flushed.
    #[error("{0}")]
    GroupFailed(String),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        match error.sqlite_error_code() {
            Some(DatabaseCorrupt | NotADatabase) => Self::Damaged,
            _ => Self::Sqlite(error),
        }
    }
}

impl Error {
    pub(crate) fn no_such_row() -> Self {
        Self::Sqlite(rusqlite::Error::QueryReturnedNoRows)
    }

    /// The disk is at fault rather than the data, so the same write may succeed later.
    pub fn is_storage_fault(&self) -> bool {
        use rusqlite::ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, PermissionDenied, ReadOnly, SystemIoFailure};
        match self {
            Self::Sqlite(error) => matches!(
                error.sqlite_error_code(),
                Some(CannotOpen | DatabaseBusy | DiskFull | PermissionDenied | ReadOnly | SystemIoFailure)
            ),
            Self::Stopped | Self::GroupFailed(_) => true,
            _ => false,
        }
    }
}
