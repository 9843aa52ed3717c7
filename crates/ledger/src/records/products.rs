//! Edits to one product and its barcodes.

use std::collections::BTreeMap;

use rusqlite::{ToSql, params};
use sello_core::{
    barcode,
    money::{Money, Percent, Quantity},
    text,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    fields::Encoded,
    handles::{Owned, Write},
    record::Record,
    tables::products::Product,
};

/// What `products` and `staged_products` have in common.
pub(super) const COLUMNS: &str = "id, tenant_id, sku, name, search, category, price, tax, tax_profile, tax_codes, \
                                  by_weight, archived, tracks_stock, low_stock";
/// Ends an `INSERT INTO products`. It changes no row if the id is another tenant's.
pub(super) const OR_UPDATE: &str = "ON CONFLICT (id) DO UPDATE SET
    sku = excluded.sku, name = excluded.name, search = excluded.search, category = excluded.category,
    price = excluded.price, tax = excluded.tax, tax_profile = excluded.tax_profile, tax_codes = excluded.tax_codes,
    by_weight = excluded.by_weight, archived = excluded.archived, tracks_stock = excluded.tracks_stock,
    low_stock = excluded.low_stock
    WHERE tenant_id = excluded.tenant_id";

#[derive(Serialize, Deserialize)]
pub(super) struct ProductSaved {
    pub id: Uuid,
    sku: String,
    name: String,
    category: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    price: Option<Money>,
    tax: Percent,
    tax_profile: String,
    tax_codes: Encoded<BTreeMap<String, String>>,
    by_weight: bool,
    archived: bool,
    tracks_stock: bool,
    low_stock: Quantity,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BarcodeAdded {
    product_id: Uuid,
    code: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BarcodeRemoved {
    product_id: Uuid,
    code: String,
}

impl ProductSaved {
    pub(super) fn new(product: &Product) -> Result<Self> {
        Ok(Self {
            id: product.id,
            sku: product.sku.clone(),
            name: product.name.clone(),
            category: product.category.clone(),
            price: product.price,
            tax: product.tax,
            tax_profile: product.tax_profile.clone(),
            tax_codes: Encoded::new(&product.tax_codes)?,
            by_weight: product.by_weight,
            archived: product.archived,
            tracks_stock: product.tracks_stock,
            low_stock: product.low_stock,
        })
    }

    /// Runs `sql` with the product's [`COLUMNS`] bound, and then `more`.
    pub(super) fn store(&self, tx: &Write, sql: &str, more: &[&dyn ToSql]) -> Result<()> {
        let values = params![
            self.id,
            tx.tenant_id,
            self.sku,
            self.name,
            text::fold(&format!("{} {}", self.name, self.sku)),
            self.category,
            self.price.map(|price| price.0),
            self.tax.millionths(),
            self.tax_profile,
            self.tax_codes,
            self.by_weight,
            self.archived,
            self.tracks_stock,
            self.low_stock.0,
        ];
        tx.run_on_own_row(sql, &*[values, more].concat())
    }
}

impl Record for ProductSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql =
            format!("INSERT INTO products ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) {OR_UPDATE}");
        self.store(tx, &sql, &[])?;
        tx.outdate_staging()
    }
}

impl Record for BarcodeAdded {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO barcodes (tenant_id, lookup_key, code, product_id) VALUES (?, ?, ?, ?)";
        tx.run(sql, params![tx.tenant_id, barcode::lookup_key(&self.code), self.code, self.product_id])?;
        tx.outdate_staging()
    }
}

impl Record for BarcodeRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM barcodes WHERE tenant_id = ? AND lookup_key = ? AND product_id = ?";
        tx.run(sql, params![tx.tenant_id, barcode::lookup_key(&self.code), self.product_id])?;
        tx.outdate_staging()
    }
}

impl Write<'_> {
    /// Adds or changes the product, but for its stock.
    pub fn save_product(&self, product: &Product) -> Result<()> {
        self.begin_edit(product.id)?;
        self.record(&ProductSaved::new(product)?)
    }

    pub fn add_barcode(&self, product_id: Uuid, code: &str) -> Result<()> {
        self.begin_edit(product_id)?;
        self.require(Owned::Product, product_id)?;
        self.record(&BarcodeAdded { product_id, code: code.into() })
    }

    pub fn remove_barcode(&self, product_id: Uuid, code: &str) -> Result<()> {
        self.begin_edit(product_id)?;
        self.record(&BarcodeRemoved { product_id, code: code.into() })
    }
}
