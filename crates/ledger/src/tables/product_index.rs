//! The names and SKUs of the products for sale, held in memory for a search that follows each key.

use std::{collections::HashMap, ops::Range, sync::Arc};

use parking_lot::Mutex;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    sql::{Sql, first},
    tables::products::{Product, ProductFilter, product, search_words},
};

/// One tenant's. It is read when first searched, and again once the catalogue's edition has moved on.
#[derive(Default)]
pub struct ProductIndex(Mutex<Option<Arc<Shelves>>>);

/// In the order of a list: by category and name.
#[derive(Default)]
struct Shelves {
    edition: i64,
    /// Each product's folded words, end to end.
    text: String,
    entries: Vec<Entry>,
    /// The entries of each category.
    categories: HashMap<String, Range<usize>>,
    /// From a variant's `rowid` to its parent's words, if that is for sale.
    parents: HashMap<i64, String>,
}

struct Entry {
    rowid: i64,
    words: Range<usize>,
}

impl ProductIndex {
    /// Gives what [`Read::products`] does. `db` must not be a write, whose edition may yet be rolled back.
    pub fn search(&self, db: &Read, filter: &ProductFilter, page: Page) -> Result<Listed<Product>> {
        let words = search_words(filter);
        if words.is_empty() || filter.archived || filter.only_low || db.has_unfolded_products()? {
            return db.products(filter, page);
        }
        let found = self.current(db)?.matching(&words, filter);
        let on_page = found.iter().skip(page.offset as usize).take(page.limit as usize);
        let rows = on_page.map(|rowid| db.one("SELECT * FROM products WHERE rowid = ?", [rowid], product));
        Ok(Listed { rows: rows.collect::<Result<_>>()?, total: found.len() as u32 })
    }

    fn current(&self, db: &Read) -> Result<Arc<Shelves>> {
        let sql = "SELECT edition FROM catalogue_editions WHERE tenant_id = ?";
        let edition = db.find(sql, [db.tenant_id], first)?.unwrap_or(0);
        let mut kept = self.0.lock();
        let shelves = match kept.take().filter(|shelves| shelves.edition == edition) {
            Some(shelves) => shelves,
            None => Arc::new(Shelves::read(db, edition)?),
        };
        Ok(kept.insert(shelves).clone())
    }
}

impl Shelves {
    fn read(db: &Read, edition: i64) -> Result<Self> {
        let sql = "SELECT p.rowid, parent.search FROM variants v
                   CROSS JOIN products p ON p.id = product_id CROSS JOIN products parent ON parent.id = parent_id
                   WHERE v.tenant_id = ? AND parent.archived = 0";
        let parents = db.all(sql, [db.tenant_id], |row| row.tuple())?.into_iter().collect();
        let mut shelves = Self { edition, parents, ..Self::default() };
        let sql = "SELECT rowid, category, search FROM products INDEXED BY products_by_category
                   WHERE tenant_id = ? AND archived = 0 ORDER BY category, search, rowid";
        db.connection.each(sql, [db.tenant_id], |row| {
            shelves.add(row.get(0)?, row.get_ref(1)?.as_str()?, row.get_ref(2)?.as_str()?);
            Ok(())
        })?;
        Ok(shelves)
    }

    fn add(&mut self, rowid: i64, category: &str, words: &str) {
        let place = self.entries.len();
        match self.categories.get_mut(category) {
            Some(range) => range.end = place + 1,
            None => drop(self.categories.insert(category.to_owned(), place..place + 1)),
        }
        self.entries.push(Entry { rowid, words: self.text.len()..self.text.len() + words.len() });
        self.text.push_str(words);
    }

    /// The `rowid` of each.
    fn matching(&self, words: &[String], filter: &ProductFilter) -> Vec<i64> {
        let has_all = |text: &str| words.iter().all(|word| text.contains(word.as_str()));
        let shelf = match &filter.category {
            Some(category) => self.categories.get(category).map_or(&[][..], |range| &self.entries[range.clone()]),
            None => &self.entries,
        };
        let is_under_a_tile = |rowid: &i64| filter.as_tiles && self.parents.get(rowid).is_some_and(|it| has_all(it));
        let found = shelf.iter().filter(|entry| has_all(&self.text[entry.words.clone()]));
        found.map(|entry| entry.rowid).filter(|rowid| !is_under_a_tile(rowid)).collect()
    }
}
