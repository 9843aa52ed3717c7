//! Adding to the catalogue, as happens when a scan finds nothing.

use sello_core::{limits, money::Quantity, number::Number, text};
use sello_ledger::{Product, Write};
use serde::Deserialize;
use uuid::Uuid;

use crate::{Account, Error, Result};

const CODE_CHARS: usize = 64;

#[derive(Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewProduct {
    pub name: String,
    pub price: Number,
    pub tax_percent: Number,
    /// The next free number, if left out.
    pub sku: Option<String>,
    #[serde(default)]
    pub barcodes: Vec<String>,
    #[serde(default)]
    pub category: String,
    #[serde(default)]
    pub by_weight: bool,
}

impl Account {
    pub fn add_product(&self, new: &NewProduct, by: &str) -> Result<Product> {
        self.write(|tx| {
            let product = Product {
                id: self.new_id()?,
                sku: match &new.sku {
                    Some(sku) => text::required("SKU", sku, CODE_CHARS)?,
                    None => tx.next_sku(self.id)?,
                },
                name: text::required("product's name", &new.name, limits::NAME_CHARS)?,
                category: text::optional("category", &new.category, limits::NAME_CHARS)?,
                price: tx.tenant(self.id)?.currency.amount(new.price)?,
                tax: new.tax_percent.try_into()?,
                by_weight: new.by_weight,
                stock: Quantity(0),
            };
            if let Some(other) = tx.product_by_sku(self.id, &product.sku)? {
                return Err(Error::conflict("sku_taken", format!("{} already has that SKU.", other.name)));
            }
            tx.add_product(self.id, &product, &[], self.now())?;
            new.barcodes.iter().try_for_each(|code| self.attach_barcode(tx, product.id, code))?;
            self.audit(tx, by, "product_added", &product.name).map(|()| product)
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
        let code = text::required("barcode", code, CODE_CHARS)?;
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
