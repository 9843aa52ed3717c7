//! Matches a file's products with the catalogue's: by SKU, else by barcode, else by name.

use std::collections::{BTreeMap, HashMap};

use derive_new::new;
use sello_catalogue::{ColumnRole, Listing, Price};
use sello_core::{
    Invalid,
    barcode::lookup_key,
    limits, message,
    money::{Percent, Quantity},
    text,
};
use sello_fiscal::forms::Field;
use sello_ledger::{Product, Read, StagedProduct};
use sello_runtime::{Error, Host, Result};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::catalogue::{family, import::options::ImportOptions};

pub(super) const NO_TAX_RATE: &str = "no_tax_rate";

/// What is wrong with a row, and in which column.
type RowFault = (ColumnRole, Invalid);

/// One product that is added or changed.
pub(super) struct PlannedProduct {
    pub row: usize,
    pub before: Option<(Product, Vec<String>)>,
    pub after: Product,
    pub new_barcodes: Vec<String>,
}

impl PlannedProduct {
    pub fn into_staged(self) -> StagedProduct {
        let stock_change = Quantity(self.after.stock.0 - self.before.map_or(0, |(old, _)| old.stock.0));
        StagedProduct { product: self.after, new_barcodes: self.new_barcodes, stock_change }
    }
}

/// What the catalogue holds of a listing.
struct Known {
    /// The product with its barcodes, if the listing is of one that exists.
    product: Option<(Product, Vec<String>)>,
    /// For each of the listing's barcodes, the product that has it.
    owners: Vec<Option<Product>>,
}

/// Stands for a SKU, barcode, name or id. A file may have millions, which would not fit in memory as text.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint([u8; 12]);

impl Fingerprint {
    fn new(kind: &str, text: &str) -> Self {
        let hash = Sha256::digest(format!("{kind} {text}"));
        Self(std::array::from_fn(|at| hash[at]))
    }

    fn of_id(id: Uuid) -> Self {
        Self::new("id", &id.to_string())
    }

    fn of_name(name: &str) -> Self {
        Self::new("name", &text::fold(name))
    }
}

#[derive(new)]
pub(super) struct Planner<'a> {
    host: &'a (dyn Host + 'static),
    options: &'a ImportOptions,
    default_tax: Option<Percent>,
    tax_fields: &'static [Field],
    /// Read when the first row needs it. `None` for a name that several products have.
    #[new(default)]
    ids_by_name: Option<HashMap<Fingerprint, Option<Uuid>>>,
    /// The row that each key was first seen in.
    #[new(default)]
    seen: HashMap<Fingerprint, u32>,
    /// The variants of the parents that change, as they would follow them.
    #[new(default)]
    followers: Vec<PlannedProduct>,
    /// For a product that comes with no code at all.
    next_sku: u32,
}

