//! What each row of a file does to its product.

use std::collections::BTreeMap;

use sello_catalogue::{ColumnRole, FreedBarcodes, Listing, Price, code_as_number};
use sello_core::{
    Invalid, barcode, message,
    money::{Money, Percent, Quantity},
};
use sello_fiscal::forms::Field;
use sello_ledger::{Product, Read, StagedProduct};
use sello_runtime::{Host, Result};

use crate::catalogue::{
    family,
    import::{
        barcodes::{self, Barcodes},
        claims::{Claims, Key, RowFault},
        families::Families,
        matching::{Match, Matcher},
        options::ImportOptions,
    },
    suppliers::SupplierNames,
};

pub(super) const NO_TAX_RATE: &str = "no_tax_rate";

/// One product that is added or changed.
pub(super) struct PlannedProduct {
    pub row: usize,
    pub before: Option<(Product, Barcodes)>,
    pub after: (Product, Barcodes),
}

impl PlannedProduct {
    pub fn into_staged(self) -> StagedProduct {
        let (product, barcodes) = self.after;
        let (stock, old_barcodes) = self.before.map_or((0, Vec::new()), |(old, barcodes)| (old.stock.0, barcodes));
        let stock_change = Quantity(product.stock.0 - stock);
        StagedProduct { stock_change, ..barcodes::staged(product, &old_barcodes, &barcodes) }
    }

    fn changes_nothing(&self) -> bool {
        self.before.as_ref() == Some(&self.after)
    }
}

pub(super) struct Planner<'a> {
    pub host: &'a (dyn Host + 'static),
    pub options: &'a ImportOptions,
    pub default_tax: Option<Percent>,
    pub tax_fields: &'static [Field],
    /// The file has no column of barcodes, as Lightspeed's has none.
    pub skus_may_be_barcodes: bool,
    pub freed_barcodes: FreedBarcodes,
    /// For a product that comes with no code at all.
    pub next_sku: u32,
    pub matcher: Matcher,
    pub suppliers: SupplierNames,
    pub claims: Claims,
    pub families: Families,
    /// The variants of the parents that change, as they would follow them.
    pub followers: Vec<PlannedProduct>,
    /// The exported rows whose name or price was not edited, and is no longer the catalogue's.
    pub outdated_rows: usize,
}

/// Leaves the function with the row's fault, which is no error of the import's.
macro_rules! or_fault {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(fault) => return Ok(Err(fault)),
        }
    };
}

