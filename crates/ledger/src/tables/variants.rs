//! The sizes and colours of one product.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    sql::{Columns, first},
    tables::products::{Product, product},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub parent_id: Uuid,
    /// Such as `Size` and `M`.
    pub options: BTreeMap<String, String>,
}

impl Read<'_> {
    /// `None` unless the product is one.
    pub fn variant(&self, product_id: Uuid) -> Result<Option<Variant>> {
        self.find(
            "SELECT * FROM variants WHERE tenant_id = ? AND product_id = ?",
            [self.tenant_id, product_id],
            |row| Ok(Variant { parent_id: row.get("parent_id")?, options: row.json("options")? }),
        )
    }

    /// In the order in which they were made, archived ones too.
    pub fn variants_of(&self, parent_id: Uuid) -> Result<Vec<Product>> {
        let sql = "SELECT product_id FROM variants WHERE tenant_id = ? AND parent_id = ? ORDER BY rowid";
        let mut variants = Vec::new();
        for id in self.all(sql, [self.tenant_id, parent_id], first::<Uuid>)? {
            variants.push(self.one("SELECT * FROM catalogue WHERE id = ?", [id], product)?);
        }
        Ok(variants)
    }

    pub(crate) fn has_variants(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM variants WHERE tenant_id = ?)", [self.tenant_id], first)
    }
}