impl Planner<'_> {
    /// `None` if the listing changes nothing.
    pub fn plan(&mut self, db: &Read, listing: &Listing) -> Result<Result<Option<PlannedProduct>, RowFault>> {
        let blank = Product::blank(self.host.new_id()?);
        let planned = self.look_up(db, listing)?.and_then(|known| self.step(listing, known, blank));
        if let Ok(Some(PlannedProduct { row, before: Some((old, _)), after: new, .. })) = &planned {
            for variant in db.variants_of(old.id)? {
                let Some(after) = family::following(&variant, old, new) else { continue };
                let before = Some((variant, Vec::new()));
                self.followers.push(PlannedProduct { row: *row, before, after, new_barcodes: Vec::new() });
            }
        }
        Ok(planned)
    }

    /// Once the whole file is planned: the variants that have no row of their own, and so follow their parent's.
    pub fn followers(self) -> impl Iterator<Item = PlannedProduct> {
        self.followers.into_iter().filter(move |it| !self.seen.contains_key(&Fingerprint::of_id(it.after.id)))
    }

    fn look_up(&mut self, db: &Read, listing: &Listing) -> Result<Result<Known, RowFault>> {
        let owners = listing.barcodes.iter().map(|code| db.product_by_barcode(code));
        let owners = owners.collect::<Result<Vec<_>, _>>()?;
        let mut product = None;
        if let Some(sku) = &listing.sku {
            product = db.product_by_sku(sku)?;
        } else if listing.barcodes.is_empty() {
            match self.ids_by_name(db)?.get(&Fingerprint::of_name(&listing.name)) {
                Some(Some(id)) => product = db.product(*id)?,
                Some(None) => {
                    let message = message!("import-name-ambiguous");
                    return Ok(Err((ColumnRole::Name, Invalid::new("ambiguous_product", message))));
                }
                None => {}
            }
        } else {
            for (code, owner) in listing.barcodes.iter().zip(&owners) {
                product = if owner.is_some() { owner.clone() } else { db.product_by_sku(code)? };
                if product.is_some() {
                    break;
                }
            }
        }
        let barcodes = product.as_ref().map(|product| db.barcodes(product.id)).transpose()?;
        Ok(Ok(Known { product: product.zip(barcodes), owners }))
    }

    fn ids_by_name(&mut self, db: &Read) -> Result<&HashMap<Fingerprint, Option<Uuid>>> {
        let mut ids = HashMap::new();
        if self.ids_by_name.is_none() {
            db.walk_products(|product| {
                ids.entry(Fingerprint::of_name(&product.name)).and_modify(|id| *id = None).or_insert(Some(product.id));
                Ok::<_, Error>(())
            })?;
        }
        Ok(self.ids_by_name.get_or_insert(ids))
    }

    fn claim(&mut self, key: Fingerprint, row: usize, role: ColumnRole) -> Result<(), RowFault> {
        match *self.seen.entry(key).or_insert(row as u32) {
            first if first == row as u32 => Ok(()),
            first => Err((role, Invalid::new("duplicate", message!("import-duplicate", row = first.to_string())))),
        }
    }

    /// No two rows may be of one product.
    fn claim_product(&mut self, listing: &Listing, found: Option<Uuid>) -> Result<(), RowFault> {
        let (key, role) = match (&listing.sku, listing.barcodes.first()) {
            (Some(sku), _) => (Fingerprint::new("sku", sku), ColumnRole::Sku),
            (None, Some(code)) => (Fingerprint::new("sku", code), ColumnRole::Barcode),
            (None, None) => (Fingerprint::of_name(&listing.name), ColumnRole::Name),
        };
        self.claim(found.map_or(key, Fingerprint::of_id), listing.row, role)
    }

    /// Those that the listing has, over those that the product had.
    fn tax_codes(
        &self,
        listing: &Listing,
        mut codes: BTreeMap<String, String>,
    ) -> Result<BTreeMap<String, String>, RowFault> {
        for (role, typed) in &listing.tax_codes {
            let Some(field) = self.tax_fields.iter().find(|field| role.tax_code() == Some(field.name)) else {
                continue;
            };
            match field.read(typed).map_err(|invalid| (*role, invalid))? {
                code if code.is_empty() => codes.remove(field.name),
                code => codes.insert(field.name.into(), code),
            };
        }
        Ok(codes)
    }

    fn step(&mut self, listing: &Listing, known: Known, blank: Product) -> Result<Option<PlannedProduct>, RowFault> {
        let Known { product: before, owners } = known;
        let found = before.as_ref().map(|(product, _)| product.id);
        self.claim_product(listing, found)?;
        let mut new_barcodes: Vec<String> = Vec::new();
        for (code, owner) in listing.barcodes.iter().zip(owners) {
            self.claim(Fingerprint::new("barcode", &lookup_key(code)), listing.row, ColumnRole::Barcode)?;
            match owner {
                None if new_barcodes.iter().all(|other| lookup_key(other) != lookup_key(code)) => {
                    new_barcodes.push(code.clone())
                }
                Some(owner) if Some(owner.id) != found => {
                    let message = message!("barcode-taken", product = owner.name, barcode = code);
                    return Err((ColumnRole::Barcode, Invalid::new("barcode_taken", message)));
                }
                _ => {}
            }
        }
        if new_barcodes.len() + before.as_ref().map_or(0, |(_, codes)| codes.len()) > limits::BARCODES_PER_PRODUCT {
            let message = message!("too-many-barcodes", most = limits::BARCODES_PER_PRODUCT);
            return Err((ColumnRole::Barcode, Invalid::new("too_many_barcodes", message)));
        }

        let old = before.as_ref().map(|(product, _)| product);
        let no_rate = || Invalid::new(NO_TAX_RATE, message!("import-tax-missing"));
        let tax = listing
            .tax
            .or(old.map(|old| old.tax))
            .or(self.default_tax)
            .ok_or_else(|| (ColumnRole::TaxPercent, no_rate()))?;
        let price = match (listing.price, old) {
            (Some(Price::Fixed(net)), _) if self.options.prices_exclude_tax => {
                Some(net.plus(tax.of(net)).map_err(|invalid| (ColumnRole::Price, invalid))?)
            }
            (Some(Price::Fixed(price)), _) => Some(price),
            (Some(Price::Open), _) => None,
            (None, Some(old)) => old.price,
            (None, None) => {
                return Err((ColumnRole::Price, Invalid::new("no_price", message!("import-price-missing"))));
            }
        };
        let base = old.cloned().unwrap_or_else(|| {
            let sku = listing.sku.as_ref().or(listing.barcodes.first()).cloned();
            self.next_sku += u32::from(sku.is_none());
            Product { sku: sku.unwrap_or_else(|| (self.next_sku - 1).to_string()), ..blank }
        });
        let after = Product {
            name: listing.name.clone(),
            category: listing.category.clone().unwrap_or(base.category),
            price,
            tax,
            tax_profile: listing.tax_profile.clone().unwrap_or(base.tax_profile),
            tax_codes: self.tax_codes(listing, base.tax_codes)?,
            by_weight: listing.by_weight.unwrap_or(base.by_weight),
            archived: listing.archived.unwrap_or(base.archived),
            tracks_stock: listing.tracks_stock.unwrap_or(base.tracks_stock),
            low_stock: listing.low_stock.unwrap_or(base.low_stock),
            stock: listing.stock.filter(|_| old.is_none() || !self.options.keep_stock).unwrap_or(base.stock),
            ..base
        };
        Ok((old != Some(&after) || !new_barcodes.is_empty()).then_some(PlannedProduct {
            row: listing.row,
            before,
            after,
            new_barcodes,
        }))
    }
}