impl Planner<'_> {
    /// `None` if the listing changes nothing in its product.
    pub fn plan(&mut self, db: &Read, listing: Listing) -> Result<Result<Option<PlannedProduct>, RowFault>> {
        let (old, listing) = match or_fault!(self.matcher.find(db, &listing)?) {
            Match::Exported(old) => {
                let edited = self.edits_in(listing, &old);
                (Some(old), edited)
            }
            Match::Known(old) => (Some(old.clone()), Listing { sku: Some(old.sku), edits: None, ..listing }),
            Match::New => (None, or_fault!(self.as_new(db, listing)?)),
        };
        let old_barcodes = old.as_ref().map(|old| db.barcodes_with_units(old.id)).transpose()?.unwrap_or_default();
        let removed = listing.edits.as_ref().map(|edits| edits.removed_barcodes());
        let new_barcodes = barcodes::edited(&old_barcodes, &listing.barcodes, removed);
        let base = old.clone().map_or_else(|| self.host.new_id().map(Product::blank), Ok)?;
        let mut product = or_fault!(self.changed(base, &listing, old.is_none()));
        or_fault!(check_sku(db, &product, old.as_ref())?);
        or_fault!(barcodes::check(db, &product, &old_barcodes, &new_barcodes, &self.freed_barcodes)?);
        or_fault!(Families::check(db, &listing)?);
        or_fault!(self.claims.claim(&keys_of(&listing, old.as_ref()), listing.row));
        if let Some(name) = &listing.supplier {
            let id = self.suppliers.id_of(name, self.host.new_id()?);
            product.supplier_id = or_fault!(id.map_err(|invalid| (ColumnRole::Supplier, invalid)));
        }
        if product.sku.is_empty() {
            product.sku = self.next_sku.to_string();
            self.next_sku += 1;
        }
        self.families.note(&listing, &product, old.as_ref());
        let planned = PlannedProduct {
            row: listing.row,
            before: old.map(|old| (old, old_barcodes)),
            after: (product, new_barcodes),
        };
        if planned.changes_nothing() {
            return Ok(Ok(None));
        }
        self.note_followers(db, &planned)?;
        Ok(Ok(Some(planned)))
    }

    /// Once the whole file is planned: the variants that have no row of their own, and so follow their parent's.
    pub fn take_followers(&mut self) -> Vec<PlannedProduct> {
        self.followers.retain(|follower| !self.claims.has(Key::of_id(follower.after.0.id)));
        std::mem::take(&mut self.followers)
    }

    fn edits_in(&mut self, row: Listing, old: &Product) -> Listing {
        let edited = row.clone().only_edits();
        let has_old_name = edited.name.is_none() && row.name.is_some_and(|name| name != old.name);
        let has_old_price =
            edited.price.is_none() && matches!(row.price, Some(Price::Fixed(price)) if old.price != Some(price));
        self.outdated_rows += usize::from(has_old_name || has_old_price);
        Listing {
            sku: edited.sku.clone().or(row.sku.filter(|sku| has_more_zeros(sku, &old.sku))),
            supplier_code: edited
                .supplier_code
                .clone()
                .or(row.supplier_code.filter(|code| has_more_zeros(code, &old.supplier_code))),
            ..edited
        }
    }

    fn note_followers(&mut self, db: &Read, parent: &PlannedProduct) -> Result<()> {
        let Some((old, _)) = &parent.before else { return Ok(()) };
        for variant in db.variants_of(old.id)? {
            if let Some(after) = family::following(&variant, old, &parent.after.0) {
                let before = Some((variant, Vec::new()));
                self.followers.push(PlannedProduct { row: parent.row, before, after: (after, Vec::new()) });
            }
        }
        Ok(())
    }

    /// With the SKU and the barcodes that a new product gets.
    fn as_new(&self, db: &Read, mut listing: Listing) -> Result<Result<Listing, RowFault>> {
        if listing.name.is_none() {
            let role = if listing.sku.is_some() { ColumnRole::Sku } else { ColumnRole::Barcode };
            return Ok(Err((role, Invalid::new("unknown_product", message!("import-product-unknown")))));
        }
        if let Some(sku) = listing.sku.as_mut().filter(|_| !listing.is_sku_exact)
            && let Some(whole) = sku.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok())
        {
            *sku = whole.into();
        }
        if let Some(sku) = listing.sku.as_ref().filter(|sku| self.skus_may_be_barcodes && barcode::is_surely_gtin(sku))
            && db.product_by_barcode(sku)?.is_none()
        {
            listing.barcodes.insert(0, (sku.clone(), 1));
        }
        Ok(Ok(Listing { edits: None, ..listing }))
    }

    /// But for its supplier.
    fn changed(&self, old: Product, listing: &Listing, is_new: bool) -> Result<Product, RowFault> {
        let no_rate = || (ColumnRole::TaxPercent, Invalid::new(NO_TAX_RATE, message!("import-tax-missing")));
        let tax = listing.tax.or((!is_new).then_some(old.tax)).or(self.default_tax).ok_or_else(no_rate)?;
        let price = match listing.price {
            Some(price) => self.with_tax(price, tax).map_err(|invalid| (ColumnRole::Price, invalid))?,
            None if is_new => {
                return Err((ColumnRole::Price, Invalid::new("no_price", message!("import-price-missing"))));
            }
            None => old.price,
        };
        let first_barcode = listing.barcodes.first().filter(|_| is_new).map(|(code, _)| code.clone());
        let tracks_stock = !listing.is_parent && listing.tracks_stock.unwrap_or(old.tracks_stock);
        let takes_stock =
            !listing.is_parent && listing.tracks_stock != Some(false) && (is_new || !self.options.keep_stock);
        Ok(Product {
            sku: listing.sku.clone().or(first_barcode).unwrap_or(old.sku),
            name: listing.name.clone().unwrap_or(old.name),
            category: listing.category.clone().unwrap_or(old.category),
            price,
            cost: listing.cost.unwrap_or(old.cost),
            supplier_code: listing.supplier_code.clone().unwrap_or(old.supplier_code),
            tax,
            tax_profile: listing.tax_profile.clone().unwrap_or(old.tax_profile),
            tax_codes: self.tax_codes(listing, old.tax_codes)?,
            by_weight: listing.by_weight.unwrap_or(old.by_weight),
            contents: listing.contents.clone().unwrap_or(old.contents),
            archived: listing.archived.unwrap_or(old.archived),
            tracks_stock,
            low_stock: listing.low_stock.unwrap_or(old.low_stock),
            full_stock: listing.full_stock.unwrap_or(old.full_stock),
            stock: listing.stock.filter(|_| takes_stock).unwrap_or(old.stock),
            ..old
        })
    }

    fn with_tax(&self, price: Price, tax: Percent) -> Result<Option<Money>, Invalid> {
        match price {
            Price::Fixed(price) if !self.options.prices_exclude_tax => Ok(Some(price)),
            Price::Fixed(net) | Price::BeforeTax(net) => net.plus(tax.of(net)).map(Some),
            Price::Open => Ok(None),
        }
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
            let code = if typed.is_empty() { String::new() } else { field.read(typed).map_err(|why| (*role, why))? };
            if code.is_empty() {
                codes.remove(field.name);
            } else {
                codes.insert(field.name.into(), code);
            }
        }
        Ok(codes)
    }
}

/// A fingerprint is blind to leading zeros, since spreadsheets drop them. More of them were typed.
fn has_more_zeros(typed: &str, old: &str) -> bool {
    code_as_number(old).is_some() && typed.strip_suffix(old).is_some_and(|added| added.parse() == Ok(0_u8))
}

/// A new SKU must be free.
fn check_sku(db: &Read, product: &Product, old: Option<&Product>) -> Result<Result<(), RowFault>> {
    let is_new = old.is_none_or(|old| old.sku != product.sku);
    let Some(other) = is_new.then(|| db.product_by_sku(&product.sku)).transpose()?.flatten() else { return Ok(Ok(())) };
    Ok(Err((ColumnRole::Sku, Invalid::new("sku_taken", message!("sku-taken", product = other.name)))))
}

/// What no other row may have, each with the column that says it.
fn keys_of(listing: &Listing, old: Option<&Product>) -> Vec<(Key, ColumnRole)> {
    let (own, role) = match (&listing.sku, listing.barcodes.first()) {
        (Some(sku), _) => (Some(Key::of_sku(sku)), ColumnRole::Sku),
        (None, Some((code, _))) => (Some(Key::of_sku(code)), ColumnRole::Barcode),
        (None, None) => (listing.name.as_deref().filter(|_| old.is_none()).map(Key::of_name), ColumnRole::Name),
    };
    let of_product = own.into_iter().chain(old.map(|old| Key::of_id(old.id))).map(|key| (key, role));
    let of_barcodes = listing.barcodes.iter().map(|(code, units)| (Key::of_barcode(code), barcodes::role_of(*units)));
    of_product.chain(of_barcodes).collect()
}
