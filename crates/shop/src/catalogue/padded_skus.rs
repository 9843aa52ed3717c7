//! Finds the SKUs of a file, from which a spreadsheet may have taken the leading zeros.

use std::collections::{HashMap, HashSet};

use sello_catalogue::code_as_number;
use sello_ledger::{Product, Read};
use sello_runtime::Result;

/// The catalogue's SKUs that start with a zero, by their number.
pub(crate) struct PaddedSkus(HashMap<String, Vec<String>>);

impl PaddedSkus {
    pub fn read(db: &Read) -> Result<Self> {
        Self::read_except(db, &HashSet::new())
    }

    pub fn read_except(db: &Read, left_out: &HashSet<String>) -> Result<Self> {
        let mut padded: HashMap<String, Vec<String>> = HashMap::new();
        for sku in db.zero_padded_skus()?.into_iter().filter(|sku| !left_out.contains(sku)) {
            padded.entry(sku.trim_start_matches('0').into()).or_default().push(sku);
        }
        Ok(Self(padded))
    }

    /// `None` too if the number could be that of several.
    pub fn find(&self, db: &Read, sku: &str) -> Result<Option<Product>> {
        let exact = db.product_by_sku(sku)?;
        let Some(number) = code_as_number(sku).filter(|_| exact.is_none()) else { return Ok(exact) };
        let mut alike = self.alike(db, sku, &number)?;
        Ok(alike.pop().filter(|_| alike.is_empty()))
    }

    /// The products that spell the number of `sku` in another way.
    pub fn alike(&self, db: &Read, sku: &str, number: &str) -> Result<Vec<Product>> {
        let padded = self.0.get(number).into_iter().flatten().map(String::as_str);
        let mut products = Vec::new();
        for other in padded.chain((number != sku).then_some(number)) {
            products.extend(db.product_by_sku(other)?);
        }
        Ok(products)
    }
}
