//! The SQLite ledger. All SQL lives here: the reads in `tables`, and the changes in `records`.
//!
//! Every change is a record in its node's journal, and `Write::apply` alone carries it out, so the tables can be made
//! anew from the journal. `inventory` lists what stays outside it: secrets and working state.

mod backup;
mod branch;
mod catch_up;
mod chained;
mod checksum;
mod connection;
mod copied;
mod copy;
mod differences;
mod digest;
mod enclosures;
mod error;
mod fields;
mod for_office;
mod handles;
mod inventory;
mod journal;
mod ledger_file;
mod marks;
mod new_row;
mod news;
mod packing;
mod page;
mod parcel;
mod rebuild;
mod recall;
mod receiving;
mod record;
mod records;
mod row;
mod row_hash;
mod schema;
mod scope;
mod secrets;
mod seqs;
mod sql;
mod summing;
mod tables;
mod tenant_ledger;
#[cfg(test)]
mod tests;
mod threads;
mod trail;
mod tuning;
mod unrecorded;
mod verify;
mod walk;
mod watchers;
mod witness;
mod writer;

pub use branch::Waymarks;
pub use catch_up::Source;
pub use connection::Ledger;
pub use digest::Digested;
pub use error::{Error, Result};
pub use for_office::{
    course::{Course, Fit, Spot},
    excerpt::Excerpt,
    subjects::Subject,
    summary::{CardRow, Level, MovementRow, QueueRow, SaleRow, Sum, Summary},
};
pub use handles::{FolderRead, FolderWrite, Read, Wakes, Write};
pub use journal::Place;
pub use ledger_file::LedgerFile;
pub use marks::{Deed, Issued, Mark, Returned};
pub use news::News;
pub use page::{Listed, Page};
pub use parcel::{Heads, OwnChain, Parcel, Portion};
pub use schema::{MigrationStep, OnMigration};
pub use secrets::{Secret, SecretKind};
pub use sql::Time;
pub use tables::*;
pub use tenant_ledger::TenantLedger;
pub use threads::blocking;
pub use trail::{TrailFile, TrailWriter};
pub use verify::Verification;
pub use watchers::{Commit, Gate};
pub use witness::{Statement, Testimony, Witness};
pub use writer::Urgency;
