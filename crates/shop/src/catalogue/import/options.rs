//! What a manager says about a file that it does not say itself.

use sello_catalogue::ColumnRole;
use sello_core::number::Number;

#[derive(Default)]
pub struct ImportOptions {
    /// One for each column. If left out, they are told by their headings.
    pub roles: Option<Vec<ColumnRole>>,
    /// Headings with their roles, over those that are guessed.
    pub columns: Vec<(String, ColumnRole)>,
    /// For new products whose row carries no rate.
    pub tax_percent: Option<Number>,
    /// The file's prices are before tax, which is added to them.
    pub prices_exclude_tax: bool,
    /// Products that exist already keep their stock.
    pub keep_stock: bool,
    pub mends: Vec<Mend>,
    pub rates: Vec<RowRate>,
    /// Rows with a problem are left out, and the rest go in.
    pub skip_bad_rows: bool,
    /// How many products the preview called new. 409 if that has changed, since a row would replace one that it did not show.
    pub previewed_new: Option<usize>,
}

/// What a cell should have said.
pub struct Mend {
    /// As a spreadsheet counts them.
    pub row: usize,
    /// Counted from 0.
    pub column: usize,
    pub text: String,
}

/// The tax rate of one row, whatever its cells say.
pub struct RowRate {
    pub row: usize,
    pub tax_percent: Number,
}
