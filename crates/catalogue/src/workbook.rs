//! The rows of an xlsx file. It is a zip file, so a small one can hold a great deal, and is measured before it is read.

use std::io::{BufRead, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use quick_xml::events::Event;
use sello_core::{Invalid, limits, message};

use crate::rows::{CountKnown, Row, Rows, header_of, refuse, row_too_long, too_large};

/// Sheets are read a cell at a time, so this only bounds the time that takes.
const SHEET_BYTES: u64 = 8 * limits::IMPORT_BYTES as u64;
/// Texts, styles and the rest are held whole. These are what 250,000 products with four texts of their own need.
const HELD_BYTES: usize = 48 << 20;
const HELD_TAGS: usize = 4 * 4 * limits::IMPORT_ROWS + 100_000;

fn broken(error: impl std::fmt::Display) -> Invalid {
    refuse(message!("import-xlsx-unreadable", error = error.to_string()))
}

fn measure(file: &[u8]) -> Result<(), Invalid> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(broken)?;
    let mut sheet_room = SHEET_BYTES;
    let mut held_bytes = 0;
    let mut held_tags = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(broken)?;
        if part.name().starts_with("xl/worksheets/") && part.name().ends_with(".xml") {
            sheet_room -= measure_sheet(part, sheet_room)?;
            continue;
        }
        let mut part = BufReader::new(part);
        while let chunk @ [_, ..] = part.fill_buf().map_err(broken)? {
            let length = chunk.len();
            held_bytes += length;
            held_tags += chunk.iter().filter(|byte| **byte == b'<').count();
            if held_bytes > HELD_BYTES || held_tags > HELD_TAGS {
                return Err(too_large());
            }
            part.consume(length);
        }
    }
    Ok(())
}

/// Returns its size, which is at most `room`.
fn measure_sheet(sheet: impl Read, room: u64) -> Result<u64, Invalid> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(sheet).take(limits::IMPORT_ROW_BYTES));
    let mut buffer = Vec::new();
    let mut rows = 0;
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        if reader.get_ref().limit() == 0 {
            return Err(row_too_long(rows + 1));
        }
        if reader.buffer_position() > room {
            return Err(too_large());
        }
        let is_between_cells = match event.map_err(broken)? {
            Event::Eof => return Ok(reader.buffer_position()),
            Event::End(tag) => tag.local_name().as_ref() == "row",
            Event::Empty(tag) => tag.local_name().as_ref() == "row",
            _ => false,
        };
        if is_between_cells {
            rows += 1;
            reader.get_mut().set_limit(limits::IMPORT_ROW_BYTES);
        }
    }
}

/// The sheet with the likeliest header.
pub(crate) fn read(file: &[u8], count_known: CountKnown) -> Result<Vec<Row>, Invalid> {
    measure(file)?;
    let mut book = Xlsx::new(Cursor::new(file)).map_err(broken)?;
    let mut best = Vec::new();
    let mut rows = Rows::default();
    for name in book.sheet_names() {
        // A sheet that is only a chart has no cells.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };

        while let Some(cell) = cells.next_cell().map_err(broken)? {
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
            let number = cell.get_position().0 as usize + 1;
            let column = cell.get_position().1 as usize;
            rows.push(number, column, &text, is_number)?;
        }
        let rows = rows.take();
        let score = |rows| header_of(rows, count_known).map(|(score, _)| score);
        if score(&rows) > score(&best) {
            best = rows;
        }
    }
    Ok(best)
}
