//! Matches a file's products with the catalogue's: by SKU, else by barcode, else by name.

use std::collections::{BTreeMap, HashMap};

use sello_catalogue::{Listing, Price, Problem, Role};
use sello_core::{Invalid, barcode::lookup_key, limits, money::Percent, text};
use sello_fiscal::forms::Field;
use sello_ledger::{Product, Read};

use super::ImportOptions;
use crate::{Account, Result};

/// One product that is added or changed.
pub(super) struct Step {
    pub row: usize,
    pub before: Option<(Product, Vec<String>)>,
    pub after: Product,
    pub new_barcodes: Vec<String>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Sku(String),
    Barcode(String),
    Name(String),
    /// A product's place in the catalogue.
    Known(usize),
}

pub(super) struct Planner<'a> {
    account: &'a Account,
    options: &'a ImportOptions,
    default_tax: Option<Percent>,
    tax_fields: &'static [Field],
    catalogue: Vec<(Product, Vec<String>)>,
    /// `None` for a name that several products have.
    known: HashMap<Key, Option<usize>>,
    /// The row that each key was first seen in.
    seen: HashMap<Key, usize>,
    next_sku: u32,
}

impl<'a> Planner<'a> {
    pub fn new(
        account: &'a Account,
        db: &Read,
        options: &'a ImportOptions,
        default_tax: Option<Percent>,
    ) -> Result<Self> {
        let (catalogue, mut known) = (db.catalogue(account.id)?, HashMap::new());
        for (at, (product, barcodes)) in catalogue.iter().enumerate() {
            let codes = barcodes.iter().map(|code| Key::Barcode(lookup_key(code)));
            for key in codes.chain([Key::Sku(product.sku.clone()), Key::Name(text::fold(&product.name))]) {
                known.entry(key).and_modify(|place| *place = None).or_insert(Some(at));
            }
        }
        Ok(Self {
            account,
            options,
            default_tax,
            tax_fields: account.regime.rules().product_fields,
            catalogue,
            known,
            seen: HashMap::new(),
            next_sku: db.next_sku(account.id)?,
        })
    }

    pub fn plan<'h>(
        mut self,
        listings: &[Listing],
        heading: &dyn Fn(Role) -> Option<&'h str>,
        problems: &mut Vec<Problem>,
    ) -> Result<Vec<Step>> {
        let numbered =
            listings.iter().filter_map(|listing| listing.sku.as_ref().filter(|sku| sku.len() < 8)?.parse::<u32>().ok());
        self.next_sku = numbered.map(|sku| sku + 1).fold(self.next_sku, u32::max);
        if listings.is_empty() && problems.is_empty() {
            problems.push(Problem::new(None, None, Invalid::new("no_products", "The file holds no products.")));
        }
        let (mut steps, mut untaxed) = (Vec::new(), Vec::new());
        for listing in listings {
            match self.step(listing, Product::blank(self.account.new_id()?)) {
                Ok(step) => steps.extend(step),
                Err((_, invalid)) if invalid.code == "no_tax_rate" => untaxed.push((listing.row, invalid)),
                Err((role, invalid)) => problems.push(Problem::new(Some(listing.row), heading(role), invalid)),
            }
        }
        // One answer serves them all.
        problems.extend(untaxed.into_iter().next().map(|(row, invalid)| Problem::new(Some(row), None, invalid)));
        Ok(steps)
    }

    fn claim(&mut self, key: Key, row: usize, role: Role) -> Result<(), (Role, Invalid)> {
        match *self.seen.entry(key).or_insert(row) {
            first if first == row => Ok(()),
            first => Err((role, Invalid::new("duplicate", format!("Row {first} has the same one.")))),
        }
    }

    /// The listing's place in the catalogue, if it has one.
    fn find(&mut self, listing: &Listing) -> Result<Option<usize>, (Role, Invalid)> {
        let by_code =
            |code: &String| self.known.get(&Key::Barcode(lookup_key(code))).or(self.known.get(&Key::Sku(code.clone())));
        let (found, role) = match &listing.sku {
            Some(sku) => (self.known.get(&Key::Sku(sku.clone())), Role::Sku),
            None if !listing.barcodes.is_empty() => (listing.barcodes.iter().find_map(by_code), Role::Barcode),
            None => (self.known.get(&Key::Name(text::fold(&listing.name))), Role::Name),
        };
        let several = || {
            (
                role,
                Invalid::new("ambiguous_product", "Several products have this name. Give the row a SKU or a barcode."),
            )
        };
        let found = found.map(|place| place.ok_or_else(several)).transpose()?;
        let own_key = listing
            .sku
            .as_ref()
            .or(listing.barcodes.first())
            .cloned()
            .map_or(Key::Name(text::fold(&listing.name)), Key::Sku);
        self.claim(found.map_or(own_key, Key::Known), listing.row, role).map(|()| found)
    }

    /// Those that the listing has, over those that the product had.
    fn tax_codes(
        &self,
        listing: &Listing,
        mut codes: BTreeMap<String, String>,
    ) -> Result<BTreeMap<String, String>, (Role, Invalid)> {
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

    fn step(&mut self, listing: &Listing, blank: Product) -> Result<Option<Step>, (Role, Invalid)> {
        let found = self.find(listing)?;
        let before = found.map(|at| self.catalogue[at].clone());
        let mut new_barcodes: Vec<String> = Vec::new();
        for code in &listing.barcodes {
            self.claim(Key::Barcode(lookup_key(code)), listing.row, Role::Barcode)?;
            match self.known.get(&Key::Barcode(lookup_key(code))).copied().flatten() {
                None if new_barcodes.iter().all(|other| lookup_key(other) != lookup_key(code)) => {
                    new_barcodes.push(code.clone())
                }
                Some(owner) if Some(owner) != found => {
                    let message = format!("{} already has the barcode {code}.", self.catalogue[owner].0.name);
                    return Err((Role::Barcode, Invalid::new("barcode_taken", message)));
                }
                _ => {}
            }
        }
        if new_barcodes.len() + before.as_ref().map_or(0, |(_, codes)| codes.len()) > limits::BARCODES_PER_PRODUCT {
            let message = format!("A product has at most {} barcodes.", limits::BARCODES_PER_PRODUCT);
            return Err((Role::Barcode, Invalid::new("too_many_barcodes", message)));
        }

        let old = before.as_ref().map(|(product, _)| product);
        let no_rate = || {
            Invalid::new(
                "no_tax_rate",
                "This row has no tax rate. Give one for rows like it (on the command line, with --tax-percent).",
            )
        };
        let tax =
            listing.tax.or(old.map(|old| old.tax)).or(self.default_tax).ok_or_else(|| (Role::TaxPercent, no_rate()))?;
        let price = match (listing.price, old) {
            (Some(Price::Fixed(net)), _) if self.options.prices_exclude_tax => Some(net + tax.of(net)),
            (Some(Price::Fixed(price)), _) => Some(price),
            (Some(Price::Open), _) => None,
            (None, Some(old)) => old.price,
            (None, None) => {
                return Err((
                    Role::Price,
                    Invalid::new("no_price", "This is a new product, and no column holds its price."),
                ));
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
        Ok((old != Some(&after) || !new_barcodes.is_empty()).then_some(Step {
            row: listing.row,
            before,
            after,
            new_barcodes,
        }))
    }
}
