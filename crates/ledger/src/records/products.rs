//! Edits to one product: its fields, barcodes, parent and picture.

use std::collections::BTreeMap;

use rusqlite::{ToSql, params};
use sello_core::{
    barcode,
    cost::Cost,
    money::{Money, Percent, Quantity},
    text,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    Read,
    error::Result,
    fields::{Encoded, Hex},
    handles::{Owned, Write},
    new_row::ToColumn,
    record::Record,
    records::product_clashes::{share_barcode, share_sku},
    scope::Author,
    scope::Scope,
    sql::{Ms, Time},
    tables::{products::Product, variants::Variant},
};

/// What `products` and `staged_products` have in common.
pub(super) const COLUMNS: &str = "id, tenant_id, sku, name, search, category, price, tax, tax_profile, tax_codes, \
                                  by_weight, archived, tracks_stock, low_stock, cost, supplier_id, supplier_code, \
                                  full_stock, contents, priced_at";
/// One for each of the [`COLUMNS`].
pub(super) const MARKS: &str = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?";
/// Ends an `INSERT INTO products`. It changes no row if the id is another tenant's.
pub(super) const OR_UPDATE: &str = "ON CONFLICT (id) DO UPDATE SET
    sku = excluded.sku, name = excluded.name, search = excluded.search, category = excluded.category,
    price = excluded.price, tax = excluded.tax, tax_profile = excluded.tax_profile, tax_codes = excluded.tax_codes,
    by_weight = excluded.by_weight, archived = excluded.archived, tracks_stock = excluded.tracks_stock,
    low_stock = excluded.low_stock, cost = excluded.cost, supplier_id = excluded.supplier_id,
    supplier_code = excluded.supplier_code, full_stock = excluded.full_stock, contents = excluded.contents,
    priced_at = iif(price IS excluded.price, priced_at, excluded.priced_at)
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
    #[serde(skip_serializing_if = "Option::is_none")]
    full_stock: Option<Quantity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    supplier_id: Option<Uuid>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    supplier_code: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    contents: String,
    at: Option<Ms>,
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

#[derive(Serialize, Deserialize)]
pub(super) struct PackSet {
    product_id: Uuid,
    code: String,
    units: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct VariantSet {
    product_id: Uuid,
    parent_id: Uuid,
    options: Encoded<BTreeMap<String, String>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PictureSet {
    product_id: Uuid,
    /// `None` removes it.
    jpeg: Option<Hex>,
}

impl ProductSaved {
    pub(super) fn new(product: &Product, at: Time) -> Result<Self> {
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
            full_stock: Some(product.full_stock).filter(|level| level.0 != 0),
            cost: product.cost,
            supplier_id: product.supplier_id,
            supplier_code: product.supplier_code.clone(),
            contents: product.contents.clone(),
            at: Some(Ms(at)),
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
            self.cost.map(|cost| cost.0),
            self.supplier_id,
            self.supplier_code,
            self.full_stock.map_or(0, |level| level.0),
            self.contents,
            self.at,
        ];
        tx.run_on_own_row(sql, &*[values, more].concat())
    }
}

impl Record for ProductSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = format!("INSERT INTO products ({COLUMNS}) VALUES ({MARKS}) {OR_UPDATE}");
        self.store(tx, &sql, &[])?;
        tx.outdate_staging()
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, &self.name)
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        Ok(!db.owns(Owned::Product, self.id)?)
    }

    fn make_way(&mut self, tx: &Write, author: Author) -> Result<()> {
        self.sku = share_sku(tx, self.id, &self.sku, author)?;
        Ok(())
    }

    /// Its cost, supplier and stock levels stay the shop's own.
    fn alters_managed(&self, db: &Read) -> Result<bool> {
        if !db.is_managed(self.id)? {
            return Ok(false);
        }
        let Some(old) = db.product(self.id)? else { return Ok(false) };
        let is_same_kind =
            (old.by_weight, old.archived, old.tracks_stock) == (self.by_weight, self.archived, self.tracks_stock);
        let has_same_words = [&old.sku, &old.name, &old.category, &old.contents]
            == [&self.sku, &self.name, &self.category, &self.contents];
        let has_same_tax = (old.tax, &old.tax_profile) == (self.tax, &self.tax_profile)
            && Encoded::new(&old.tax_codes)?.value() == self.tax_codes.value();
        Ok(!(is_same_kind && has_same_words && has_same_tax && old.price == self.price))
    }
}

