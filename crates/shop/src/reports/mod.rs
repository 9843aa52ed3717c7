//! What a shop sold, and how its authority behaved, by the shop's own days.

pub(crate) mod analytics;
pub(crate) mod archive;
pub(crate) mod book;
pub(crate) mod figures;
mod margins;
mod pdf;
mod sections;
mod spreadsheet;
mod tally;
