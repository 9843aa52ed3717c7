//! What a manager typed about one product, checked and saved.

use std::collections::BTreeMap;

use sello_core::{
    Invalid,
    contents::Contents,
    cost::Cost,
    label, limits, message,
    money::{Currency, Percent, Quantity},
    number::Number,
    text,
};
use sello_fiscal::forms::{self, Field, Values};
use sello_ledger::Product;
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::{
    catalogue::family::{self, Options},
    lookup::find_supplier,
};

/// What is left out stays as it is. A new product needs a name, a tax rate, and a price or `open_price`.
#[derive(Default)]
pub struct ProductChange {
    pub name: Option<String>,
    pub price: Option<Number>,
    /// The price is typed at the till.
    pub open_price: Option<bool>,
    pub tax_percent: Option<Number>,
    pub tax_profile: Option<String>,
    /// By the names of the regime's `product_fields`. One that is left out stays, and an empty one is removed.
    pub tax_codes: Option<Values>,
    /// For a new product, the next free number if left out.
    pub sku: Option<String>,
    /// Replaces them all.
    pub barcodes: Option<Vec<String>>,
    /// Unlike `barcodes`, these two leave the others alone.
    pub add_barcodes: Vec<String>,
    pub remove_barcodes: Vec<String>,
    pub category: Option<String>,
    pub by_weight: Option<bool>,
    pub archived: Option<bool>,
    pub tracks_stock: Option<bool>,
    /// Stock at or below this is low.
    pub low_stock: Option<Number>,
    /// An order fills the stock up to this.
    pub full_stock: Option<Number>,
    /// Here and for the supplier, `Some(None)` removes it.
    pub cost: Option<Option<Number>>,
    pub supplier_id: Option<Option<Uuid>>,
    pub supplier_code: Option<String>,
    pub contents: Option<String>,
    /// Makes it a variant of that product, from which a new one takes whatever is left out.
    pub parent_id: Option<Uuid>,
    pub options: Option<Options>,
}

impl ProductChange {
    pub(super) fn check_is_whole(&self) -> Result<()> {
        let has_price = self.price.is_some() || self.open_price == Some(true);
        let is_whole = self.name.is_some() && self.tax_percent.is_some() && has_price;
        if !is_whole && self.parent_id.is_none() {
            return Err(Error::invalid("invalid_product", message!("import-product-incomplete")));
        }
        Ok(())
    }

    /// Saves `old` with this change made. `tax_fields` are the regime's.
    pub(super) fn save(&self, tx: &Tx, old: Product, tax_fields: &[Field]) -> Result<Product> {
        let product = self.apply_to(old, tx.profile()?.currency, tax_fields)?;
        if let Some(other) = tx.product_by_sku(&product.sku)?.filter(|other| other.id != product.id) {
            return Err(Error::conflict("sku_taken", message!("sku-taken", product = other.name)));
        }
        if let Some(supplier_id) = self.supplier_id.flatten() {
            find_supplier(tx, supplier_id)?;
        }
        tx.save_product(&product, tx.now())?;
        self.save_parentage(tx, product.id)?;
        let packs = tx.packs(product.id)?;
        let replaced = if self.barcodes.is_some() { tx.barcodes(product.id)? } else { Vec::new() };
        for code in replaced.iter().chain(self.remove_barcodes.iter().take(limits::BARCODES_PER_PRODUCT)) {
            tx.remove_barcode(product.id, code)?;
        }
        for code in self.barcodes.iter().flatten().chain(&self.add_barcodes) {
            attach_barcode(tx, product.id, code)?;
        }
        for (code, units) in packs {
            tx.set_pack(product.id, &code, units)?;
        }
        Ok(product)
    }

