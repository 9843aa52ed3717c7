//! A published table that a shop imports, and that its regime looks products up in.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use sello_core::Invalid;
use serde::{Deserialize, Serialize};

use crate::{Good, Taxpayer, forms::Values};

pub trait TableFormat: Sync {
    fn title(&self) -> &'static str;

    /// Where to get the file, and what it is for.
    fn help(&self) -> &'static str;

    fn read(&self, taxpayer: &Taxpayer, file: &TableFile) -> Result<TaxTable, Invalid>;

    /// The keys to look the good up under, the best first.
    fn keys_of(&self, taxpayer: &Taxpayer, good: &Good) -> Vec<String>;
}

/// A file that is already split into cells.
pub struct TableFile<'a> {
    /// Empty if it is not known.
    pub name: &'a str,
    pub headings: &'a [String],
    /// Each with its number as a spreadsheet counts them.
    pub rows: Vec<(usize, Vec<String>)>,
}

pub struct TaxTable {
    pub edition: Edition,
    pub rows: BTreeMap<String, Values>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = TaxTableEdition)]
pub struct Edition {
    pub version: String,
    /// Who published it, as receipts must name them.
    pub source: String,
    pub valid_until: NaiveDate,
    pub rows: usize,
    /// It has a row for the goods that it does not list.
    pub has_fallback: bool,
}
