//! A row of a query's result, read by the names of its columns.

use std::cell::OnceCell;

use rusqlite::types::{FromSql, ValueRef};

use crate::sql::Mapped;

/// rusqlite asks SQLite for every earlier column's name each time that it looks for one. This asks once.
pub(crate) struct Row<'r> {
    cells: &'r rusqlite::Row<'r>,
    names: OnceCell<Vec<&'r str>>,
}

/// A column's name, or its position.
pub(crate) trait Column {
    fn position_in(self, row: &Row) -> Mapped<usize>;
}

impl Column for usize {
    fn position_in(self, _: &Row) -> Mapped<usize> {
        Ok(self)
    }
}

impl Column for &str {
    fn position_in(self, row: &Row) -> Mapped<usize> {
        let names = row.names.get_or_init(|| row.cells.as_ref().column_names().collect());
        names.iter().position(|name| *name == self).ok_or_else(|| rusqlite::Error::InvalidColumnName(self.into()))
    }
}

impl<'r> Row<'r> {
    pub(crate) fn new(cells: &'r rusqlite::Row<'r>) -> Self {
        Self { cells, names: OnceCell::new() }
    }

    pub(crate) fn get<C: Column, T: FromSql>(&self, column: C) -> Mapped<T> {
        self.cells.get(column.position_in(self)?)
    }

    pub(crate) fn get_ref(&self, column: impl Column) -> Mapped<ValueRef<'r>> {
        self.cells.get_ref(column.position_in(self)?)
    }

    /// Its first columns, in their order.
    pub(crate) fn tuple<T: TryFrom<&'r rusqlite::Row<'r>, Error = rusqlite::Error>>(&self) -> Mapped<T> {
        self.cells.try_into()
    }
}
