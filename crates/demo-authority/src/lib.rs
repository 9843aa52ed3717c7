//! The practice authority. It is as unforgiving as a real one can be: the same number submitted twice gets two stamps.

mod desk;
mod faults;
mod server;
mod store;
pub mod wire;

pub use desk::{Answer, Handled};
pub use faults::Faults;
pub use server::Server;
pub use store::{Authority, Issued};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the demo authority's file cannot be used: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}
