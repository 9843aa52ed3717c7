//! From a CSV or xlsx file to a header and rows.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use sello_core::{Invalid, limits};

use crate::{Role, columns};

/// Room for a title, a date and some empty rows above the header.
const HEADER_WITHIN_ROWS: usize = 30;
/// A workbook is a zip file, so a small one can hold a great deal.
const UNPACKED_BYTES: u64 = 8 * limits::IMPORT_BYTES as u64;

/// A workbook stores a text once, however many cells show it.
const HELD_BYTES: usize = 256 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub column: usize,
    pub text: String,
    /// A spreadsheet held it as a number, so its point is a decimal mark.
    pub is_number: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// As a spreadsheet counts them.
    pub number: usize,
    /// Only those that are not blank.
    pub cells: Vec<Cell>,
}

pub struct Table {
    pub headings: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

fn refuse(message: impl Into<String>) -> Invalid {
    Invalid::new("unreadable_file", message)
}

fn too_large() -> Invalid {
    let (megabytes, rows, columns) = (limits::IMPORT_BYTES >> 20, limits::IMPORT_ROWS, limits::IMPORT_COLUMNS);
    Invalid::new(
        "file_too_large",
        format!("A file has at most {megabytes} MB, {rows} rows and {columns} columns. Split it."),
    )
}

impl Row {
    /// `room` is what is left of [`HELD_BYTES`].
    fn push(&mut self, column: usize, text: &str, is_number: bool, room: &mut usize) -> Result<(), Invalid> {
        match text.trim() {
            "" => {}
            _ if column >= limits::IMPORT_COLUMNS => return Err(too_large()),
            text => {
                *room = room.checked_sub(text.len() + size_of::<Cell>()).ok_or_else(too_large)?;
                self.cells.push(Cell { column, text: text.to_owned(), is_number });
            }
        }
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        let mut texts = vec![String::new(); self.cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0)];
        self.cells.iter().for_each(|cell| texts[cell.column].clone_from(&cell.text));
        texts
    }

    /// How much it looks like a header: its known headings, and failing those its width.
    fn as_header(&self) -> (usize, usize) {
        let known = columns::recognise(&self.texts()).iter().filter(|role| **role != Role::Ignored).count();
        if known > 1 { (known, 0) } else { (0, self.cells.len().min(3)) }
    }
}

/// The likeliest header among the first rows, the earliest of equals, with its score.
fn header_of(rows: &[Row]) -> Option<((usize, usize), usize)> {
    let scores = rows.iter().take(HEADER_WITHIN_ROWS).map(Row::as_header).zip(0..HEADER_WITHIN_ROWS);
    scores.min_by_key(|(score, _)| std::cmp::Reverse(*score))
}

impl Table {
    pub fn read(file: &[u8]) -> Result<Self, Invalid> {
        let mut rows = match file {
            _ if file.len() > limits::IMPORT_BYTES => return Err(too_large()),
            [b'P', b'K', 3, 4, ..] => workbook(file)?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                return Err(refuse("This is an old or locked Excel file. Save it as .xlsx or CSV, with no password."));
            }
            _ => delimited(file)?,
        };
        let (_, at) = header_of(&rows).ok_or_else(|| refuse("The file is empty."))?;
        let headings = rows.drain(..=at).next_back().unwrap_or_default().texts();
        // Exports that were printed or joined repeat their header.
        rows.retain(|row| {
            row.cells.first().is_none_or(|cell| headings.get(cell.column) != Some(&cell.text))
                || row.texts() != headings
        });
        Ok(Self { headings, rows })
    }

    /// Each row below the header with its number, and a text for each column up to its last that is filled in.
    pub fn records(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        self.rows.iter().map(|row| (row.number, row.texts()))
    }

    pub fn guess_roles(&self) -> Vec<Role> {
        columns::recognise(&self.headings)
    }

    /// The first few values of a column.
    pub fn samples(&self, column: usize) -> Vec<String> {
        let cells = self.rows.iter().take(200).filter_map(|row| row.cells.iter().find(|cell| cell.column == column));
        cells.take(3).map(|cell| cell.text.chars().take(60).collect()).collect()
    }
}

