//! The products and categories that an offer or a set of extras is for.

use sello_core::{label, limits, message, text};
use sello_ledger::{Product, Read, SellingRule, Targets, Write};
use sello_runtime::{Error, Result};

use crate::{catalogue::product_change::checked_category, lookup::find_product};

#[derive(Debug, Default)]
pub struct TargetRequest {
    pub skus: Vec<String>,
    pub categories: Vec<String>,
}

#[derive(Debug)]
pub struct NamedTargets {
    pub products: Vec<Product>,
    pub categories: Vec<String>,
}

impl TargetRequest {
    pub(super) fn resolve(&self, db: &Read) -> Result<Targets> {
        if self.skus.len() + self.categories.len() > limits::TARGETS {
            return Err(Error::invalid("too_many_targets", message!("too-many-targets", most = limits::TARGETS)));
        }
        let mut targets = Targets::default();
        for sku in &self.skus {
            let sku = text::required(label!("heading-sku"), sku, limits::CODE_CHARS)?;
            let Some(product) = db.product_by_sku(&sku)? else {
                return Err(Error::invalid(
                    "unknown_product",
                    message!("product-unknown", what = label!("heading-sku"), code = sku),
                ));
            };
            add_once(&mut targets.products, product.id);
        }
        let known = if self.categories.is_empty() { Vec::new() } else { db.categories()? };
        for typed in &self.categories {
            let typed = checked_category(typed)?;
            let names = || known.iter().map(|(name, _)| name);
            let meant = names()
                .find(|name| **name == typed)
                .or_else(|| names().find(|name| text::fold(name) == text::fold(&typed)));
            // One with no product for sale is kept as typed, since its goods may be out of season.
            add_once(&mut targets.categories, meant.cloned().unwrap_or(typed));
        }
        Ok(targets)
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl NamedTargets {
    pub(super) fn of(db: &Read, Targets { products, categories }: Targets) -> Result<Self> {
        Ok(Self { products: products.into_iter().map(|id| find_product(db, id)).collect::<Result<_>>()?, categories })
    }
}

/// Has the rules of one kind follow a category to its new name.
pub(super) fn rename_category<R: SellingRule>(tx: &Write, old: &str, new: &str) -> Result<()> {
    for (rule, mut targets) in tx.rules::<R>()? {
        if targets.categories.iter().any(|name| name == old) {
            targets.categories.retain(|name| name != old);
            add_once(&mut targets.categories, new.into());
            tx.save_rule(&rule, &targets)?;
        }
    }
    Ok(())
}
