//! Who the shop buys from, and what their codes stand for.

use rusqlite::params;
use sello_core::number::Number;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{error::Result, handles::Read, sql::Columns};

/// It is stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supplier {
    pub id: Uuid,
    pub name: String,
    pub tax_id: String,
    pub phone: String,
    pub email: String,
    pub note: String,
    pub archived: bool,
}

/// What one of a supplier's codes was last taken for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SupplierItem {
    pub code: String,
    pub unit: String,
    pub product_id: Uuid,
    /// How many of the product each of the supplier's units holds.
    pub units: Number,
}

impl Read<'_> {
    /// Oldest first.
    pub fn suppliers(&self) -> Result<Vec<Supplier>> {
        let sql = "SELECT content FROM suppliers WHERE tenant_id = ? ORDER BY rowid";
        self.all(sql, [self.tenant_id], |row| row.json("content"))
    }

    pub fn supplier(&self, id: Uuid) -> Result<Option<Supplier>> {
        let sql = "SELECT content FROM suppliers WHERE tenant_id = ? AND id = ?";
        self.find(sql, [self.tenant_id, id], |row| row.json("content"))
    }

    pub fn supplier_item(&self, supplier_id: Uuid, code: &str, unit: &str) -> Result<Option<SupplierItem>> {
        let sql = "SELECT * FROM supplier_items WHERE tenant_id = ? AND supplier_id = ? AND code = ? AND unit = ?";
        self.find(sql, params![self.tenant_id, supplier_id, code, unit], |row| {
            let product_id = row.get("product_id")?;
            Ok(SupplierItem { code: code.into(), unit: unit.into(), product_id, units: row.parsed("units")? })
        })
    }

    /// The products that are bought from it under a code, each after its code.
    pub fn supplier_codes(&self, supplier_id: Uuid) -> Result<Vec<(String, Uuid)>> {
        let sql = format!(
            "SELECT supplier_code, id FROM {} WHERE tenant_id = ? AND supplier_id = ? AND supplier_code <> ''",
            self.whole_catalogue()?
        );
        self.all(&sql, [self.tenant_id, supplier_id], |row| row.tuple())
    }
}