impl Record for BarcodeAdded {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO barcodes (tenant_id, lookup_key, code, product_id) VALUES (?, ?, ?, ?)";
        tx.run(sql, params![tx.tenant_id, barcode::lookup_key(&self.code), self.code, self.product_id])?;
        tx.outdate_staging()
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        db.owns(Owned::Product, self.product_id)
    }

    fn make_way(&mut self, tx: &Write, author: Author) -> Result<()> {
        self.product_id = share_barcode(tx, self.product_id, &self.code, author)?;
        Ok(())
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.product_id)
    }
}

impl Record for BarcodeRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM barcodes WHERE tenant_id = ? AND lookup_key = ? AND product_id = ?";
        tx.run(sql, params![tx.tenant_id, barcode::lookup_key(&self.code), self.product_id])?;
        tx.outdate_staging()
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.product_id)
    }
}

impl Record for PackSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE barcodes SET units = ?1 WHERE tenant_id = ?2 AND lookup_key = ?3 AND product_id = ?4 AND units <> ?1";
        tx.run(sql, params![self.units, tx.tenant_id, barcode::lookup_key(&self.code), self.product_id])?;
        tx.outdate_staging()
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        db.owns(Owned::Product, self.product_id)
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.product_id)
    }
}

impl Record for VariantSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO variants (product_id, tenant_id, parent_id, options) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET parent_id = ?3, options = ?4";
        tx.run(sql, params![self.product_id, tx.tenant_id, self.parent_id, self.options])?;
        tx.outdate_staging()
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        db.owns(Owned::Product, self.product_id)
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.product_id)
    }
}

impl Record for PictureSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let Some(Hex(jpeg)) = &self.jpeg else {
            return tx.run("DELETE FROM pictures WHERE product_id = ?", [self.product_id]);
        };
        let version = hex::encode(&Sha256::digest(jpeg)[..8]);
        tx.run(
            "REPLACE INTO pictures (product_id, version, jpeg) VALUES (?, ?, ?)",
            params![self.product_id, version, jpeg],
        )
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.product_id)
    }
}

impl Write<'_> {
    /// Adds or changes the product, but for its stock. A new price counts from `at`.
    pub fn save_product(&self, product: &Product, at: Time) -> Result<()> {
        self.begin_edit(product.id)?;
        self.record(&ProductSaved::new(product, at)?)
    }

    pub fn add_barcode(&self, product_id: Uuid, code: &str) -> Result<()> {
        self.begin_edit(product_id)?;
        self.fold_holder_of(code)?;
        self.require(Owned::Product, product_id)?;
        self.record(&BarcodeAdded { product_id, code: code.into() })
    }

    /// For a barcode that the product has.
    pub fn set_pack(&self, product_id: Uuid, code: &str, units: u32) -> Result<()> {
        self.begin_edit(product_id)?;
        self.record(&PackSet { product_id, code: code.into(), units })
    }

    pub fn set_variant(&self, product_id: Uuid, Variant { parent_id, options }: &Variant) -> Result<()> {
        for id in [product_id, *parent_id] {
            self.begin_edit(id)?;
            self.require(Owned::Product, id)?;
        }
        self.record(&VariantSet { product_id, parent_id: *parent_id, options: Encoded::new(options)? })
    }

    pub fn set_picture(&self, product_id: Uuid, jpeg: Option<Vec<u8>>) -> Result<()> {
        self.begin_edit(product_id)?;
        self.require(Owned::Product, product_id)?;
        self.record(&PictureSet { product_id, jpeg: jpeg.map(Hex) })
    }

    pub fn remove_barcode(&self, product_id: Uuid, code: &str) -> Result<()> {
        self.begin_edit(product_id)?;
        self.record(&BarcodeRemoved { product_id, code: code.into() })
    }
}
