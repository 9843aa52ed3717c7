use rusqlite::{Row, params};
use sello_core::{
    barcode,
    money::{Money, Percent, Quantity},
    text,
};
use uuid::Uuid;

use crate::{
    Listed, Page, Read, Result, Time, Write,
    sql::{Columns, Json, Mapped, Ms, first},
};

#[derive(Debug, Clone)]
pub struct Product {
    pub id: Uuid,
    pub sku: String,
    pub name: String,
    pub category: String,
    pub price: Money,
    pub tax: Percent,
    pub by_weight: bool,
    pub stock: Quantity,
}

fn product(row: &Row) -> Mapped<Product> {
    Ok(Product {
        id: row.get("id")?,
        sku: row.get("sku")?,
        name: row.get("name")?,
        category: row.get("category")?,
        price: row.money("price")?,
        tax: row.percent("tax")?,
        by_weight: row.get("by_weight")?,
        stock: row.quantity("stock")?,
    })
}

impl Read<'_> {
    pub fn product(&self, tenant_id: Uuid, id: Uuid) -> Result<Option<Product>> {
        self.find("SELECT * FROM products WHERE tenant_id = ? AND id = ?", [tenant_id, id], product)
    }

    pub fn product_by_sku(&self, tenant_id: Uuid, sku: &str) -> Result<Option<Product>> {
        self.find("SELECT * FROM products WHERE tenant_id = ? AND sku = ?", params![tenant_id, sku.trim()], product)
    }

    pub fn product_by_barcode(&self, tenant_id: Uuid, code: &str) -> Result<Option<Product>> {
        self.find(
            "SELECT * FROM products WHERE id = (SELECT product_id FROM barcodes WHERE tenant_id = ? AND lookup_key = ?)",
            params![tenant_id, barcode::lookup_key(code)],
            product,
        )
    }

    /// Products whose name or SKU holds every one of `words`, whatever the case or accents.
    pub fn products(
        &self,
        tenant_id: Uuid,
        words: &str,
        category: Option<&str>,
        page: Page,
    ) -> Result<Listed<Product>> {
        let words = text::fold(words);
        self.page(
            "products WHERE tenant_id = ?1 AND (?2 IS NULL OR category = ?2)
                AND NOT EXISTS (SELECT 1 FROM json_each(?3) WHERE instr(search, value) = 0)",
            "category, search",
            params![tenant_id, category, Json(words.split_whitespace().collect::<Vec<_>>())],
            page,
            product,
        )
    }

    /// One above the highest SKU that is a plain number.
    pub fn next_sku(&self, tenant_id: Uuid) -> Result<String> {
        let sql = "SELECT CAST(coalesce(max(CAST(sku AS INTEGER)), 10000) + 1 AS TEXT) FROM products
                   WHERE tenant_id = ? AND length(sku) < 10 AND sku NOT GLOB '*[^0-9]*'";
        self.one(sql, [tenant_id], first)
    }

    pub fn categories(&self, tenant_id: Uuid) -> Result<Vec<String>> {
        self.all("SELECT DISTINCT category FROM products WHERE tenant_id = ? ORDER BY category", [tenant_id], first)
    }

    pub fn barcodes(&self, product_id: Uuid) -> Result<Vec<String>> {
        self.all("SELECT code FROM barcodes WHERE product_id = ? ORDER BY rowid", [product_id], first)
    }
}

impl Write<'_> {
    pub fn add_product(&self, tenant_id: Uuid, product: &Product, barcodes: &[String], at: Time) -> Result<()> {
        let Product { id, sku, name, category, price, tax, by_weight, stock } = product;
        let search = text::fold(&format!("{name} {sku}"));
        self.run(
            "INSERT INTO products VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
            params![id, tenant_id, sku, name, search, category, price.0, tax.millionths(), by_weight],
        )?;
        barcodes.iter().try_for_each(|code| self.add_barcode(tenant_id, *id, code))?;
        self.move_stock(*id, *stock, None, at)
    }

    pub fn add_barcode(&self, tenant_id: Uuid, product_id: Uuid, code: &str) -> Result<()> {
        let values = params![tenant_id, barcode::lookup_key(code), code, product_id];
        self.run("INSERT INTO barcodes VALUES (?, ?, ?, ?)", values).map(drop)
    }

    pub(crate) fn move_stock(&self, product_id: Uuid, change: Quantity, sale_id: Option<Uuid>, at: Time) -> Result<()> {
        self.run(
            "INSERT INTO stock_movements VALUES (NULL, ?, ?, ?, ?)",
            params![product_id, sale_id, change.0, Ms(at)],
        )?;
        self.run("UPDATE products SET stock = stock + ? WHERE id = ?", params![change.0, product_id]).map(drop)
    }
}
