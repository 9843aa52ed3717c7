//! Which product, and how much of it, someone in the stock room means.

use sello_core::{message, money::Quantity, number::Number};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    catalogue::{
        details::check_is_goods,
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
    pub(crate) fn scan(&self, db: &Read) -> Result<Scan> {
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
    pub(crate) fn quantity_of(&self, Scan { product, code }: &Scan) -> Result<Quantity> {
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

pub(crate) fn check_whole(product: &Product, quantity: Quantity) -> Result<()> {
    if product.by_weight || quantity.is_whole() {
        return Ok(());
    }
    Err(Error::invalid("invalid_quantity", message!("sold-in-whole-units", product = &product.name)))
}