    fn save_parentage(&self, tx: &Tx, product_id: Uuid) -> Result<()> {
        if self.parent_id.is_none() && self.options.is_none() {
            return Ok(());
        }
        let old = tx.variant(product_id)?;
        let Some(parent_id) = self.parent_id.or(old.as_ref().map(|old| old.parent_id)) else {
            return Err(Error::invalid("invalid_variant", message!("options-need-parent")));
        };
        let options = self.options.clone().or(old.map(|old| old.options)).unwrap_or_default();
        family::join(tx, product_id, parent_id, &options)
    }

    fn apply_to(&self, old: Product, currency: Currency, tax_fields: &[Field]) -> Result<Product> {
        let price = self.price.map(|typed| currency.amount(typed)).transpose()?.or(old.price);
        if self.open_price == Some(false) && price.is_none() {
            return Err(Error::invalid("invalid_product", message!("fixed-price-needed")));
        }
        Ok(Product {
            sku: text::required(label!("heading-sku"), self.sku.as_ref().unwrap_or(&old.sku), limits::CODE_CHARS)?,
            name: text::required(
                label!("noun-product-name"),
                self.name.as_ref().unwrap_or(&old.name),
                limits::NAME_CHARS,
            )?,
            category: checked_category(self.category.as_ref().unwrap_or(&old.category))?,
            price: price.filter(|_| self.open_price != Some(true)),
            tax: self.tax_percent.map_or(Ok(old.tax), Percent::try_from)?,
            tax_profile: checked_tax_profile(self.tax_profile.as_ref().unwrap_or(&old.tax_profile))?,
            tax_codes: self.tax_codes_over(old.tax_codes, tax_fields)?,
            by_weight: self.by_weight.unwrap_or(old.by_weight),
            archived: self.archived.unwrap_or(old.archived),
            tracks_stock: self.tracks_stock.unwrap_or(old.tracks_stock),
            low_stock: self.low_stock.map_or(Ok(old.low_stock), Quantity::of_stock)?,
            full_stock: self.full_stock.map_or(Ok(old.full_stock), Quantity::of_stock)?,
            cost: match self.cost {
                Some(typed) => typed.map(|typed| Cost::read(typed, currency)).transpose()?,
                None => old.cost,
            },
            supplier_id: self.supplier_id.unwrap_or(old.supplier_id),
            supplier_code: text::optional(
                label!("noun-code"),
                self.supplier_code.as_ref().unwrap_or(&old.supplier_code),
                limits::CODE_CHARS,
            )?,
            contents: Contents::checked(self.contents.as_ref().unwrap_or(&old.contents))?,
            ..old
        })
    }

    fn tax_codes_over(
        &self,
        mut codes: BTreeMap<String, String>,
        tax_fields: &[Field],
    ) -> Result<BTreeMap<String, String>> {
        if let Some(typed) = &self.tax_codes {
            codes.extend(typed.0.clone());
        }
        if tax_fields.is_empty() && !codes.is_empty() {
            return Err(Error::invalid("invalid_product", message!("tax-codes-unsupported")));
        }
        Ok(forms::read_row(tax_fields, &Values(codes), false)?.0)
    }
}

pub(crate) fn checked_category(typed: &str) -> Result<String, Invalid> {
    text::optional(label!("noun-category"), typed, limits::NAME_CHARS)
}

pub(crate) fn checked_tax_profile(typed: &str) -> Result<String, Invalid> {
    text::optional(label!("noun-tax-profile"), typed, limits::NAME_CHARS)
}

pub(super) fn attach_barcode(tx: &Tx, product_id: Uuid, typed: &str) -> Result<()> {
    let code = text::required(label!("noun-barcode"), typed, limits::CODE_CHARS)?;
    if let Some(other) = tx.product_by_barcode(&code)? {
        return Err(Error::conflict("barcode_taken", message!("barcode-taken", product = other.name, barcode = code)));
    }
    if tx.barcodes(product_id)?.len() >= limits::BARCODES_PER_PRODUCT {
        let message = message!("too-many-barcodes", most = limits::BARCODES_PER_PRODUCT);
        return Err(Error::conflict("too_many_barcodes", message));
    }
    Ok(tx.add_barcode(product_id, &code)?)
}
