use std::collections::BTreeMap;

use rusqlite::{Row, ToSql, params};
use sello_core::{
    barcode,
    money::{Money, Percent, Quantity},
    text,
};
use uuid::Uuid;

use crate::{
    Listed, Page, Read, Result, Write,
    sql::{Columns, Json, Mapped, first},
};

/// More words than this tell no two products apart.
const SEARCH_WORDS: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Product {
    pub id: Uuid,
    pub sku: String,
    pub name: String,
    pub category: String,
    /// `None` if it is typed at the till.
    pub price: Option<Money>,
    pub tax: Percent,
    /// Names one of the regime's tax profiles, where it has them.
    pub tax_profile: String,
    /// What the regime asks of the product itself, by field name.
    pub tax_codes: BTreeMap<String, String>,
    pub by_weight: bool,
    pub archived: bool,
    pub tracks_stock: bool,
    /// Stock at or below this is low.
    pub low_stock: Quantity,
    /// Only movements change it.
    pub stock: Quantity,
}

impl Product {
    pub fn blank(id: Uuid) -> Self {
        Self {
            id,
            sku: String::new(),
            name: String::new(),
            category: String::new(),
            price: None,
            tax: Percent::ZERO,
            tax_profile: String::new(),
            tax_codes: BTreeMap::new(),
            by_weight: false,
            archived: false,
            tracks_stock: true,
            low_stock: Quantity(0),
            stock: Quantity(0),
        }
    }

    pub fn is_low(&self) -> bool {
        self.tracks_stock && self.stock <= self.low_stock
    }
}

#[derive(Debug, Clone, Default)]
pub struct ProductFilter {
    /// Each is part of the name or SKU, whatever the case or accents.
    pub words: String,
    pub category: Option<String>,
    pub archived: bool,
    pub only_low: bool,
}

