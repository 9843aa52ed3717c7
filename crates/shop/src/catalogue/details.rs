//! A product with all that a screen shows of it.

use sello_core::{
    extras::ExtraSet,
    message,
    money::{Currency, Quantity},
};
use sello_ledger::{Product, Read, Variant};
use sello_runtime::{Error, Result};
use uuid::Uuid;

#[derive(Debug)]
pub struct ProductDetails {
    pub product: Product,
    pub barcodes: Vec<String>,
    /// Those of the barcodes that sell more than one unit, each with how many.
    pub packs: Vec<(String, u32)>,
    pub currency: Currency,
    pub variant: Option<Variant>,
    pub family: Option<Family>,
    pub picture_version: Option<String>,
    pub extra_sets: Vec<Uuid>,
    /// By the head office.
    pub is_managed: bool,
}

/// A product's variants that are for sale.
#[derive(Debug)]
pub struct Family {
    pub count: usize,
    /// `None` if none of them tracks its stock.
    pub stock: Option<Quantity>,
}

impl Family {
    pub(crate) fn of(db: &Read, parent_id: Uuid) -> Result<Option<Self>> {
        let mut variants = db.variants_of(parent_id)?;
        variants.retain(|variant| !variant.archived);
        let tracked = variants.iter().filter(|variant| variant.tracks_stock).map(|variant| variant.stock.0);
        let stock = tracked.reduce(i64::saturating_add).map(Quantity);
        Ok((!variants.is_empty()).then_some(Self { count: variants.len(), stock }))
    }
}

/// A parent is only the tile of its variants.
pub(crate) fn check_is_goods(db: &Read, product: &Product) -> Result<()> {
    match Family::of(db, product.id)? {
        Some(_) => Err(Error::invalid("variant_needed", message!("variant-needed", product = &product.name))),
        None => Ok(()),
    }
}

impl ProductDetails {
    pub(crate) fn of(db: &Read, product: Product) -> Result<Self> {
        Ok(Self {
            barcodes: db.barcodes(product.id)?,
            packs: db.packs(product.id)?,
            currency: db.profile()?.currency,
            variant: db.variant(product.id)?,
            family: Family::of(db, product.id)?,
            picture_version: db.picture_version(product.id)?,
            extra_sets: db.rules_for::<ExtraSet>(&product)?.iter().map(|set| set.id).collect(),
            is_managed: db.is_managed(product.id)?,
            product,
        })
    }

    pub(crate) fn of_each(db: &Read, products: Vec<Product>) -> Result<Vec<Self>> {
        products.into_iter().map(|product| Self::of(db, product)).collect()
    }
}
