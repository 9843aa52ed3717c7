//! Finding products, and changing one.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message, money::Percent, number::Number, text};
use sello_fiscal::Regime;
use sello_ledger::{Listed, Page, Product, ProductFilter, ProductIndex, Read};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    catalogue::{
        details::ProductDetails,
        family,
        product_change::{ProductChange, attach_barcode},
    },
    lookup::find_product,
    lookup::find_till,
    operator::{Manager, Operator, Viewer},
    sharing::contacts::Contacts,
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Products {
    regime: &'static dyn Regime,
    store: Store,
    contacts: Arc<Contacts>,
    #[new(default)]
    index: ProductIndex,
}

impl Products {
    /// By category and name. Words that are a whole barcode find its product alone.
    pub fn search(&self, filter: ProductFilter, page: Page, _: &Operator) -> Result<Listed<ProductDetails>> {
        let words = text::optional(label!("noun-search"), &filter.words, limits::NAME_CHARS)?;
        let filter = ProductFilter { words, ..filter };
        self.store.read_long(|db| {
            let Listed { rows, total } = match db.product_by_barcode(&filter.words)? {
                Some(scanned) if scanned.archived == filter.archived && page.offset == 0 => {
                    Listed { rows: vec![scanned], total: 1 }
                }
                _ => self.index.search(db, &filter, page)?,
            };
            Ok(Listed { rows: ProductDetails::of_each(db, rows)?, total })
        })
    }

    pub fn one(&self, id: Uuid, _: &Operator) -> Result<ProductDetails> {
        self.store.read(|db| ProductDetails::of(db, find_product(db, id)?))
    }

    /// In the order in which they were made.
    pub fn variants(
        &self,
        parent_id: Uuid,
        archived: bool,
        page: Page,
        _: &Operator,
    ) -> Result<Listed<ProductDetails>> {
        self.store.read_long(|db| {
            let mut variants = db.variants_of(parent_id)?;
            variants.retain(|variant| variant.archived == archived);
            let total = variants.len() as u32;
            let on_page = variants.into_iter().skip(page.offset as usize).take(page.limit as usize);
            Ok(Listed { rows: ProductDetails::of_each(db, on_page.collect())?, total })
        })
    }

    /// Each with how many products for sale it has, as are the tax profiles.
    pub fn tax_rates(&self, _: &Viewer) -> Result<Vec<(Percent, u32)>> {
        self.store.read_long(|db| Ok(db.tax_rates()?))
    }

    pub fn tax_profiles(&self, _: &Viewer) -> Result<Vec<(String, u32)>> {
        self.store.read_long(|db| Ok(db.tax_profiles()?))
    }

    pub fn add(&self, new: &ProductChange, by: &Manager) -> Result<ProductDetails> {
        new.check_is_whole()?;
        // Finding it reads every SKU, which a sale must not wait for.
        let mut free_sku = if new.sku.is_none() { self.store.read_long(|db| Ok(db.next_sku()?))? } else { 0 };
        self.store.write(|tx| {
            let prefix = self.sku_prefix(tx)?;
            while tx.product_by_sku(&format!("{prefix}{free_sku}"))?.is_some() {
                free_sku += 1;
            }
            let id = tx.new_id()?;
            let blank = match new.parent_id {
                Some(parent_id) => family::new_variant(
                    id,
                    &find_product(tx, parent_id)?,
                    new.options.iter().flatten().map(|(_, value)| value),
                ),
                None => Product::blank(id),
            };
            let blank = Product { sku: format!("{prefix}{free_sku}"), ..blank };
            let product = tx.adding_alone(|| new.save(tx, blank, self.regime.rules().product_fields))?;
            tx.audit(by.actor(), AuditEvent::ProductAdded { name: product.name.clone() })?;
            ProductDetails::of(tx, product)
        })
    }

    /// A standing till adds a product itself only while it is cut off, under a series number that no other has.
    fn sku_prefix(&self, db: &Read) -> Result<String> {
        if db.is_home()? || self.contacts.is_home_in_reach(db)? {
            db.require_home()?;
            return Ok(String::new());
        }
        Ok(format!("T{}-", find_till(db, None)?.series_number))
    }

    pub fn change(&self, id: Uuid, change: &ProductChange, by: &Manager) -> Result<ProductDetails> {
        self.store.write(|tx| ProductDetails::of(tx, self.change_in(tx, id, change, by)?))
    }

    pub(crate) fn change_in(&self, tx: &Tx, id: Uuid, change: &ProductChange, by: &Manager) -> Result<Product> {
        let old = find_product(tx, id)?;
        let currency = tx.profile()?.currency;
        let price_before = old.price.map(|price| currency.number(price));
        let new = change.save(tx, old.clone(), self.regime.rules().product_fields)?;
        family::follow(tx, &old, &new)?;
        let price_after = new.price.map(|price| currency.number(price));
        tx.audit(by.actor(), AuditEvent::ProductChanged { name: new.name.clone(), price_before, price_after })?;
        Ok(new)
    }

    /// With `units`, the code is a pack's, and may be one that the product has already.
    pub fn add_barcode(&self, id: Uuid, code: &str, units: Option<Number>, by: &Manager) -> Result<ProductDetails> {
        self.store.write(|tx| {
            let product = find_product(tx, id)?;
            let is_its_own = tx.product_by_barcode(code)?.is_some_and(|holder| holder.id == id);
            if units.is_none() || !is_its_own {
                attach_barcode(tx, id, code)?;
            }
            if let Some(units) = units {
                tx.set_pack(id, code, checked_units(units, &product)?)?;
            }
            tx.audit(
                by.actor(),
                AuditEvent::BarcodeAdded { product: product.name.clone(), barcode: code.trim().into() },
            )?;
            ProductDetails::of(tx, product)
        })
    }
}

fn checked_units(typed: Number, product: &Product) -> Result<u32> {
    let most = if product.by_weight { 1 } else { limits::UNITS_PER_PACK };
    let units = typed.scaled(0).and_then(|units| u32::try_from(units).ok()).filter(|units| (1..=most).contains(units));
    units.ok_or_else(|| Error::invalid("invalid_quantity", message!("pack-invalid", most = limits::UNITS_PER_PACK)))
}
