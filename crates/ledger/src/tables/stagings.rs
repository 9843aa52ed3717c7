//! A change to many products that is under way.

use sello_core::{cost::Cost, money::Quantity, stock::LossReason};

use crate::{error::Result, handles::Read, sql::first, tables::products::Product};

/// One product as it will be. Its own `stock` is not looked at.
#[derive(Debug, Clone)]
pub struct StagedProduct {
    pub product: Product,
    /// Each with its units. One that any product has already is replaced, and goes to the end of this one's.
    pub new_barcodes: Vec<(String, u32)>,
    pub removed_barcodes: Vec<String>,
    /// Recorded as a movement of the staging's kind. What is sold meanwhile still comes off.
    pub stock_change: Quantity,
    pub moved_at_cost: Option<Cost>,
    pub reason: Option<LossReason>,
}

impl From<Product> for StagedProduct {
    fn from(product: Product) -> Self {
        Self {
            product,
            new_barcodes: Vec::new(),
            removed_barcodes: Vec::new(),
            stock_change: Quantity(0),
            moved_at_cost: None,
            reason: None,
        }
    }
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
