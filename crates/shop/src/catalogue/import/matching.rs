//! Finds the product that a row is of: by its fingerprint, else its SKU, else its barcode, else its name.

use std::collections::{HashMap, HashSet};

use sello_catalogue::{ColumnRole, Listing, ProductMark, code_as_number};
use sello_core::{Invalid, message, text};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::catalogue::import::claims::{Key, RowFault};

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
    /// The catalogue's SKUs that start with a zero, by their number.
    padded: Option<HashMap<String, Vec<String>>>,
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
        let mut ids = HashMap::new();
        if self.by_mark.is_none() {
            ids.extend(db.product_ids(None, None)?.into_iter().map(|id| (ProductMark::of(id), id)));
        }
        Ok(self.by_mark.get_or_insert(ids).get(mark).map(|id| db.product(*id)).transpose()?.flatten())
    }

    fn by_name(&mut self, db: &Read, name: &str) -> Matched {
        let mut ids = HashMap::new();
        if self.by_name.is_none() {
            db.walk_products(|product| {
                ids.entry(Key::of_name(&product.name)).and_modify(|id| *id = None).or_insert(Some(product.id));
                Ok::<_, Error>(())
            })?;
        }
        match self.by_name.get_or_insert(ids).get(&Key::of_name(name)) {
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
        let mut alike = Vec::new();
        for other in self.alike_skus(db, sku, number)? {
            alike.extend(db.product_by_sku(&other)?);
        }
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

    /// The other ways in which the catalogue may spell the number.
    fn alike_skus(&mut self, db: &Read, sku: &str, number: String) -> Result<Vec<String>> {
        let mut padded: HashMap<String, Vec<String>> = HashMap::new();
        if self.padded.is_none() {
            for sku in db.zero_padded_skus()?.into_iter().filter(|sku| !self.padded_in_file.contains(sku)) {
                padded.entry(sku.trim_start_matches('0').into()).or_default().push(sku);
            }
        }
        let mut skus = self.padded.get_or_insert(padded).get(&number).cloned().unwrap_or_default();
        skus.extend((number != sku).then_some(number));
        Ok(skus)
    }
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
