//! No two rows of a file may have one product, SKU or barcode.

use std::collections::HashMap;

use sello_catalogue::ColumnRole;
use sello_core::{Invalid, barcode::lookup_key, message, text};
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// What is wrong with a row, and in which column.
pub(super) type RowFault = (ColumnRole, Invalid);

/// Stands for a SKU, barcode, name or id. A file may have millions, which would not fit in memory as text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key([u8; 8]);

/// The row that has each key.
pub(super) struct Claims(HashMap<Key, u32>);

impl Key {
    fn new(kind: &str, text: &str) -> Self {
        let hash = Sha256::digest(format!("{kind} {text}"));
        Self(std::array::from_fn(|at| hash[at]))
    }

    pub fn of_id(id: Uuid) -> Self {
        Self::new("id", &id.to_string())
    }

    pub fn of_sku(sku: &str) -> Self {
        Self::new("sku", sku)
    }

    pub fn of_barcode(code: &str) -> Self {
        Self::new("barcode", &lookup_key(code))
    }

    pub fn of_name(name: &str) -> Self {
        Self::new("name", &text::fold(name))
    }
}

impl Claims {
    /// With room for a product, a SKU and a barcode in each row, since growing would hold two tables at once.
    pub fn for_rows(count: usize) -> Self {
        Self(HashMap::with_capacity(3 * count))
    }

    pub fn has(&self, key: Key) -> bool {
        self.0.contains_key(&key)
    }

    /// All of the keys or none, so that a row which is skipped stands in no other's way.
    pub fn claim(&mut self, keys: &[(Key, ColumnRole)], row: usize) -> Result<(), RowFault> {
        if let Some((first, role)) = keys.iter().find_map(|(key, role)| Some((self.0.get(key)?, *role))) {
            return Err((role, Invalid::new("duplicate", message!("import-duplicate", row = first.to_string()))));
        }
        self.0.extend(keys.iter().map(|(key, _)| (*key, row as u32)));
        Ok(())
    }
}
