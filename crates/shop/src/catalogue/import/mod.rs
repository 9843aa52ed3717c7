//! The catalogue from and to a file.

mod export;
pub(crate) mod importer;
pub(crate) mod options;
mod plan;
pub(crate) mod report;
