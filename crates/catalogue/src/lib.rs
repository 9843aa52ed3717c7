//! Product lists as files: bytes become a [`Table`], its columns get a [`ColumnRole`] each, and its rows become [`Listing`]s.
//! Also customer lists, and the spreadsheets that Sello writes. Nothing here knows the ledger.

mod columns;
mod customers;
mod delimited;
mod listing;
mod numbers;
mod problem;
mod rows;
mod sheet;
mod table;
mod workbook;

pub use columns::ColumnRole;
pub use customers::{CustomerColumn, CustomerFile, CustomerRow};
pub use listing::{Listing, Listings, Price};
pub use problem::Problem;
pub use sheet::{Sheet, SheetFormat, SheetWriter, Value};
pub use table::Table;
