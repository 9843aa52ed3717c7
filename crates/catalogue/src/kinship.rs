//! Which rows are variants of which.

use std::collections::{HashMap, HashSet};

use sello_core::text;

use crate::{
    cells,
    columns::ColumnRole,
    grid::Grid,
    listing::Parent,
    rows::{Cell, Row},
    sheet::unguarded,
};

/// What tills call the only variant of a product that has none.
const NO_VARIANT: [&str; 2] = ["regular", "default title"];

#[derive(Default)]
pub(crate) struct Kinship<'t> {
    /// The first row of each handle.
    leaders: HashMap<&'t str, &'t Row>,
    /// The rows that others name, by what they are called there.
    parents: HashMap<&'t str, &'t Row>,
    /// By the number of the parent's row.
    first_variants: HashMap<usize, &'t Row>,
}

impl<'t> Kinship<'t> {
    pub fn of(grid: &Grid<'t>) -> Self {
        let rows = &grid.table.rows;
        let mut kinship = Self::default();
        let named: HashSet<&str> = rows.iter().filter_map(|row| grid.text(row, ColumnRole::Parent)).collect();
        for row in rows {
            if let Some(handle) = grid.text(row, ColumnRole::Group) {
                kinship.leaders.entry(handle).or_insert(row);
            }
            let id = grid.text(row, ColumnRole::RowId).map(|id| format!("id:{id}"));
            for name in grid.text(row, ColumnRole::Sku).into_iter().chain(id.as_deref()) {
                if let Some(name) = named.get(name) {
                    kinship.parents.entry(name).or_insert(row);
                }
            }
        }
        for row in rows {
            if let Some(parent) = kinship.parent_row(grid, row) {
                kinship.first_variants.entry(parent.number).or_insert(row);
            }
        }
        kinship
    }

    fn parent_row(&self, grid: &Grid<'t>, row: &'t Row) -> Option<&'t Row> {
        self.parents.get(grid.text(row, ColumnRole::Parent)?).copied().filter(|parent| parent.number != row.number)
    }

    /// The row from which this one takes what it leaves blank. In Sello's own export, each row says everything.
    pub fn leader(&self, grid: &Grid<'t>, row: &'t Row) -> &'t Row {
        let of_handle = || self.leaders.get(grid.text(row, ColumnRole::Group)?).copied();
        let is_whole = grid.cell(row, ColumnRole::Fingerprint).is_some();
        self.parent_row(grid, row).or_else(of_handle).filter(|_| !is_whole).unwrap_or(row)
    }

    pub fn first_variant(&self, row: &Row) -> Option<&'t Row> {
        self.first_variants.get(&row.number).copied()
    }

    /// `name` is the product's, without its options.
    pub fn parent(&self, grid: &Grid<'t>, row: &'t Row, name: &str) -> Parent {
        match grid.text(row, ColumnRole::Parent) {
            Some(sku) => Parent::Named { sku: sku.into(), row: self.parent_row(grid, row).map(|parent| parent.number) },
            // Square's variants have only their name in common.
            None => {
                Parent::Implied { handle: grid.text(row, ColumnRole::Group).unwrap_or(name).into(), name: name.into() }
            }
        }
    }
}

/// The cells that say which variant a row is, and that its name lacks.
pub(crate) fn variant_cells<'t>(grid: &Grid<'t>, row: &'t Row) -> impl Iterator<Item = Cell<'t>> {
    grid.cells(row, ColumnRole::Variant).filter(|cell| !NO_VARIANT.contains(&text::fold(cell.text).as_str()))
}

/// Each option's name with its value.
pub(crate) fn options<'t>(grid: &Grid<'t>, row: &'t Row, leader: &'t Row) -> Vec<(String, String)> {
    if let Some(text) = grid.text(row, ColumnRole::Options) {
        return cells::options(text);
    }
    let mut values: Vec<Cell> = grid.cells(row, ColumnRole::OptionValue).collect();
    if values.is_empty() {
        values = variant_cells(grid, row).collect();
    }
    let named = |value: Cell| {
        let is_its_name = |cell: &Cell| cell.column() + 1 == value.column();
        let name = [row, leader].into_iter().find_map(|row| grid.cells(row, ColumnRole::OptionName).find(is_its_name));
        let name = name.map_or(grid.heading(value.column()), |cell| unguarded(cell.text));
        (name.to_owned(), unguarded(value.text).to_owned())
    };
    values.into_iter().map(named).collect()
}