fn product(row: &Row) -> Mapped<Product> {
    Ok(Product {
        id: row.get("id")?,
        sku: row.get("sku")?,
        name: row.get("name")?,
        category: row.get("category")?,
        price: row.get::<_, Option<i64>>("price")?.map(Money),
        tax: row.percent("tax")?,
        tax_profile: row.get("tax_profile")?,
        tax_codes: row.json("tax_codes")?,
        by_weight: row.get("by_weight")?,
        archived: row.get("archived")?,
        tracks_stock: row.get("tracks_stock")?,
        low_stock: row.quantity("low_stock")?,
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

    /// By category and name.
    pub fn products(&self, tenant_id: Uuid, filter: &ProductFilter, page: Page) -> Result<Listed<Product>> {
        let folded = text::fold(&filter.words);
        let words: Vec<&str> = folded.split_whitespace().take(SEARCH_WORDS).collect();
        let mut source = "products INDEXED BY products_by_category WHERE tenant_id = ? AND archived = ?".to_owned();
        let mut values: Vec<&dyn ToSql> = vec![&tenant_id, &filter.archived];
        if let Some(category) = &filter.category {
            source += " AND category = ?";
            values.push(category);
        }
        for word in &words {
            source += " AND instr(search, ?)";
            values.push(word);
        }
        if filter.only_low {
            source += " AND tracks_stock AND stock <= low_stock";
        }
        let sql = format!("SELECT * FROM {source} ORDER BY category, search, rowid LIMIT ? OFFSET ?");
        let rows = self.all(&sql, &*[&values[..], &[&page.limit, &page.offset]].concat(), product)?;
        // Counting goes on where the page ended, so that a search reads the index only once.
        let total = match rows.last() {
            Some(last) if rows.len() == page.limit as usize => {
                let sql = format!(
                    "SELECT count(*) FROM {source}
                     AND (category, search, rowid) > (SELECT category, search, rowid FROM products WHERE id = ?)"
                );
                page.offset + page.limit + self.one(&sql, &*[&values[..], &[&last.id]].concat(), first::<u32>)?
            }
            None if page.offset > 0 => self.one(&format!("SELECT count(*) FROM {source}"), &*values, first)?,
            _ => page.offset + rows.len() as u32,
        };
        Ok(Listed { rows, total })
    }

    /// The whole catalogue by SKU, each product with its barcodes.
    pub fn catalogue(&self, tenant_id: Uuid) -> Result<Vec<(Product, Vec<String>)>> {
        let sql =
            "SELECT *, (SELECT json_group_array(code ORDER BY rowid) FROM barcodes WHERE product_id = p.id) AS codes
                   FROM products p WHERE tenant_id = ? ORDER BY sku";
        self.all(sql, [tenant_id], |row| Ok((product(row)?, row.json("codes")?)))
    }

    /// One above the highest SKU that is a plain number.
    pub fn next_sku(&self, tenant_id: Uuid) -> Result<u32> {
        let sql = "SELECT coalesce(max(CAST(sku AS INTEGER)), 10000) + 1 FROM products
                   WHERE tenant_id = ? AND length(sku) < 8 AND sku NOT GLOB '*[^0-9]*'";
        self.one(sql, [tenant_id], first)
    }

    /// Each with its number of products that are for sale.
    pub fn categories(&self, tenant_id: Uuid) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT category, count(*) FROM products WHERE tenant_id = ? AND archived = 0 GROUP BY category";
        self.all(sql, [tenant_id], |row| row.try_into())
    }

    /// The same for tax rates.
    pub fn tax_rates(&self, tenant_id: Uuid) -> Result<Vec<(Percent, u32)>> {
        let sql = "SELECT tax, count(*) FROM products WHERE tenant_id = ? AND archived = 0 GROUP BY tax";
        self.all(sql, [tenant_id], |row| Ok((row.percent("tax")?, row.get(1)?)))
    }

    pub fn barcodes(&self, product_id: Uuid) -> Result<Vec<String>> {
        self.all("SELECT code FROM barcodes WHERE product_id = ? ORDER BY rowid", [product_id], first)
    }
}

impl Write<'_> {
    /// Adds or changes the product, but for its stock.
    pub fn save_product(&self, tenant_id: Uuid, product: &Product) -> Result<()> {
        let Product {
            id,
            sku,
            name,
            category,
            price,
            tax,
            tax_profile,
            tax_codes,
            by_weight,
            archived,
            tracks_stock,
            low_stock,
            ..
        } = product;
        let (search, price) = (text::fold(&format!("{name} {sku}")), price.map(|price| price.0));
        self.run(
            "INSERT INTO products VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, 0, ?14) ON CONFLICT (id) DO UPDATE
             SET sku = ?3, name = ?4, search = ?5, category = ?6, price = ?7, tax = ?8, tax_profile = ?9, by_weight = ?10,
                 archived = ?11, tracks_stock = ?12, low_stock = ?13, tax_codes = ?14",
            params![id, tenant_id, sku, name, search, category, price, tax.millionths(), tax_profile, by_weight, archived, tracks_stock, low_stock.0, Json(tax_codes)],
        )
        .map(drop)
    }

    pub fn add_barcode(&self, tenant_id: Uuid, product_id: Uuid, code: &str) -> Result<()> {
        let values = params![tenant_id, barcode::lookup_key(code), code, product_id];
        self.run("INSERT INTO barcodes VALUES (?, ?, ?, ?)", values).map(drop)
    }

    pub fn clear_barcodes(&self, product_id: Uuid) -> Result<()> {
        self.run("DELETE FROM barcodes WHERE product_id = ?", [product_id]).map(drop)
    }

    /// Changes every product of a category, or with a tax rate. What is `None` is not looked at, or not changed.
    pub fn change_products(
        &self,
        tenant_id: Uuid,
        (in_category, with_tax): (Option<&str>, Option<Percent>),
        (category, tax, tax_profile): (Option<&str>, Option<Percent>, Option<&str>),
    ) -> Result<usize> {
        self.run(
            "UPDATE products SET category = coalesce(?4, category), tax = coalesce(?5, tax), tax_profile = coalesce(?6, tax_profile)
             WHERE tenant_id = ?1 AND category = coalesce(?2, category) AND tax = coalesce(?3, tax)",
            params![tenant_id, in_category, with_tax.map(Percent::millionths), category, tax.map(Percent::millionths), tax_profile],
        )
    }
}
