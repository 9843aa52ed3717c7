//! The catalogue and its stock.

use std::collections::BTreeMap;

use sello_core::{
    limits,
    money::{Percent, Quantity},
    number::Number,
    text,
};
use sello_fiscal::forms::{self, Values};
use sello_ledger::{MovementKind, Product, StagedProduct, StockMovement, Write};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::staging::{STAGED_AT_ONCE, Staged};
use crate::{Account, Error, Result};

/// What is left out stays as it is. A new product needs a name, a tax rate, and a price or `open_price`.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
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
    #[serde(default)]
    pub add_barcodes: Vec<String>,
    #[serde(default)]
    pub remove_barcodes: Vec<String>,
    pub category: Option<String>,
    pub by_weight: Option<bool>,
    pub archived: Option<bool>,
    pub tracks_stock: Option<bool>,
    /// Stock at or below this is low.
    pub low_stock: Option<Number>,
}

/// Changes every product in a category, or with a tax rate, or both.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BulkChange {
    pub in_category: Option<String>,
    pub with_tax_percent: Option<Number>,
    pub category: Option<String>,
    pub tax_percent: Option<Number>,
    pub tax_profile: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StockChange {
    pub kind: MovementKind,
    /// What came in, what was counted, or by how much the stock is put up or (if negative) down.
    pub quantity: Number,
    #[serde(default)]
    pub note: String,
}

impl Account {
    pub fn add_product(&self, new: &ProductChange, by: &str) -> Result<Product> {
        if new.name.is_none() || new.tax_percent.is_none() || (new.price.is_none() && new.open_price != Some(true)) {
            return Err(Error::invalid("invalid_product", "A new product needs a name, a price and a tax rate."));
        }
        // Finding it reads every SKU, which a sale must not wait for.
        let mut free_sku = if new.sku.is_none() { self.read_long(|db| Ok(db.next_sku(self.id)?))? } else { 0 };
        self.write(|tx| {
            while tx.product_by_sku(self.id, &free_sku.to_string())?.is_some() {
                free_sku += 1;
            }
            let blank = Product { sku: free_sku.to_string(), ..Product::blank(self.new_id()?) };
            let product = self.store_product(tx, blank, new)?;
            self.audit(tx, by, "product_added", &product.name).map(|()| product)
        })
    }

    pub fn change_product(&self, id: Uuid, change: &ProductChange, by: &str) -> Result<Product> {
        self.write(|tx| self.store_product_change(tx, id, change, by))
    }

    pub(crate) fn store_product_change(
        &self,
        tx: &Write,
        id: Uuid,
        change: &ProductChange,
        by: &str,
    ) -> Result<Product> {
        let old = tx.product(self.id, id)?.ok_or(Error::NotFound("product"))?;
        let new = self.store_product(tx, old.clone(), change)?;
        let currency = tx.tenant(self.id)?.currency;
        let [before, after] =
            [old.price, new.price].map(|price| price.map_or("-".into(), |price| currency.show(price)));
        let prices = if before == after { String::new() } else { format!(", {before} → {after}") };
        self.audit(tx, by, "product_changed", &format!("{}{prices}", new.name)).map(|()| new)
    }

    fn store_product(&self, tx: &Write, old: Product, change: &ProductChange) -> Result<Product> {
        let price = change
            .price
            .map(|typed| tx.tenant(self.id)?.currency.amount(typed).map_err(Error::from))
            .transpose()?
            .or(old.price);
        if change.open_price == Some(false) && price.is_none() {
            return Err(Error::invalid("invalid_product", "A product with a fixed price needs that price."));
        }
        let product = Product {
            sku: text::required("SKU", change.sku.as_ref().unwrap_or(&old.sku), limits::CODE_CHARS)?,
            name: text::required("product's name", change.name.as_ref().unwrap_or(&old.name), limits::NAME_CHARS)?,
            category: text::optional(
                "category",
                change.category.as_ref().unwrap_or(&old.category),
                limits::NAME_CHARS,
            )?,
            price: price.filter(|_| change.open_price != Some(true)),
            tax: change.tax_percent.map_or(Ok(old.tax), Percent::try_from)?,
            tax_profile: text::optional(
                "tax profile",
                change.tax_profile.as_ref().unwrap_or(&old.tax_profile),
                limits::NAME_CHARS,
            )?,
            tax_codes: self.changed_tax_codes(&old.tax_codes, change.tax_codes.as_ref())?,
            by_weight: change.by_weight.unwrap_or(old.by_weight),
            archived: change.archived.unwrap_or(old.archived),
            tracks_stock: change.tracks_stock.unwrap_or(old.tracks_stock),
            low_stock: change.low_stock.map_or(Ok(old.low_stock), Quantity::of_stock)?,
            ..old
        };
        if let Some(other) = tx.product_by_sku(self.id, &product.sku)?.filter(|other| other.id != product.id) {
            return Err(Error::conflict("sku_taken", format!("{} already has that SKU.", other.name)));
        }
        tx.save_product(self.id, &product)?;
        let replaced = if change.barcodes.is_some() { tx.barcodes(product.id)? } else { Vec::new() };
        for code in replaced.iter().chain(change.remove_barcodes.iter().take(limits::BARCODES_PER_PRODUCT)) {
            tx.remove_barcode(product.id, code)?;
        }
        for code in change.barcodes.iter().flatten().chain(&change.add_barcodes) {
            self.attach_barcode(tx, product.id, code)?;
        }
        Ok(product)
    }

