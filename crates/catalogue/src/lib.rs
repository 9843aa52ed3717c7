//! Product lists as files: bytes become a [`Table`], its [`Layout`] gives each column a role, and its rows become
//! [`Listing`]s. Also customer lists, deliveries and counts, and the spreadsheets that Sello writes. Nothing here knows
//! the ledger.

mod cells;
mod columns;
mod customers;
mod delimited;
mod export;
mod fingerprint;
mod grid;
mod headings;
mod kinship;
mod layout;
mod listing;
mod listings;
mod numbers;
mod places;
mod prices;
mod problem;
mod product_row;
mod rows;
mod sheet;
mod stock_file;
mod table;
mod workbook;

pub use cells::{code_as_number, is_kilo};
pub use columns::ColumnRole;
pub use customers::{CustomerColumn, CustomerFile, CustomerRow};
pub use export::ExportLayout;
pub use fingerprint::{Edits, FreedBarcodes, ProductMark, RemovedBarcodes};
pub use layout::{Choice, Layout, Question, QuestionState};
pub use listing::{Kin, Listing, Parent, Price};
pub use listings::{Listings, ReadRow};
pub use problem::Problem;
pub use sheet::{Sheet, SheetFormat, SheetWriter, Value};
pub use stock_file::{StockFile, StockRow};
pub use table::Table;
