use std::collections::BTreeMap;

use rusqlite::{ToSql, params};
use sello_core::{
    barcode,
    cost::Cost,
    money::{Money, Percent, Quantity},
    text,
};
use uuid::Uuid;

use crate::{
    error::{Error, Result},
    handles::{Owned, Read},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Ms, Time, first},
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
    /// An order fills the stock up to this. Zero if nobody has said.
    pub full_stock: Quantity,
    /// The weighted average of what it was bought for.
    pub cost: Option<Cost>,
    pub supplier_id: Option<Uuid>,
    /// What that supplier calls it.
    pub supplier_code: String,
    /// Such as `250 g`, for the unit price on its label. Empty if its name is to tell.
    pub contents: String,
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
            full_stock: Quantity(0),
            cost: None,
            supplier_id: None,
            supplier_code: String::new(),
            contents: String::new(),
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
    /// Leaves out the variants whose parent matches the words too.
    pub as_tiles: bool,
}

pub(super) fn search_words(filter: &ProductFilter) -> Vec<String> {
    text::fold(&filter.words).split_whitespace().take(SEARCH_WORDS).map(String::from).collect()
}

pub(super) fn product(row: &Row) -> Mapped<Product> {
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
        full_stock: row.quantity("full_stock")?,
        cost: row.optional_cost("cost")?,
        supplier_id: row.get("supplier_id")?,
        supplier_code: row.get("supplier_code")?,
        contents: row.get("contents")?,
        stock: row.quantity("stock")?,
    })
}

impl Read<'_> {
    pub fn product(&self, id: Uuid) -> Result<Option<Product>> {
        self.find("SELECT * FROM catalogue WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], product)
    }

    pub fn product_by_sku(&self, sku: &str) -> Result<Option<Product>> {
        self.find(
            "SELECT * FROM catalogue WHERE tenant_id = ? AND sku = ?",
            params![self.tenant_id, sku.trim()],
            product,
        )
    }

    pub fn product_by_barcode(&self, code: &str) -> Result<Option<Product>> {
        let sql = "SELECT product_id FROM catalogue_barcodes WHERE tenant_id = ? AND lookup_key = ?";
        match self.find(sql, params![self.tenant_id, barcode::lookup_key(code)], first)? {
            Some(id) => self.product(id),
            None => Ok(None),
        }
    }

    /// Where a whole catalogue is read from. The table alone is much quicker, and will do unless rows wait to be folded.
    pub(super) fn whole_catalogue(&self) -> Result<&'static str> {
        Ok(if self.has_unfolded_products()? { "catalogue" } else { "products" })
    }

    /// By category and name.
    pub fn products(&self, filter: &ProductFilter, page: Page) -> Result<Listed<Product>> {
        let words = search_words(filter);
        let mut source = "WHERE tenant_id = ? AND archived = ?".to_owned();
        let mut values: Vec<&dyn ToSql> = vec![&self.tenant_id, &filter.archived];
        if let Some(category) = &filter.category {
            source += " AND category = ?";
            values.push(category);
        }
        for word in &words {
            source += " AND instr(search, ?)";
            values.push(word);
        }
        if filter.as_tiles && self.has_variants()? {
            source += " AND id NOT IN (SELECT product_id FROM variants v JOIN products parent ON parent.id = parent_id
                        WHERE v.tenant_id = ? AND parent.archived = ?";
            values.extend([&self.tenant_id as &dyn ToSql, &filter.archived]);
            for word in &words {
                source += " AND instr(parent.search, ?)";
                values.push(word);
            }
            source += ")";
        }
        if filter.only_low {
            source += " AND tracks_stock AND stock <= low_stock";
        }
        if self.has_unfolded_products()? {
            return self.page(&format!("catalogue {source}"), "category, search, sku", &values, page, product);
        }
        let source = format!("products INDEXED BY products_by_category {source}");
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

    /// Shows `look` every product, by SKU. Only one is in memory at a time.
    pub fn walk_products<E: From<Error>>(&self, mut look: impl FnMut(Product) -> Result<(), E>) -> Result<(), E> {
        let sql = format!("SELECT * FROM {} WHERE tenant_id = ? ORDER BY sku", self.whole_catalogue()?);
        let mut statement = self.connection.prepare(&sql).map_err(Error::from)?;
        for row in statement.query_map([self.tenant_id], |row| product(&Row::new(row))).map_err(Error::from)? {
            look(row.map_err(Error::from)?)?;
        }
        Ok(())
    }

    /// Those that are numbers with leading zeros, which a spreadsheet drops.
    pub fn zero_padded_skus(&self) -> Result<Vec<String>> {
        let sql =
            "SELECT sku FROM catalogue WHERE tenant_id = ? AND sku > '0' AND sku < '1' AND sku NOT GLOB '*[^0-9]*'";
        self.all(sql, [self.tenant_id], first)
    }

    /// Those for sale that got their price at or after `since`.
    pub fn priced_since(&self, since: Time) -> Result<Vec<Uuid>> {
        let sql = "SELECT id FROM products WHERE tenant_id = ? AND archived = 0 AND priced_at >= ?";
        self.all(sql, params![self.tenant_id, Ms(since)], first)
    }

    /// One above the highest SKU that is a plain number. It reads every SKU.
    pub fn next_sku(&self) -> Result<u32> {
        let sql = format!(
            "SELECT coalesce(max(CAST(sku AS INTEGER)), 10000) + 1 FROM {}
             WHERE tenant_id = ? AND length(sku) < 8 AND sku NOT GLOB '*[^0-9]*'",
            self.whole_catalogue()?
        );
        self.one(&sql, [self.tenant_id], first)
    }

    /// Each with its number of products that are for sale.
    pub fn categories(&self) -> Result<Vec<(String, u32)>> {
        self.count_by("category", |row| row.tuple())
    }

    /// The same for tax rates.
    pub fn tax_rates(&self) -> Result<Vec<(Percent, u32)>> {
        self.count_by("tax", |row| Ok((row.percent("tax")?, row.get(1)?)))
    }

    /// And for tax profiles, as the products spell them.
    pub fn tax_profiles(&self) -> Result<Vec<(String, u32)>> {
        self.count_by("tax_profile", |row| row.tuple())
    }

    fn count_by<T>(&self, column: &str, map: impl Fn(&Row) -> Mapped<T>) -> Result<Vec<T>> {
        let source = self.whole_catalogue()?;
        let sql =
            format!("SELECT {column}, count(*) FROM {source} WHERE tenant_id = ? AND archived = 0 GROUP BY {column}");
        self.all(&sql, [self.tenant_id], map)
    }

    /// The ids of the products of a category, or with a tax rate. What is `None` is not looked at.
    pub fn product_ids(&self, category: Option<&str>, tax: Option<Percent>) -> Result<Vec<Uuid>> {
        let sql = format!(
            "SELECT id FROM {} WHERE tenant_id = ? AND category = coalesce(?, category) AND tax = coalesce(?, tax)",
            self.whole_catalogue()?
        );
        self.all(&sql, params![self.tenant_id, category, tax.map(Percent::millionths)], first)
    }

    /// It differs for each picture.
    pub fn picture_version(&self, product_id: Uuid) -> Result<Option<String>> {
        self.find_of(Owned::Product, product_id, "SELECT version FROM pictures WHERE product_id = ?", first)
    }

    pub fn picture(&self, product_id: Uuid) -> Result<Option<Vec<u8>>> {
        self.find_of(Owned::Product, product_id, "SELECT jpeg FROM pictures WHERE product_id = ?", first)
    }
}
