//! A published table that a shop imports, and that its regime looks products up in.

use std::collections::BTreeMap;

use sello_core::{Invalid, message::Label};

use crate::{draft::Good, edition::Edition, forms::Values, registration::Registration};

pub trait TableFormat: Sync {
    fn title(&self) -> Label;

    /// Where to get the file, and what it is for.
    fn help(&self) -> Label;

    fn read(&self, registration: &Registration, file: &TableFile) -> Result<TaxTable, Invalid>;

    /// The keys to look the good up under, the best first.
    fn keys_of(&self, registration: &Registration, good: &Good) -> Vec<String>;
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
