//! Changes to many products: staged out of sight, switched live in one small commit, and then folded into `products`.
//! Whatever writes to a product folds its staged row first.

use rusqlite::params;
use sello_core::{Message, actor::Actor, barcode, money::Quantity};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::Encoded,
    handles::Write,
    record::Record,
    records::products::{COLUMNS, OR_UPDATE, ProductSaved},
    sql::{Columns, Ms, Time, first},
    tables::{
        stagings::StagedProduct,
        stock::{MovementKind, StockMovement},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StagingOpened {
    note: Encoded<Message>,
    made_by: Encoded<Actor>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProductStaged {
    product: ProductSaved,
    new_barcodes: Vec<String>,
    stock_change: Quantity,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StagingSwitched {}

/// Its stock count, if it has one, is the next record.
#[derive(Serialize, Deserialize)]
pub(super) struct StagedFolded {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StagedDropped {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StagingClosed {}

impl Record for StagingOpened {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO stagings (tenant_id, state, note, made_by, at) VALUES (?, 'open', ?, ?, ?)";
        tx.run(sql, params![tx.tenant_id, self.note, self.made_by, self.at])
    }
}

impl Record for ProductStaged {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = format!(
            "INSERT INTO staged_products ({COLUMNS}, stock_change) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        );
        self.product.store(tx, &sql, &[&self.stock_change.0])?;
        for code in &self.new_barcodes {
            let sql = "INSERT INTO staged_barcodes (tenant_id, lookup_key, code, product_id) VALUES (?, ?, ?, ?)";
            tx.run(sql, params![tx.tenant_id, barcode::lookup_key(code), code, self.product.id])?;
        }
        Ok(())
    }
}

impl Record for StagingSwitched {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE stagings SET state = 'live' WHERE tenant_id = ?", [tx.tenant_id])
    }
}

impl Record for StagedFolded {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql =
            format!("INSERT INTO products ({COLUMNS}) SELECT {COLUMNS} FROM staged_products WHERE id = ? {OR_UPDATE}");
        tx.run_on_own_row(&sql, [self.id])?;
        let sql = "INSERT INTO barcodes (tenant_id, lookup_key, code, product_id)
                   SELECT tenant_id, lookup_key, code, product_id FROM staged_barcodes
                   WHERE product_id = ? ORDER BY rowid";
        tx.run(sql, [self.id])?;
        unstage(tx, self.id)
    }
}

impl Record for StagedDropped {
    fn change(&self, tx: &Write) -> Result<()> {
        unstage(tx, self.id)
    }
}

impl Record for StagingClosed {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM stagings WHERE tenant_id = ?", [tx.tenant_id])
    }
}

fn unstage(tx: &Write, id: Uuid) -> Result<()> {
    tx.run("DELETE FROM staged_barcodes WHERE product_id = ?", [id])?;
    tx.run("DELETE FROM staged_products WHERE id = ?", [id])
}

impl Write<'_> {
    /// `note`, `by` and `at` are for its stock counts. The tenant must have no staging.
    pub fn open_staging(&self, note: &Message, by: &Actor, at: Time) -> Result<()> {
        self.record(&StagingOpened { note: Encoded::new(note)?, made_by: Encoded::new(by)?, at: Ms(at) })
    }

    /// False once a product has been edited since the staging was opened: its rows could undo that edit.
    pub fn is_staging_current(&self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM stagings WHERE tenant_id = ? AND state = 'open')";
        self.one(sql, [self.tenant_id], first)
    }

    pub fn stage(&self, staged: &StagedProduct) -> Result<()> {
        self.record(&ProductStaged {
            product: ProductSaved::new(&staged.product)?,
            new_barcodes: staged.new_barcodes.clone(),
            stock_change: staged.stock_change,
        })
    }

    pub fn switch_staging_live(&self) -> Result<()> {
        self.wake(|wakes| wakes.catalogue = true);
        self.record(&StagingSwitched {})
    }

    /// Folds one staged product if the staging is live, and otherwise drops it. Returns false once the staging is gone.
    pub fn clear_next_staged(&self) -> Result<bool> {
        let sql = "SELECT id FROM staged_products WHERE tenant_id = ? ORDER BY seq LIMIT 1";
        let Some(id) = self.find(sql, [self.tenant_id], first)? else {
            self.record(&StagingClosed {})?;
            return Ok(false);
        };
        if !self.fold_product(id)? {
            self.record(&StagedDropped { id })?;
        }
        Ok(true)
    }

    /// Returns whether the product had a live row waiting.
    pub(super) fn fold_product(&self, id: Uuid) -> Result<bool> {
        let sql = "SELECT stock_change, note, made_by, at FROM staged_products JOIN stagings USING (tenant_id)
                   WHERE tenant_id = ? AND id = ? AND state = 'live'";
        let found = self.find(sql, [self.tenant_id, id], |row| {
            Ok(StockMovement {
                kind: MovementKind::Count,
                change: row.quantity("stock_change")?,
                note: row.message("note")?,
                made_by: row.actor("made_by")?,
                at: row.time("at")?,
            })
        })?;
        let Some(count) = found else { return Ok(false) };
        self.record(&StagedFolded { id })?;
        if count.change.0 != 0 {
            self.record_stock_movement(id, &count)?;
        }
        Ok(true)
    }

    /// A person is about to change the product.
    pub(super) fn begin_edit(&self, product_id: Uuid) -> Result<()> {
        self.wake(|wakes| wakes.catalogue = true);
        self.fold_product(product_id)?;
        Ok(())
    }

    /// Part of applying an edit, which the rows of an open staging could otherwise undo.
    pub(super) fn outdate_staging(&self) -> Result<()> {
        self.run("UPDATE stagings SET state = 'outdated' WHERE tenant_id = ? AND state = 'open'", [self.tenant_id])
    }
}
