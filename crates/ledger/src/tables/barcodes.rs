//! The codes that products are scanned by.

use rusqlite::params;
use sello_core::barcode;
use uuid::Uuid;

use crate::{error::Result, handles::Read, sql::first};

impl Read<'_> {
    /// In the order in which they were added, each with how many units it stands for.
    pub fn barcodes_with_units(&self, product_id: Uuid) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT code, units FROM catalogue_barcodes WHERE +tenant_id = ? AND product_id = ? ORDER BY is_staged, seq";
        self.all(sql, [self.tenant_id, product_id], |row| row.tuple())
    }

    pub fn barcodes(&self, product_id: Uuid) -> Result<Vec<String>> {
        Ok(self.barcodes_with_units(product_id)?.into_iter().map(|(code, _)| code).collect())
    }

    /// Those that stand for more than one unit.
    pub fn packs(&self, product_id: Uuid) -> Result<Vec<(String, u32)>> {
        Ok(self.barcodes_with_units(product_id)?.into_iter().filter(|(_, units)| *units > 1).collect())
    }

    /// Those that stand for one unit, so without the packs.
    pub fn unit_barcodes(&self, product_id: Uuid) -> Result<Vec<String>> {
        let all = self.barcodes_with_units(product_id)?.into_iter();
        Ok(all.filter(|(_, units)| *units == 1).map(|(code, _)| code).collect())
    }

    pub fn units_of_barcode(&self, code: &str) -> Result<u32> {
        let sql = "SELECT units FROM catalogue_barcodes WHERE tenant_id = ? AND lookup_key = ?";
        Ok(self.find(sql, params![self.tenant_id, barcode::lookup_key(code)], first)?.unwrap_or(1))
    }
}
