//! A change to many products that is under way.

use sello_core::money::Quantity;

use crate::{error::Result, handles::Read, sql::first, tables::products::Product};

/// One product as it will be. Its own `stock` is not looked at.
#[derive(Debug, Clone)]
pub struct StagedProduct {
    pub product: Product,
    pub new_barcodes: Vec<String>,
    /// Recorded as a count. What is sold meanwhile still comes off.
    pub stock_change: Quantity,
}

impl Read<'_> {
    pub fn has_staging(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM stagings WHERE tenant_id = ?)", [self.tenant_id], first)
    }

    pub(super) fn has_unfolded_products(&self) -> Result<bool> {
        self.one(
            "SELECT EXISTS (SELECT 1 FROM stagings WHERE tenant_id = ? AND state = 'live')",
            [self.tenant_id],
            first,
        )
    }
}
