//! Which product, and how much of it, someone in the stock room means.

use sello_catalogue::code_as_number;
use sello_core::{message, money::Quantity, number::Number};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    catalogue::{
        details::Family,
        scanning::{Code, Scan},
    },
    lookup::find_product,
};

/// One of the three names the product.
#[derive(Debug, Default)]
pub struct NamedGoods {
    pub product_id: Option<Uuid>,
    pub sku: Option<String>,
    /// Whatever was scanned or typed: a barcode, a pack's, a scale's label or a SKU.
    pub barcode: Option<String>,
    /// Of packs, if the code is a pack's. One if left out, but a weight has to be given.
    pub quantity: Option<Number>,
}

impl NamedGoods {
    pub(super) fn scan(&self, db: &Read) -> Result<Scan> {
        let scan = match (self.product_id, &self.sku, &self.barcode) {
            (Some(id), None, None) => Scan { product: find_product(db, id)?, code: Code::Sku },
            (None, Some(sku), None) => Scan::of_sku(db, sku)?,
            (None, None, Some(code)) => Scan::of_code(db, code)?,
            _ => return Err(Error::invalid("invalid_item", message!("goods-unnamed"))),
        };
        check_is_goods(db, &scan.product)?;
        Ok(scan)
    }

    /// In the product's own units. It may be zero or less.
    pub(super) fn quantity_of(&self, Scan { product, code }: &Scan) -> Result<Quantity> {
        let quantity = match (self.quantity, code) {
            (None, Code::Label(weight, _)) => *weight,
            (None, _) if product.by_weight => {
                return Err(Error::invalid("weight_needed", message!("goods-weight-needed", product = &product.name)));
            }
            (typed, Code::Pack(units)) => Quantity::of_stock(times(typed.unwrap_or(Number::ONE), (*units).into())?)?,
            (typed, _) => Quantity::of_stock(typed.unwrap_or(Number::ONE))?,
        };
        check_whole(product, quantity)?;
        Ok(quantity)
    }
}

/// To the nearest thousandth.
pub(super) fn times(quantity: Number, units: Number) -> Result<Number> {
    let product = quantity.times(units).map(|product| product.rounded_to(3));
    product.ok_or_else(|| Error::invalid("invalid_quantity", message!("stock-invalid")))
}

/// A parent is only the tile of its variants.
pub(super) fn check_is_goods(db: &Read, product: &Product) -> Result<()> {
    match Family::of(db, product.id)? {
        Some(_) => Err(Error::invalid("variant_needed", message!("variant-needed", product = &product.name))),
        None => Ok(()),
    }
}

pub(super) fn check_whole(product: &Product, quantity: Quantity) -> Result<()> {
    if product.by_weight || quantity.is_whole() {
        return Ok(());
    }
    Err(Error::invalid("invalid_quantity", message!("sold-in-whole-units", product = &product.name)))
}

/// Finds the SKUs of a file, from which a spreadsheet may have taken the leading zeros.
pub(super) struct FileSkus(Vec<(String, String)>);

impl FileSkus {
    pub fn read(db: &Read) -> Result<Self> {
        let mut padded: Vec<_> =
            db.zero_padded_skus()?.into_iter().map(|sku| (sku.trim_start_matches('0').into(), sku)).collect();
        padded.sort();
        Ok(Self(padded))
    }

    /// `None` too if the number could be that of several.
    pub fn find(&self, db: &Read, sku: &str) -> Result<Option<Product>> {
        let exact = db.product_by_sku(sku)?;
        let Some(number) = code_as_number(sku).filter(|_| exact.is_none()) else { return Ok(exact) };
        let padded = self.0[self.0.partition_point(|(other, _)| *other < number)..].iter();
        let mut alike = Vec::from_iter(db.product_by_sku(&number)?);
        for (_, sku) in padded.take_while(|(other, _)| *other == number) {
            alike.extend(db.product_by_sku(sku)?);
        }
        Ok(alike.pop().filter(|_| alike.is_empty()))
    }
}
