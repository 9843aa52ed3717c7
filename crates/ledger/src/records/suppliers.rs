//! Suppliers, and what their codes stand for.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::Encoded,
    handles::Write,
    record::Record,
    scope::Scope,
    tables::suppliers::{Supplier, SupplierItem},
};

#[derive(Serialize, Deserialize)]
pub(super) struct SupplierSaved {
    id: Uuid,
    content: Encoded<Supplier>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SupplierItemsLearnt {
    supplier_id: Uuid,
    items: Vec<SupplierItem>,
}

impl Record for SupplierSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO suppliers (id, tenant_id, content) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET content = ?3 WHERE tenant_id = ?2";
        tx.run_on_own_row(sql, params![self.id, tx.tenant_id, self.content])?;
        tx.outdate_staging()
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, "")
    }
}

impl Record for SupplierItemsLearnt {
    fn change(&self, tx: &Write) -> Result<()> {
        for SupplierItem { code, unit, product_id, units } in &self.items {
            let sql = "REPLACE INTO supplier_items (tenant_id, supplier_id, code, unit, product_id, units)
                       VALUES (?, ?, ?, ?, ?, ?)";
            tx.run(sql, params![tx.tenant_id, self.supplier_id, code, unit, product_id, units.to_string()])?;
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Write<'_> {
    pub fn save_supplier(&self, supplier: &Supplier) -> Result<()> {
        self.announce_catalogue();
        self.record(&SupplierSaved { id: supplier.id, content: Encoded::new(supplier)? })
    }

    pub fn learn_supplier_items(&self, supplier_id: Uuid, items: Vec<SupplierItem>) -> Result<()> {
        self.record(&SupplierItemsLearnt { supplier_id, items })
    }
}
