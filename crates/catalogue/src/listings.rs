//! From a table's rows to products.

use std::collections::{BTreeMap, HashSet};

use sello_core::{
    Invalid, label, limits, message,
    money::{Currency, Percent},
    text,
};

use crate::{
    cells,
    columns::ColumnRole,
    fingerprint::{Fingerprint, FreedBarcodes, ProductMark},
    grid::{Fault, Grid},
    headings::plain,
    kinship::Kinship,
    listing::Listing,
    problem::Problem,
    product_row::ProductRow,
    rows::Row,
    table::Table,
};

/// What a variant's row may leave to the first of its group.
const SHARED: [ColumnRole; 8] = [
    ColumnRole::Name,
    ColumnRole::OptionName,
    ColumnRole::Category,
    ColumnRole::ByWeight,
    ColumnRole::ForSale,
    ColumnRole::Supplier,
    ColumnRole::TaxPercent,
    ColumnRole::TaxFlag,
];

pub enum ReadRow {
    Product(Box<Listing>),
    /// One for each cell that cannot be read.
    Bad(Vec<Problem>),
    /// A heading, a total or the like, with why it is taken for that.
    NoProduct(Problem),
    /// Shopify's further pictures, or Odoo's sub-records.
    Nothing,
}

/// Gives what each row is, in the order of the file.
pub struct Listings<'t> {
    rows: std::slice::Iter<'t, Row>,
    grid: Grid<'t>,
    kinship: Kinship<'t>,
    currency: Currency,
    rates: BTreeMap<usize, Percent>,
    /// The exported products whose rows still have their SKUs. Another row with such a fingerprint is a copy.
    originals: HashSet<ProductMark>,
    freed_barcodes: FreedBarcodes,
    /// The last heading among the rows.
    section: String,
}

impl Iterator for Listings<'_> {
    type Item = ReadRow;

    fn next(&mut self) -> Option<ReadRow> {
        let row = self.rows.next()?;
        Some(self.other_than_product(row).unwrap_or_else(|| self.read_product(row)))
    }
}

impl<'t> Listings<'t> {
    /// `roles` has one for each heading. `rates` are a person's answers, by row.
    pub fn of(
        table: &'t Table,
        roles: &'t [ColumnRole],
        rates: BTreeMap<usize, Percent>,
        currency: Currency,
    ) -> Result<Self, Problem> {
        let grid = Grid::new(table, roles);
        let is_update = (grid.has(ColumnRole::Sku) || grid.has(ColumnRole::Barcode))
            && roles.iter().filter(|role| **role != ColumnRole::Ignored).count() > 1;
        if !grid.has(ColumnRole::Name) && !is_update {
            let message = message!("import-names-missing", headings = table.headings.join(", "));
            return Err(Problem::new(None, None, Invalid::new("no_name_column", message)));
        }
        let mut listings = Self {
            rows: table.rows.iter(),
            kinship: Kinship::of(&grid),
            grid,
            currency,
            rates,
            originals: HashSet::new(),
            freed_barcodes: FreedBarcodes::default(),
            section: String::new(),
        };
        listings.survey_exported_rows();
        Ok(listings)
    }

    /// The highest of the file's codes that is a number short enough to be one that Sello gives out.
    pub fn highest_short_code(&self) -> Option<u32> {
        let roles = [ColumnRole::Sku, ColumnRole::Barcode];
        let cells = self.grid.table.rows.iter().flat_map(|row| roles.map(|role| self.grid.cells(row, role))).flatten();
        let codes = cells.flat_map(|cell| cell.text.split('|').take(limits::BARCODES_PER_PRODUCT));
        let numbers = codes.filter_map(|typed| cells::code_as_number(&cells::code(typed).ok()?));
        numbers.filter(|number| number.len() < 8).filter_map(|number| number.parse().ok()).max()
    }

    /// The file's SKUs that start with a zero. Where it has `007`, its `7` is another product.
    pub fn zero_padded_skus(&self) -> HashSet<String> {
        let skus = self.grid.table.rows.iter().filter_map(|row| self.grid.text(row, ColumnRole::Sku));
        skus.filter(|sku| sku.starts_with('0')).map(String::from).collect()
    }

    /// Those that were deleted from their exported rows, and so are free for other products.
    pub fn freed_barcodes(&self) -> FreedBarcodes {
        self.freed_barcodes.clone()
    }

    /// The row's cells, with those that it takes from the first of its group, so that it can stand in a file alone.
    pub fn standing_alone(&self, number: usize) -> Vec<String> {
        let Some(row) = self.grid.table.row(number) else { return Vec::new() };
        let mut texts = row.texts();
        texts.resize(texts.len().max(self.grid.roles.len()), String::new());
        let leader = self.kinship.leader(&self.grid, row);
        for role in SHARED.into_iter().filter(|role| self.grid.cell(row, *role).is_none()) {
            for cell in self.grid.cells(leader, role) {
                texts[cell.column()] = cell.text.to_string();
            }
        }
        texts
    }

