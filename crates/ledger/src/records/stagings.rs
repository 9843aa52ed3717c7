//! Changes to many products: staged out of sight, switched live in one small commit, and then folded into `products`.
//! Whatever writes to a product folds its staged row first.

use std::collections::BTreeMap;

use rusqlite::params;
use sello_core::{Message, actor::Actor, barcode, cost::Cost, money::Quantity, stock::LossReason};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::{Encoded, Named},
    handles::{Read, Write},
    record::Record,
    records::products::{COLUMNS, MARKS, OR_UPDATE, ProductSaved},
    scope::Scope,
    sql::{Columns, Ms, Time, first},
    tables::{
        stagings::StagedProduct,
        stock::{MovementKind, StockMovement},
        variants::Variant,
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StagingOpened {
    note: Encoded<Message>,
    made_by: Encoded<Actor>,
    at: Ms,
    /// A count, if there is none.
    kind: Option<Named<MovementKind>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProductStaged {
    product: ProductSaved,
    new_barcodes: Vec<String>,
    stock_change: Quantity,
    /// The units of those new barcodes that stand for more than one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    packs: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    removed_barcodes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_at_cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Named<LossReason>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct VariantStaged {
    product_id: Uuid,
    parent_id: Option<Uuid>,
    options: Encoded<BTreeMap<String, String>>,
}

/// It counts if the staging is live, and is otherwise dropped.
#[derive(Serialize, Deserialize)]
pub(super) struct StagedVariantCleared {
    product_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StagingSwitched {}

/// Its stock movement, if it has one, is the next record.
#[derive(Serialize, Deserialize)]
pub(super) struct StagedFolded {
    id: Uuid,
}

/// A computer that is not the home needs a new product's row before the home has folded it.
#[derive(Serialize, Deserialize)]
pub(super) struct StagedCopied {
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
        let sql = "INSERT INTO stagings (tenant_id, state, note, made_by, at, kind)
                   VALUES (?, 'open', ?, ?, ?, coalesce(?, 'count'))";
        tx.run(sql, params![tx.tenant_id, self.note, self.made_by, self.at, self.kind])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for ProductStaged {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = format!(
            "INSERT INTO staged_products ({COLUMNS}, stock_change, moved_at_cost, reason) VALUES ({MARKS}, ?, ?, ?)"
        );
        self.product.store(
            tx,
            &sql,
            params![self.stock_change.0, self.moved_at_cost.map(|cost| cost.0), self.reason],
        )?;
        // A code that moves to another product is both removed and added, in either order, and the addition stands.
        let removals = self.removed_barcodes.iter().map(|code| ("IGNORE", code, 0));
        let additions = self.new_barcodes.iter().map(|code| ("REPLACE", code, *self.packs.get(code).unwrap_or(&1)));
        for (on_conflict, code, units) in removals.chain(additions) {
            let sql = format!(
                "INSERT OR {on_conflict} INTO staged_barcodes (tenant_id, lookup_key, code, product_id, units)
                 VALUES (?, ?, ?, ?, ?)"
            );
            tx.run(&sql, params![tx.tenant_id, barcode::lookup_key(code), code, self.product.id, units])?;
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        let changes_barcodes = !self.new_barcodes.is_empty() || !self.removed_barcodes.is_empty();
        Ok(self.product.alters_managed(db)? || (changes_barcodes && db.is_managed(self.product.id)?))
    }
}

impl Record for VariantStaged {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO staged_variants (tenant_id, product_id, parent_id, options) VALUES (?, ?, ?, ?)";
        tx.run(sql, params![tx.tenant_id, self.product_id, self.parent_id, self.options])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.product_id)
    }
}

impl Record for StagedVariantCleared {
    fn change(&self, tx: &Write) -> Result<()> {
        const LIVE: &str = "FROM staged_variants JOIN stagings USING (tenant_id)
                            WHERE tenant_id = ?1 AND product_id = ?2 AND state = 'live'";
        for sql in [
            format!("DELETE FROM variants WHERE product_id IN (SELECT product_id {LIVE} AND parent_id IS NULL)"),
            format!(
                "INSERT INTO variants (product_id, tenant_id, parent_id, options)
                 SELECT product_id, tenant_id, parent_id, options {LIVE} AND parent_id IS NOT NULL
                 ON CONFLICT DO UPDATE SET parent_id = excluded.parent_id, options = excluded.options"
            ),
            format!("UPDATE products SET tracks_stock = 0 WHERE id IN (SELECT parent_id {LIVE})"),
            "DELETE FROM staged_variants WHERE tenant_id = ?1 AND product_id = ?2".to_owned(),
        ] {
            tx.run(&sql, [tx.tenant_id, self.product_id])?;
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for StagingSwitched {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE stagings SET state = 'live' WHERE tenant_id = ?", [tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for StagedFolded {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql =
            format!("INSERT INTO products ({COLUMNS}) SELECT {COLUMNS} FROM staged_products WHERE id = ? {OR_UPDATE}");
        tx.run_on_own_row(&sql, [self.id])?;
        let sql = "DELETE FROM barcodes
                   WHERE tenant_id = ? AND lookup_key IN (SELECT lookup_key FROM staged_barcodes WHERE product_id = ?)";
        tx.run(sql, [tx.tenant_id, self.id])?;
        let sql = "INSERT INTO barcodes (tenant_id, lookup_key, code, product_id, units)
                   SELECT tenant_id, lookup_key, code, product_id, units FROM staged_barcodes
                   WHERE product_id = ? AND units > 0 ORDER BY rowid";
        tx.run(sql, [self.id])?;
        unstage(tx, self.id)
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, "")
    }
}

impl Record for StagedCopied {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = format!(
            "INSERT OR IGNORE INTO products ({COLUMNS}) SELECT {COLUMNS} FROM staged_products WHERE tenant_id = ? AND id = ?"
        );
        tx.run(&sql, [tx.tenant_id, self.id])
    }
}

impl Record for StagedDropped {
    fn change(&self, tx: &Write) -> Result<()> {
        unstage(tx, self.id)
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for StagingClosed {
    fn change(&self, tx: &Write) -> Result<()> {
        // Rows are left only where a later home's edit has overruled their folding.
        let left: Vec<Uuid> = tx.all("SELECT id FROM staged_products WHERE tenant_id = ?", [tx.tenant_id], first)?;
        left.into_iter().try_for_each(|id| unstage(tx, id))?;
        tx.run("DELETE FROM stagings WHERE tenant_id = ?", [tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

fn unstage(tx: &Write, id: Uuid) -> Result<()> {
    tx.run("DELETE FROM staged_barcodes WHERE product_id = ?", [id])?;
    tx.run("DELETE FROM staged_products WHERE id = ?", [id])
}

impl Write<'_> {
    /// The arguments are for its stock movements. The tenant must have no staging.
    pub fn open_staging(&self, kind: MovementKind, note: &Message, by: &Actor, at: Time) -> Result<()> {
        let kind = Some(Named(kind));
        self.record(&StagingOpened { note: Encoded::new(note)?, made_by: Encoded::new(by)?, at: Ms(at), kind })
    }

    /// False once a product has been edited since the staging was opened: its rows could undo that edit.
    pub fn is_staging_current(&self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM stagings WHERE tenant_id = ? AND state = 'open')";
        self.one(sql, [self.tenant_id], first)
    }

    /// A new price counts from `at`.
    pub fn stage(&self, staged: &StagedProduct, at: Time) -> Result<()> {
        self.record(&ProductStaged {
            product: ProductSaved::new(&staged.product, at)?,
            new_barcodes: staged.new_barcodes.iter().map(|(code, _)| code.clone()).collect(),
            stock_change: staged.stock_change,
            packs: staged.new_barcodes.iter().filter(|(_, units)| *units > 1).cloned().collect(),
            removed_barcodes: staged.removed_barcodes.clone(),
            moved_at_cost: staged.moved_at_cost,
            reason: staged.reason.map(Named),
        })
    }

    /// Both products exist or are staged. With `None`, the product stops being a variant.
    pub fn stage_variant(&self, product_id: Uuid, variant: Option<&Variant>) -> Result<()> {
        let options = Encoded::new(&variant.map(|variant| variant.options.clone()).unwrap_or_default())?;
        self.record(&VariantStaged { product_id, parent_id: variant.map(|variant| variant.parent_id), options })
    }

    pub fn switch_staging_live(&self) -> Result<()> {
        self.wake(|wakes| wakes.catalogue = true);
        self.record(&StagingSwitched {})
    }

    /// Folds one staged product if the staging is live, and otherwise drops it. Returns false once the staging is gone.
    pub fn clear_next_staged(&self) -> Result<bool> {
        let sql = "SELECT id FROM staged_products WHERE tenant_id = ? ORDER BY seq LIMIT 1";
        let Some(id) = self.find(sql, [self.tenant_id], first)? else { return self.clear_next_variant() };
        if !self.fold_product(id)? {
            self.record(&StagedDropped { id })?;
        }
        Ok(true)
    }

    fn clear_next_variant(&self) -> Result<bool> {
        let sql = "SELECT product_id FROM staged_variants WHERE tenant_id = ? ORDER BY seq LIMIT 1";
        let Some(product_id) = self.find(sql, [self.tenant_id], first)? else {
            self.record(&StagingClosed {})?;
            return Ok(false);
        };
        self.record(&StagedVariantCleared { product_id })?;
        Ok(true)
    }

    /// A code that a live staging removes is free only once its row is folded.
    pub(super) fn fold_holder_of(&self, code: &str) -> Result<()> {
        let sql = "SELECT product_id FROM unfolded_barcodes WHERE tenant_id = ? AND lookup_key = ?";
        if let Some(id) = self.find(sql, params![self.tenant_id, barcode::lookup_key(code)], first)? {
            self.fold_product(id)?;
        }
        Ok(())
    }

    /// Returns whether the product had a live row waiting.
    pub(super) fn fold_product(&self, id: Uuid) -> Result<bool> {
        let sql = "SELECT kind, stock_change, moved_at_cost, reason, note, made_by, at
                   FROM staged_products JOIN stagings USING (tenant_id)
                   WHERE tenant_id = ? AND id = ? AND state = 'live'";
        let found = self.find(sql, [self.tenant_id, id], |row| {
            Ok(StockMovement {
                kind: row.parsed("kind")?,
                cost: row.optional_cost("moved_at_cost")?,
                reason: row.optional_parsed("reason")?,
                change: row.quantity("stock_change")?,
                note: row.message("note")?,
                made_by: row.actor("made_by")?,
                at: row.time("at")?,
            })
        })?;
        let Some(movement) = found else { return Ok(false) };
        if !self.is_home()? {
            return self.record(&StagedCopied { id }).map(|()| true);
        }
        self.record(&StagedFolded { id })?;
        if movement.change.0 != 0 {
            self.record_stock_movement(id, &movement)?;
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
