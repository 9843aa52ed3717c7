//! What a shop sold, and how its authority behaved, by the shop's own days.

pub(crate) mod analytics;
pub(crate) mod archive;
pub(crate) mod book;
pub(crate) mod figures;
mod margins;
pub(crate) mod pdf;
mod sections;
pub(crate) mod spreadsheet;
pub(crate) mod tally;