    fn survey_exported_rows(&mut self) {
        let grid = &self.grid;
        let columns = grid.barcode_columns();
        for row in &grid.table.rows {
            let Some(Ok(fingerprint)) = grid.text(row, ColumnRole::Fingerprint).map(Fingerprint::read) else {
                continue;
            };
            let sku = grid.text(row, ColumnRole::Sku).and_then(|sku| cells::code(sku).ok());
            if sku.is_some_and(|sku| fingerprint.has_sku(&sku)) {
                if let Ok(barcodes) = grid.barcodes(row) {
                    self.freed_barcodes.add(&fingerprint.product, fingerprint.removed(&barcodes, columns));
                }
                self.originals.insert(fingerprint.product);
            }
        }
    }

    fn other_than_product(&mut self, row: &'t Row) -> Option<ReadRow> {
        use ColumnRole::*;
        let grid = &self.grid;
        let lacks = |roles: &[ColumnRole]| roles.iter().all(|role| grid.cell(row, *role).is_none());
        let first = row.cells().next()?;
        let skip =
            |code, message| Some(ReadRow::NoProduct(Problem::new(Some(row.number), None, Invalid::new(code, message))));
        let words = grid.text(row, Name).unwrap_or(first.text);
        let has_code = [Sku, Barcode].iter().any(|role| grid.text(row, *role).is_some_and(|code| code != words));
        if !has_code && cells::is_total(words, &self.section) {
            return skip("total", message!("import-row-is-total", text = words));
        }
        // In a list of nothing but names, each is a product. So is a lone code that a number was not typed beside.
        let is_code = !lacks(&[Sku, Barcode]) && words.contains(|c: char| c.is_ascii_digit());
        if row.cells().len() == 1 && grid.roles.len() > 1 && lacks(&[Price, NetPrice]) && !is_code {
            self.section = plain(words);
            return skip("heading", message!("import-row-is-heading", text = words));
        }
        if grid.cell(row, Part).is_some() && lacks(&[Name, Price, NetPrice]) {
            return skip("part", message!("import-row-is-part"));
        }
        let kind = grid.text(row, Kind).map(text::fold).unwrap_or_default();
        if kind.contains("grouped") || (kind.contains("variable") && self.kinship.first_variant(row).is_none()) {
            return skip("set", message!("import-row-is-set", text = words));
        }
        lacks(&[Name, Price, NetPrice, Sku, Barcode]).then_some(ReadRow::Nothing)
    }

    fn read_product(&self, row: &'t Row) -> ReadRow {
        let grid = &self.grid;
        if let Some(fault) = grid.table.stray_cell(row) {
            return self.bad(row, vec![fault]);
        }
        let mut reader = ProductRow {
            grid,
            kinship: &self.kinship,
            currency: self.currency,
            row,
            leader: self.kinship.leader(grid, row),
            rate: self.rates.get(&row.number).copied(),
            faults: Vec::new(),
        };
        let mut listing = reader.listing();
        let ProductRow { mut faults, leader, .. } = reader;
        let names = grid.roles.iter().position(|role| *role == ColumnRole::Name);
        if let Some(at) = names.filter(|_| [row, leader].iter().all(|row| grid.cell(row, ColumnRole::Name).is_none())) {
            faults.push((at, Invalid::new("no_name", label!("import-name-missing"))));
        }
        if let Some(cell) = grid.cell(row, ColumnRole::Fingerprint) {
            match Fingerprint::read(cell.text) {
                Ok(fingerprint) => self.note_edits(&mut listing, fingerprint),
                Err(invalid) => faults.push((cell.column(), invalid)),
            }
        }
        if faults.is_empty() { ReadRow::Product(Box::new(listing)) } else { self.bad(row, faults) }
    }

    /// A row that was copied, or typed over, to make another product is read as if it had no fingerprint.
    fn note_edits(&self, listing: &mut Listing, fingerprint: Fingerprint) {
        let edits = fingerprint.edits(listing, self.grid.roles, self.grid.barcode_columns(), self.currency);
        let is_another = edits.has(ColumnRole::Name) || self.originals.contains(&edits.product);
        listing.edits = Some(edits).filter(|edits| !(edits.has(ColumnRole::Sku) && is_another));
    }

    fn bad(&self, row: &Row, faults: Vec<Fault>) -> ReadRow {
        ReadRow::Bad(faults.into_iter().map(|(at, invalid)| self.grid.table.problem(row.number, at, invalid)).collect())
    }
}
