//! Why the authority cannot do its work.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the demo authority's file cannot be used: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}
