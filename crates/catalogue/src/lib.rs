//! Product lists as files: bytes become a [`Table`], its columns get a [`Role`] each, and its rows become [`Listing`]s.
//! Also the spreadsheets that Sello writes. Nothing here knows the ledger.

mod columns;
mod listing;
mod numbers;
mod sheet;
mod table;

pub use columns::Role;
pub use listing::{Listing, Price, Problem, listings};
pub use sheet::{Sheet, Value};
pub use table::Table;
