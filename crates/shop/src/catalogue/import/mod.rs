//! The catalogue from and to a file.

mod barcodes;
mod claims;
mod export;
mod families;
pub(crate) mod importer;
mod matching;
pub(crate) mod options;
mod pass;
mod plan;
pub(crate) mod report;
