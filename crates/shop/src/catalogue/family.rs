//! What holds between a product and its variants.

use std::collections::BTreeMap;

use sello_core::{label, limits, message, text};
use sello_ledger::{Product, Read, Time, Variant, Write};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::lookup::find_product;

pub(super) type Options = BTreeMap<String, String>;

pub(super) fn checked_option(typed: &str) -> Result<String> {
    Ok(text::required(label!("noun-option"), typed, limits::SHORT_NAME_CHARS)?)
}

/// Two variants with the same key are the same size and colour, however each was typed.
pub(super) fn key_of(options: &Options) -> Options {
    options.iter().map(|(name, value)| (text::fold(name), text::fold(value))).collect()
}

/// A variant that is like its parent in all but its name. It has no SKU yet.
pub(super) fn new_variant<'a>(id: Uuid, parent: &Product, values: impl Iterator<Item = &'a String>) -> Product {
    let values = values.map(|value| value.trim()).collect::<Vec<_>>().join(" / ");
    let room = limits::NAME_CHARS.saturating_sub(values.chars().count() + 1);
    let name = format!("{} {values}", parent.name.chars().take(room).collect::<String>());
    let blank = Product::blank(id);
    Product {
        id,
        name,
        sku: blank.sku,
        stock: blank.stock,
        supplier_code: blank.supplier_code,
        tracks_stock: blank.tracks_stock,
        ..parent.clone()
    }
}

pub(super) fn check_may_have_variants(db: &Read, parent_id: Uuid, count: usize) -> Result<()> {
    if db.variant(parent_id)?.is_some() {
        return Err(Error::invalid("invalid_variant", message!("variant-of-variant")));
    }
    if count > limits::VARIANTS_PER_PRODUCT {
        return Err(Error::invalid(
            "too_many_variants",
            message!("too-many-variants", most = limits::VARIANTS_PER_PRODUCT),
        ));
    }
    Ok(())
}

/// Makes the product a variant, or changes which it is.
pub(super) fn join(tx: &Tx, product_id: Uuid, parent_id: Uuid, typed: &Options) -> Result<()> {
    if !(1..=limits::OPTIONS_PER_PRODUCT).contains(&typed.len()) {
        return Err(Error::invalid("invalid_variant", message!("options-invalid", most = limits::OPTIONS_PER_PRODUCT)));
    }
    if product_id == parent_id || !tx.variants_of(product_id)?.is_empty() {
        return Err(Error::invalid("invalid_variant", message!("variant-of-variant")));
    }
    let checked = typed.iter().map(|(name, value)| Ok((checked_option(name)?, checked_option(value)?)));
    let options = checked.collect::<Result<Options>>()?;
    let mut siblings = tx.variants_of(find_product(tx, parent_id)?.id)?;
    siblings.retain(|sibling| sibling.id != product_id);
    check_may_have_variants(tx, parent_id, siblings.len() + 1)?;
    for sibling in siblings {
        if tx.variant(sibling.id)?.is_some_and(|other| key_of(&other.options) == key_of(&options)) {
            return Err(Error::conflict("variant_exists", message!("variant-exists", product = sibling.name)));
        }
    }
    adopt(tx, product_id, Variant { parent_id, options }, tx.now())
}

/// A parent is never sold itself, so it stops counting stock.
pub(crate) fn adopt(tx: &Write, product_id: Uuid, variant: Variant, at: Time) -> Result<()> {
    let parent = find_product(tx, variant.parent_id)?;
    if parent.tracks_stock {
        tx.save_product(&Product { tracks_stock: false, ..parent }, at)?;
    }
    Ok(tx.set_variant(product_id, &variant)?)
}

/// Each variant follows its parent's change, except in what it was given as its own.
pub(super) fn follow(tx: &Tx, old: &Product, new: &Product) -> Result<()> {
    for variant in tx.variants_of(old.id)? {
        if let Some(followed) = following(&variant, old, new) {
            tx.save_product(&followed, tx.now())?;
        }
    }
    Ok(())
}

/// `None` if the variant stays as it is.
pub(super) fn following(variant: &Product, old: &Product, new: &Product) -> Option<Product> {
    fn inherited<T: Clone + PartialEq>(own: &T, old: &T, new: &T) -> T {
        if own == old { new.clone() } else { own.clone() }
    }
    let name = variant.name.strip_prefix(&old.name).map(|values| format!("{}{values}", new.name));
    let followed = Product {
        name: name.filter(|name| name.chars().count() <= limits::NAME_CHARS).unwrap_or(variant.name.clone()),
        category: inherited(&variant.category, &old.category, &new.category),
        price: inherited(&variant.price, &old.price, &new.price),
        tax: inherited(&variant.tax, &old.tax, &new.tax),
        tax_profile: inherited(&variant.tax_profile, &old.tax_profile, &new.tax_profile),
        tax_codes: inherited(&variant.tax_codes, &old.tax_codes, &new.tax_codes),
        cost: inherited(&variant.cost, &old.cost, &new.cost),
        supplier_id: inherited(&variant.supplier_id, &old.supplier_id, &new.supplier_id),
        by_weight: inherited(&variant.by_weight, &old.by_weight, &new.by_weight),
        archived: inherited(&variant.archived, &old.archived, &new.archived),
        ..variant.clone()
    };
    (followed != *variant).then_some(followed)
}
