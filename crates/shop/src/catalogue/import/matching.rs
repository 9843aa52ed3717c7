//! Finds the product that a row is of: by its fingerprint, else its SKU, else its barcode, else its name.

use std::collections::{HashMap, HashSet};

use sello_catalogue::{ColumnRole, Listing, ProductMark, code_as_number};
use sello_core::{Invalid, message, text};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::catalogue::{
    import::claims::{Key, RowFault},
    padded_skus::PaddedSkus,
};

pub(super) enum Match {
    New,
    Known(Product),
    /// The row is this product's own export.
    Exported(Product),
}

/// Each index is read when the first row needs it.
#[derive(Default)]
pub(super) struct Matcher {
    /// The file's SKUs that start with a zero.
    padded_in_file: HashSet<String>,
    /// `None` for a name that several products have.
    by_name: Option<HashMap<Key, Option<Uuid>>>,
    by_mark: Option<HashMap<ProductMark, Uuid>>,
    padded: Option<PaddedSkus>,
}

type Matched = Result<Result<Match, RowFault>>;

fn known(product: Option<Product>) -> Matched {
    Ok(Ok(product.map_or(Match::New, Match::Known)))
}

impl Matcher {
    pub fn new(padded_in_file: HashSet<String>) -> Self {
        Self { padded_in_file, ..Self::default() }
    }

    pub fn find(&mut self, db: &Read, listing: &Listing) -> Matched {
        let by_sku = listing.sku.as_deref().map(|sku| db.product_by_sku(sku)).transpose()?.flatten();
        if let Some(edits) = &listing.edits {
            let own = by_sku.clone().filter(|product| ProductMark::of(product.id) == edits.product);
            if let Some(product) = own.map_or_else(|| self.by_mark(db, &edits.product), |own| Ok(Some(own)))? {
                return Ok(Ok(Match::Exported(product)));
            }
        }
        match (&listing.sku, &listing.name) {
            _ if by_sku.is_some() => known(by_sku),
            (Some(sku), _) => self.by_number(db, sku, listing),
            (None, Some(name)) if listing.barcodes.is_empty() => self.by_name(db, name),
            (None, _) => by_barcode(db, listing),
        }
    }

    fn by_mark(&mut self, db: &Read, mark: &ProductMark) -> Result<Option<Product>> {
        let ids = read_once(&mut self.by_mark, || ids_by_mark(db))?;
        Ok(ids.get(mark).map(|id| db.product(*id)).transpose()?.flatten())
    }

    fn by_name(&mut self, db: &Read, name: &str) -> Matched {
        match read_once(&mut self.by_name, || ids_by_name(db))?.get(&Key::of_name(name)) {
            Some(Some(id)) => known(db.product(*id)?),
            Some(None) => {
                Ok(Err((ColumnRole::Name, Invalid::new("ambiguous_product", message!("import-name-ambiguous")))))
            }
            None => known(None),
        }
    }

    /// A spreadsheet saves `007` as `7`, and `10001` as `10001.0`. Under another name, such a row may be new goods.
    fn by_number(&mut self, db: &Read, sku: &str, listing: &Listing) -> Matched {
        let Some(number) = code_as_number(sku).filter(|_| !listing.is_sku_exact) else { return known(None) };
        let padded = read_once(&mut self.padded, || PaddedSkus::read_except(db, &self.padded_in_file))?;
        let alike = padded.alike(db, sku, &number)?;
        let is_named_so =
            |product: &Product| listing.name.as_ref().is_none_or(|name| text::fold(name) == text::fold(&product.name));
        let fitting: Vec<&Product> = alike.iter().filter(|product| is_named_so(product)).collect();
        match (&fitting[..], alike.first()) {
            ([only], _) => known(Some((*only).clone())),
            // Zeros that the file has were typed, and so make another SKU.
            (_, Some(other)) if !sku.starts_with('0') => {
                let message = message!("import-sku-doubtful", typed = sku, sku = &other.sku, product = &other.name);
                Ok(Err((ColumnRole::Sku, Invalid::new("ambiguous_product", message))))
            }
            _ => known(None),
        }
    }
}

fn read_once<T>(index: &mut Option<T>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    match index {
        Some(index) => Ok(index),
        None => Ok(index.insert(read()?)),
    }
}

fn ids_by_mark(db: &Read) -> Result<HashMap<ProductMark, Uuid>> {
    Ok(db.product_ids(None, None)?.into_iter().map(|id| (ProductMark::of(id), id)).collect())
}

fn ids_by_name(db: &Read) -> Result<HashMap<Key, Option<Uuid>>> {
    let mut ids = HashMap::new();
    db.walk_products(|product| {
        ids.entry(Key::of_name(&product.name)).and_modify(|id| *id = None).or_insert(Some(product.id));
        Ok::<_, Error>(())
    })?;
    Ok(ids)
}

fn by_barcode(db: &Read, listing: &Listing) -> Matched {
    for (code, units) in &listing.barcodes {
        let Some(product) = db.product_by_barcode(code)?.map_or_else(|| db.product_by_sku(code), |it| Ok(Some(it)))?
        else {
            continue;
        };
        // The row's price and quantity would be the pack's.
        if *units == 1 && db.units_of_barcode(code)? > 1 {
            let message = message!("import-barcode-of-pack", product = product.name);
            return Ok(Err((ColumnRole::Barcode, Invalid::new("barcode_of_pack", message))));
        }
        return known(Some(product));
    }
    known(None)
}
