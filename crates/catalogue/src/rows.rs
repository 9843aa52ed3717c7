//! A file's cells as they are held in memory, and the limits on that.

use compact_str::CompactString;
use sello_core::{Invalid, Message, limits, message};

/// What people write where they have no figure or code. Brazilian programs write `SEM GTIN`, as the NFC-e does.
const NOTHING: [&str; 6] = ["", "-", "–", "—", "n/a", "sem gtin"];
/// Room for a title, a date and some empty rows above the header.
pub(crate) const HEADER_WITHIN_ROWS: usize = 30;
/// Five million short cells. A workbook stores a text once, however many cells show it.
const HELD_BYTES: usize = 160 << 20;

/// How many of a row's texts are headings that such a file has.
pub(crate) type CountKnown = fn(&[String]) -> usize;

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    column: u16,
    pub text: CompactString,
    /// A spreadsheet held it as a number, so its point is a decimal mark.
    pub is_number: bool,
}

impl Cell {
    pub fn column(&self) -> usize {
        self.column.into()
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// As a spreadsheet counts them.
    pub number: usize,
    /// Only those that are not blank.
    pub cells: Vec<Cell>,
}

/// Gathers cells in the order of the file, and refuses more than a file may have.
#[derive(Default)]
pub(crate) struct Rows {
    rows: Vec<Row>,
    held_bytes: usize,
}

pub(crate) fn says_nothing(typed: &str) -> bool {
    NOTHING.iter().any(|nothing| nothing.eq_ignore_ascii_case(typed.trim()))
}

pub(crate) fn refuse(message: impl Into<Message>) -> Invalid {
    Invalid::new("unreadable_file", message)
}

pub(crate) fn too_large() -> Invalid {
    Invalid::new(
        "file_too_large",
        message!(
            "import-too-large",
            megabytes = limits::IMPORT_BYTES >> 20,
            rows = limits::IMPORT_ROWS,
            columns = limits::IMPORT_COLUMNS
        ),
    )
}

pub(crate) fn row_too_long(number: usize) -> Invalid {
    let message = message!("import-row-too-long", row = number.to_string());
    Invalid::new("file_too_large", message)
}

impl Rows {
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn push(&mut self, number: usize, column: usize, text: &str, is_number: bool) -> Result<(), Invalid> {
        let text = CompactString::new(text.trim());
        if text.is_empty() {
            return Ok(());
        }
        self.held_bytes += size_of::<Cell>() + if text.is_heap_allocated() { text.len() } else { 0 };
        if column >= limits::IMPORT_COLUMNS || self.held_bytes > HELD_BYTES {
            return Err(too_large());
        }
        let cell = Cell { column: column as u16, text, is_number };
        match self.rows.last_mut() {
            Some(row) if row.number == number => row.cells.push(cell),
            Some(row) => {
                row.cells.shrink_to_fit();
                self.rows.push(Row { number, cells: vec![cell] });
            }
            None => self.rows.push(Row { number, cells: vec![cell] }),
        }
        if self.rows.len() > limits::IMPORT_ROWS + HEADER_WITHIN_ROWS { Err(too_large()) } else { Ok(()) }
    }

    /// The rows so far. They go on counting against the limit on memory.
    pub fn take(&mut self) -> Vec<Row> {
        std::mem::take(&mut self.rows)
    }
}

impl Row {
    pub fn texts(&self) -> Vec<String> {
        let mut texts = vec![String::new(); self.cells.iter().map(|cell| cell.column() + 1).max().unwrap_or(0)];
        for cell in &self.cells {
            texts[cell.column()] = cell.text.to_string();
        }
        texts
    }

    /// Whether the column's cell says something.
    pub fn has(&self, column: Option<usize>) -> bool {
        self.cells.iter().any(|cell| Some(cell.column()) == column && !says_nothing(&cell.text))
    }

    /// `column` is within the limit.
    pub fn replace(&mut self, column: usize, text: &str) {
        self.cells.retain(|cell| cell.column() != column);
        if !text.trim().is_empty() {
            self.cells.push(Cell { column: column as u16, text: text.trim().into(), is_number: false });
            self.cells.sort_by_key(Cell::column);
        }
    }

    /// How much it looks like a header: its known headings, and failing those its width.
    fn as_header(&self, count_known: CountKnown) -> (usize, usize) {
        let known = count_known(&self.texts());
        if known > 1 { (known, 0) } else { (0, self.cells.len().min(3)) }
    }
}

/// The likeliest header among the first rows, the earliest of equals, with its score.
pub(crate) fn header_of(rows: &[Row], count_known: CountKnown) -> Option<((usize, usize), usize)> {
    let scores = rows.iter().take(HEADER_WITHIN_ROWS).map(|row| row.as_header(count_known)).zip(0..HEADER_WITHIN_ROWS);
    scores.min_by_key(|(score, _)| std::cmp::Reverse(*score))
}