    fn changed_tax_codes(
        &self,
        old: &BTreeMap<String, String>,
        typed: Option<&Values>,
    ) -> Result<BTreeMap<String, String>> {
        let mut codes = Values(old.clone());
        codes.0.extend(typed.into_iter().flat_map(|typed| typed.0.clone()));
        match self.regime.rules().product_fields {
            [] if !codes.0.is_empty() => {
                Err(Error::invalid("invalid_product", "This shop's tax regime has no tax codes for products."))
            }
            fields => Ok(forms::read_row(fields, &codes, false)?.0),
        }
    }

    /// Returns how many products it touched.
    pub fn change_products(&self, change: &BulkChange, by: &str) -> Result<usize> {
        if change.in_category.is_none() && change.with_tax_percent.is_none() {
            return Err(Error::invalid(
                "invalid_change",
                "Say which products: those in a category, or those with a tax rate.",
            ));
        }
        let rate = |typed: Option<Number>| typed.map(Percent::try_from).transpose();
        let (old_rate, new_rate) = (rate(change.with_tax_percent)?, rate(change.tax_percent)?);
        let category =
            change.category.as_ref().map(|it| text::optional("category", it, limits::NAME_CHARS)).transpose()?;
        let profile =
            change.tax_profile.as_ref().map(|it| text::optional("tax profile", it, limits::NAME_CHARS)).transpose()?;
        let changed = |old: Product| StagedProduct {
            product: Product {
                category: category.clone().unwrap_or(old.category),
                tax: new_rate.unwrap_or(old.tax),
                tax_profile: profile.clone().unwrap_or(old.tax_profile),
                ..old
            },
            new_barcodes: Vec::new(),
            stock_change: Quantity(0),
        };
        self.change_catalogue(by, |stage| {
            let ids = self.read(|db| Ok(db.product_ids(self.id, change.in_category.as_deref(), old_rate)?))?;
            for some in ids.chunks(STAGED_AT_ONCE) {
                let products =
                    self.read(|db| some.iter().map(|id| Ok(db.product(self.id, *id)?)).collect::<Result<Vec<_>>>())?;
                stage.add(&products.into_iter().flatten().map(changed).collect::<Vec<_>>())?;
            }
            let values = [category.clone(), new_rate.map(|rate| format!("{rate} %")), profile.clone()];
            let detail = format!("{} → {}", ids.len(), values.into_iter().flatten().collect::<Vec<_>>().join(", "));
            Ok(Staged { result: ids.len(), record_as: Some(("products_changed", detail)) })
        })
    }

    pub fn change_stock(
        &self,
        id: Uuid,
        StockChange { kind, quantity, note }: StockChange,
        by: &str,
    ) -> Result<Product> {
        let (quantity, note) = (Quantity::of_stock(quantity)?, text::optional("note", &note, limits::NOTE_CHARS)?);
        self.write(|tx| {
            let product = tx.product(self.id, id)?.ok_or(Error::NotFound("product"))?;
            let change = match (kind, quantity.0) {
                (MovementKind::Count, 0..) => Quantity(quantity.0 - product.stock.0),
                (MovementKind::Receipt, 1..) | (MovementKind::Adjustment, ..=-1 | 1..) => quantity,
                _ => {
                    return Err(Error::invalid(
                        "invalid_quantity",
                        "Goods received are above zero, a count is not below it, and an adjustment is not zero.",
                    ));
                }
            };
            tx.add_stock_movement(id, &StockMovement { kind, change, note, made_by: by.into(), at: self.now() })?;
            Ok(Product { stock: Quantity(product.stock.0 + change.0), ..product })
        })
    }

    pub fn add_barcode(&self, product_id: Uuid, code: &str, by: &str) -> Result<Product> {
        self.write(|tx| {
            let product = tx.product(self.id, product_id)?.ok_or(Error::NotFound("product"))?;
            self.attach_barcode(tx, product.id, code)?;
            self.audit(tx, by, "barcode_added", &format!("{}, {}", product.name, code.trim())).map(|()| product)
        })
    }

    fn attach_barcode(&self, tx: &Write, product_id: Uuid, code: &str) -> Result<()> {
        let code = text::required("barcode", code, limits::CODE_CHARS)?;
        if let Some(other) = tx.product_by_barcode(self.id, &code)? {
            return Err(Error::conflict("barcode_taken", format!("{} already has the barcode {code}.", other.name)));
        }
        if tx.barcodes(product_id)?.len() >= limits::BARCODES_PER_PRODUCT {
            return Err(Error::conflict(
                "too_many_barcodes",
                format!("A product has at most {} barcodes.", limits::BARCODES_PER_PRODUCT),
            ));
        }
        Ok(tx.add_barcode(self.id, product_id, &code)?)
    }
}
