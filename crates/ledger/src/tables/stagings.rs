//! Changes to many products: staged out of sight, switched live in one small commit, and then folded into `products`.
//! Whatever writes to a product folds its staged row first.

use rusqlite::params;
use sello_core::{Message, actor::Actor, barcode, money::Quantity};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{Columns, Json, Ms, Time, first},
    tables::products::{COLUMNS, Product, product},
    tables::stock::{MovementKind, StockMovement},
};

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

impl Write<'_> {
    /// `note`, `by` and `at` are for its stock counts. The tenant must have no staging.
    pub fn open_staging(&self, note: &Message, by: &Actor, at: Time) -> Result<()> {
        let sql = "INSERT INTO stagings (tenant_id, state, note, made_by, at) VALUES (?, 'open', ?, ?, ?)";
        self.run(sql, params![self.tenant_id, Json(note), Json(by), Ms(at)])
    }

    /// False once a product has been edited since the staging was opened: its rows could undo that edit.
    pub fn is_staging_current(&self) -> Result<bool> {
        self.one(
            "SELECT EXISTS (SELECT 1 FROM stagings WHERE tenant_id = ? AND state = 'open')",
            [self.tenant_id],
            first,
        )
    }

    pub fn stage(&self, staged: &StagedProduct) -> Result<()> {
        let sql = format!(
            "INSERT INTO staged_products ({COLUMNS}, stock_change) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        );
        self.run_with_product(&sql, &staged.product, &[&staged.stock_change.0])?;
        for code in &staged.new_barcodes {
            let sql = "INSERT INTO staged_barcodes (tenant_id, lookup_key, code, product_id) VALUES (?, ?, ?, ?)";
            self.run(sql, params![self.tenant_id, barcode::lookup_key(code), code, staged.product.id])?;
        }
        Ok(())
    }

    pub fn switch_staging_live(&self) -> Result<()> {
        self.wake(|wakes| wakes.catalogue = true);
        self.run("UPDATE stagings SET state = 'live' WHERE tenant_id = ?", [self.tenant_id])
    }

    /// Folds one staged product if the staging is live, and otherwise drops it. Returns false once the staging is gone.
    pub fn clear_next_staged(&self) -> Result<bool> {
        let sql = "SELECT id FROM staged_products WHERE tenant_id = ? ORDER BY seq LIMIT 1";
        let Some(id) = self.find(sql, [self.tenant_id], first)? else {
            self.run("DELETE FROM stagings WHERE tenant_id = ?", [self.tenant_id])?;
            return Ok(false);
        };
        if !self.fold_product(id)? {
            self.drop_staged(id)?;
        }
        Ok(true)
    }

    /// Returns whether the product had a live row waiting.
    pub(super) fn fold_product(&self, id: Uuid) -> Result<bool> {
        let sql =
            "SELECT *, 0 AS stock FROM staged_products JOIN stagings USING (tenant_id) WHERE id = ? AND state = 'live'";
        let found = self.find(sql, [id], |row| {
            let count = StockMovement {
                kind: MovementKind::Count,
                change: row.quantity("stock_change")?,
                note: row.message("note")?,
                made_by: row.actor("made_by")?,
                at: row.time("at")?,
            };
            Ok((product(row)?, count))
        })?;
        let Some((product, count)) = found else { return Ok(false) };
        self.store_product(&product)?;
        let sql = "INSERT INTO barcodes (tenant_id, lookup_key, code, product_id)
                   SELECT tenant_id, lookup_key, code, product_id FROM staged_barcodes WHERE product_id = ? ORDER BY rowid";
        self.run(sql, [id])?;
        if count.change.0 != 0 {
            self.store_stock_movement(id, &count)?;
        }
        self.drop_staged(id)?;
        Ok(true)
    }

    fn drop_staged(&self, id: Uuid) -> Result<()> {
        self.run("DELETE FROM staged_barcodes WHERE product_id = ?", [id])?;
        self.run("DELETE FROM staged_products WHERE id = ?", [id])
    }

    /// A person has changed the product.
    pub(super) fn note_edit(&self, product_id: Uuid) -> Result<()> {
        self.wake(|wakes| wakes.catalogue = true);
        let sql = "UPDATE stagings SET state = 'outdated'
                   WHERE state = 'open' AND tenant_id = (SELECT tenant_id FROM products WHERE id = ?)";
        self.run(sql, [product_id])
    }
}
