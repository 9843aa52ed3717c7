//! The SQLite ledger. All SQL lives here, one module per table.

mod backup;
mod connection;
mod copy;
mod digest;
mod error;
mod handles;
mod journal;
mod page;
mod schema;
mod sql;
mod tables;
mod tenant_ledger;
#[cfg(test)]
mod tests;
mod verify;

pub use connection::{Commit, Gate, Ledger, blocking};
pub use digest::{Dimension, Period, SoldAs, Total};
pub use error::{Error, Result};
pub use handles::{FolderRead, FolderWrite, Read, Wakes, Write};
pub use page::{Listed, Page};
pub use sql::Time;
pub use tables::*;
pub use tenant_ledger::TenantLedger;
pub use verify::Verification;
