//! Lists, paged and whole.

use sello_ledger::{Listed, Page};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct List<T> {
    pub data: Vec<T>,
    pub total: u32,
    pub limit: u32,
    pub offset: u32,
}

impl<T> List<T> {
    pub fn new(Listed { rows, total }: Listed<T>, Page { limit, offset }: Page) -> Self {
        Self { data: rows, total, limit, offset }
    }

    /// One page of a list that is held whole and in order.
    pub fn page_of<U>(all: Vec<U>, page: Page, show: impl FnMut(U) -> T) -> Self {
        let total = all.len() as u32;
        let rows = all.into_iter().skip(page.offset as usize).take(page.limit as usize).map(show).collect();
        Self::new(Listed { rows, total }, page)
    }

    /// One page, newest first, of a short list that is held whole and oldest first.
    pub(crate) fn of_all(all: Vec<impl Into<T>>, page: Page) -> Self {
        Self::new(Listed::newest_of(all, page).map(Into::into), page)
    }
}

/// A list that is not paged.
#[derive(Serialize, ToSchema)]
pub struct All<T> {
    pub data: Vec<T>,
}

impl<T> All<T> {
    pub fn new<U>(rows: impl IntoIterator<Item = U>, show: impl FnMut(U) -> T) -> Self {
        Self { data: rows.into_iter().map(show).collect() }
    }
}

/// Converts a list to or from its wire type.
pub fn each<A: Into<B>, B>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(A::into).collect()
}