fn delimited(file: &[u8]) -> Result<Vec<Row>, Invalid> {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(file, true);
    // The hint is for Western Europe and the Americas; a byte-order mark overrules the guess.
    let (text, ..) = detector.guess(Some(b"es"), true).decode(file);
    if text.contains('\0') {
        return Err(refuse("This is not a CSV or .xlsx file."));
    }
    let score = |separator: &u8| header_of(&split(&text, *separator, HEADER_WITHIN_ROWS).ok()?).map(|(score, _)| score);
    let separator = [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',');
    split(&text, separator, usize::MAX)
}

fn split(text: &str, separator: u8, most: usize) -> Result<Vec<Row>, Invalid> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record, mut number, mut end) = (Vec::new(), csv::StringRecord::new(), 0, 0_usize);
    let mut room = HELD_BYTES;
    while rows.len() < most && reader.read_record(&mut record).map_err(|error| refuse(error.to_string()))? {
        // The reader skips empty lines, which a spreadsheet counts. It may stop between CR and LF.
        let start = end.saturating_sub(1);
        end = reader.position().byte() as usize;
        let raw = text.get(start..end).unwrap_or_default();
        let gap = &raw[..raw.len() - raw.trim_start_matches(['\r', '\n']).len()];
        number += gap.replace("\r\n", "\n").len().max(1) + usize::from(number == 0 && !gap.is_empty());
        if end == text.len() && raw.matches('"').count() % 2 == 1 && record.iter().any(|field| field.contains('\n')) {
            return Err(refuse(format!("A quotation mark in row {number} is never closed.")));
        }
        let mut row = Row { number, cells: Vec::new() };
        record.iter().enumerate().try_for_each(|(column, text)| row.push(column, text, false, &mut room))?;
        rows.extend((!row.cells.is_empty()).then_some(row));
        if rows.len() > limits::IMPORT_ROWS {
            return Err(too_large());
        }
    }
    Ok(rows)
}

/// The sheet with the likeliest header.
fn workbook(file: &[u8]) -> Result<Vec<Row>, Invalid> {
    let broken = |error: &dyn std::fmt::Display| refuse(format!("This is not a readable .xlsx file: {error}."));
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(file)).map_err(|e| broken(&e))?, UNPACKED_BYTES);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|e| broken(&e))?.take(room + 1);
        room = room.checked_sub(io::copy(&mut part, &mut io::sink()).map_err(|e| broken(&e))?).ok_or_else(too_large)?;
    }
    let mut book = Xlsx::new(Cursor::new(file)).map_err(|e| broken(&e))?;
    let (mut best, mut room) = (Vec::new(), HELD_BYTES);
    for name in book.sheet_names() {
        // A sheet that is only a chart has no cells.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let mut rows: Vec<Row> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(|e| broken(&e))? {
            let (text, is_number) = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::Int(integer) => (integer.to_string(), true),
                // A spreadsheet shows 15 digits, and beyond them has lost a code's last ones.
                DataRef::Float(float) if float.abs() >= 1e15 => (format!("{float:E}"), true),
                DataRef::Float(float) => (format!("{float:.14e}").parse().unwrap_or(*float).to_string(), true),
                DataRef::Bool(flag) => (flag.to_string(), false),
                DataRef::SharedString(text) => ((*text).to_owned(), false),
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                    (text.clone(), false)
                }
                DataRef::DateTime(_) => ("#DATE".to_owned(), false),
                DataRef::Error(error) => (error.to_string(), false),
            };
            let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            if rows.last().is_none_or(|row| row.number != number) {
                rows.push(Row { number, cells: Vec::new() });
            }
            rows.last_mut().map_or(Ok(()), |row| row.push(column, &text, is_number, &mut room))?;
            if rows.len() > limits::IMPORT_ROWS {
                return Err(too_large());
            }
        }
        rows.retain(|row| !row.cells.is_empty());
        if header_of(&rows).map(|(score, _)| score) > header_of(&best).map(|(score, _)| score) {
            best = rows;
        }
    }
    Ok(best)
}
