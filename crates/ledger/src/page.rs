//! Lists that are read a page at a time.

use rusqlite::ToSql;

use crate::{
    error::Result,
    handles::Read,
    row::Row,
    sql::{Mapped, first},
};

#[derive(Debug, Clone, Copy)]
pub struct Page {
    pub limit: u32,
    pub offset: u32,
}

pub struct Listed<T> {
    pub rows: Vec<T>,
    pub total: u32,
}

impl<T> Listed<T> {
    pub(crate) fn empty() -> Self {
        Self { rows: Vec::new(), total: 0 }
    }

    /// One page, newest first, of a short list that is held whole and oldest first.
    pub fn newest_of(all: Vec<T>, page: Page) -> Self {
        let total = all.len() as u32;
        Self { rows: all.into_iter().rev().skip(page.offset as usize).take(page.limit as usize).collect(), total }
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Listed<U> {
        Listed { rows: self.rows.into_iter().map(change).collect(), total: self.total }
    }

    pub fn try_map<U, E>(self, change: impl FnMut(T) -> Result<U, E>) -> Result<Listed<U>, E> {
        Ok(Listed { rows: self.rows.into_iter().map(change).collect::<Result<_, E>>()?, total: self.total })
    }
}

impl Read<'_> {
    /// One page of `SELECT * FROM {source}`, with the count of all its rows.
    pub(crate) fn page<T>(
        &self,
        source: &str,
        order: &str,
        params: &[&dyn ToSql],
        page: Page,
        map: impl Fn(&Row) -> Mapped<T>,
    ) -> Result<Listed<T>> {
        let bounded = [params, &[&page.limit, &page.offset]].concat();
        let rows = self.all(&format!("SELECT * FROM {source} ORDER BY {order} LIMIT ? OFFSET ?"), &*bounded, map)?;
        let is_last_page = rows.len() < page.limit as usize && (!rows.is_empty() || page.offset == 0);
        let total = match is_last_page {
            true => page.offset + rows.len() as u32,
            false => self.one(&format!("SELECT count(*) FROM {source}"), params, first)?,
        };
        Ok(Listed { rows, total })
    }
}
