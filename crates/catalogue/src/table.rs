//! From a CSV or xlsx file to a header and rows.

use sello_core::{Invalid, label, limits, message};

use crate::{
    delimited,
    layout::Layout,
    problem::{FaultyCell, Problem, QUOTED_CHARS},
    rows::{CountKnown, Row, header_of, refuse, too_large},
    workbook,
};

pub struct Table {
    pub headings: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

/// Every row of the file, its header too.
pub(crate) fn rows_of(file: &[u8], count_known: CountKnown) -> Result<Vec<Row>, Invalid> {
    match file {
        _ if file.len() > limits::IMPORT_BYTES => Err(too_large()),
        [b'P', b'K', 3, 4, ..] => workbook::read(file, count_known),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(refuse(label!("import-old-excel"))),
        _ => delimited::read(file, count_known),
    }
}

impl Table {
    pub fn read(file: &[u8]) -> Result<Self, Invalid> {
        Self::read_by(file, |texts| Layout::of(texts, &[]).known_count())
    }

    pub(crate) fn read_by(file: &[u8], count_known: CountKnown) -> Result<Self, Invalid> {
        Self::of_rows(rows_of(file, count_known)?, count_known)
    }

    pub(crate) fn of_rows(mut rows: Vec<Row>, count_known: CountKnown) -> Result<Self, Invalid> {
        let (_, at) = header_of(&rows, count_known).ok_or_else(|| refuse(label!("import-file-empty")))?;
        let headings = rows.drain(..=at).next_back().unwrap_or_default().texts();
        // Exports that were printed or joined repeat their header.
        rows.retain(|row| {
            row.cells().next().is_none_or(|cell| headings.get(cell.column()).is_none_or(|heading| cell.text != heading))
                || row.texts() != headings
        });
        if rows.len() > limits::IMPORT_ROWS {
            return Err(too_large());
        }
        Ok(Self { headings, rows })
    }

    /// Each row below the header with its number, and a text for each column up to its last that is filled in.
    pub fn records(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        self.rows.iter().map(|row| (row.number, row.texts()))
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// As a product list.
    pub fn layout(&self) -> Layout {
        let mut filled = vec![false; self.headings.len()];
        for cell in self.rows.iter().flat_map(Row::cells) {
            if let Some(is_filled) = filled.get_mut(cell.column()) {
                *is_filled = true;
            }
        }
        Layout::of(&self.headings, &filled)
    }

    /// The first few values of a column.
    pub fn samples(&self, column: usize) -> Vec<String> {
        let cells = self.rows.iter().take(200).filter_map(|row| row.cells().find(|cell| cell.column() == column));
        cells.take(3).map(|cell| cell.text.chars().take(60).collect()).collect()
    }

    /// Replaces a cell, as if it had been corrected in the file.
    pub fn mend(&mut self, row: usize, column: usize, text: &str) -> Result<(), Invalid> {
        match self.place_of(row).filter(|_| column < self.headings.len()) {
            Some(at) => self.rows[at].replace(column, text),
            None => return Err(Invalid::new("invalid_mend", message!("import-no-such-cell", row = row.to_string()))),
        }
        Ok(())
    }

    /// Empty where there is none.
    pub fn text_at(&self, row: usize, column: usize) -> &str {
        let cell = self.row(row).and_then(|row| row.cells().find(|cell| cell.column() == column));
        cell.map_or("", |cell| cell.text)
    }

    /// About one cell. One beyond the last heading cannot be mended, and so is not named.
    pub fn problem(&self, row: usize, column: usize, invalid: Invalid) -> Problem {
        let heading = self.headings.get(column).map(String::as_str);
        let text = self.text_at(row, column).chars().take(QUOTED_CHARS).collect();
        let cell = heading.map(|_| Box::new(FaultyCell { column, text }));
        Problem { cell, ..Problem::new(Some(row), heading, invalid) }
    }

    /// The first column of the row that has a cell and no heading.
    pub(crate) fn stray_cell(&self, row: &Row) -> Option<(usize, Invalid)> {
        let stray = row.cells().find(|cell| cell.column() >= self.headings.len())?;
        Some((stray.column(), Invalid::new("too_many_cells", label!("import-too-many-cells"))))
    }

    pub(crate) fn row(&self, number: usize) -> Option<&Row> {
        self.rows.get(self.place_of(number)?)
    }

    fn place_of(&self, number: usize) -> Option<usize> {
        self.rows.binary_search_by_key(&number, |row| row.number).ok()
    }
}
