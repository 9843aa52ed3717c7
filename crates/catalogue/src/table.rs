//! From a CSV or xlsx file to a header and rows.

use sello_core::{Invalid, label, limits};

use crate::{
    columns::{self, ColumnRole},
    delimited,
    rows::{CountKnown, Row, header_of, refuse, too_large},
    workbook,
};

pub struct Table {
    pub headings: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

impl Table {
    pub fn read(file: &[u8]) -> Result<Self, Invalid> {
        Self::read_by(file, |texts| {
            columns::recognise(texts).iter().filter(|role| **role != ColumnRole::Ignored).count()
        })
    }

    pub(crate) fn read_by(file: &[u8], count_known: CountKnown) -> Result<Self, Invalid> {
        let mut rows = match file {
            _ if file.len() > limits::IMPORT_BYTES => return Err(too_large()),
            [b'P', b'K', 3, 4, ..] => workbook::read(file, count_known)?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                return Err(refuse(label!("import-old-excel")));
            }
            _ => delimited::read(file, count_known)?,
        };
        let (_, at) = header_of(&rows, count_known).ok_or_else(|| refuse(label!("import-file-empty")))?;
        let headings = rows.drain(..=at).next_back().unwrap_or_default().texts();
        // Exports that were printed or joined repeat their header.
        rows.retain(|row| {
            row.cells.first().is_none_or(|cell| headings.get(cell.column()).is_none_or(|heading| cell.text != heading))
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

    pub fn guess_roles(&self) -> Vec<ColumnRole> {
        columns::recognise(&self.headings)
    }

    /// The first few values of a column.
    pub fn samples(&self, column: usize) -> Vec<String> {
        let cells = self.rows.iter().take(200).filter_map(|row| row.cells.iter().find(|cell| cell.column() == column));
        cells.take(3).map(|cell| cell.text.chars().take(60).collect()).collect()
    }
}
