//! Which issue of a published tax table a shop has imported.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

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
