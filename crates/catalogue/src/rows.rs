//! A file's cells as they are held in memory, and the limits on that.

use sello_core::{Invalid, Message, limits, message};

/// What people write where they have no figure or code. Brazilian programs write `SEM GTIN`, as the NFC-e does.
const NOTHING: [&str; 6] = ["", "-", "–", "—", "n/a", "sem gtin"];
/// Room for a title, a date and some empty rows above the header.
pub(crate) const HEADER_WITHIN_ROWS: usize = 30;
/// Five million short cells. A workbook stores a text once, however many cells show it.
const HELD_BYTES: usize = 160 << 20;
const LEAST_CELL_BYTES: usize = 32;

/// How many of a row's texts are headings that such a file has.
pub(crate) type CountKnown = fn(&[String]) -> usize;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell<'t> {
    column: u16,
    pub text: &'t str,
    /// A spreadsheet held it as a number, so its point is a decimal mark.
    pub is_number: bool,
}

impl Cell<'_> {
    pub fn column(&self) -> usize {
        self.column.into()
    }
}

/// A long file has millions of cells, so a row keeps their texts end to end.
#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// As a spreadsheet counts them.
    pub number: usize,
    text: Box<str>,
    /// Only the cells that are not blank.
    ends: Box<[CellEnd]>,
}

/// A row that may still get cells.
#[derive(Default)]
struct OpenRow {
    number: usize,
    text: String,
    ends: Vec<CellEnd>,
}

#[derive(Debug, Clone, Copy)]
struct CellEnd {
    column: u16,
    is_number: bool,
    /// Where in its row's text.
    at: u32,
}

/// Gathers cells in the order of the file, and refuses more than a file may have.
#[derive(Default)]
pub(crate) struct Rows {
    rows: Vec<Row>,
    last: Option<OpenRow>,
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
        self.rows.len() + usize::from(self.last.is_some())
    }

    pub fn push(&mut self, number: usize, column: usize, text: &str, is_number: bool) -> Result<(), Invalid> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        self.held_bytes += text.len().max(LEAST_CELL_BYTES);
        if column >= limits::IMPORT_COLUMNS || self.held_bytes > HELD_BYTES {
            return Err(too_large());
        }
        self.rows.extend(self.last.take_if(|last| last.number != number).map(OpenRow::close));
        let row = self.last.get_or_insert_with(|| OpenRow { number, ..OpenRow::default() });
        row.push(Cell { column: column as u16, text, is_number });
        if self.count() > limits::IMPORT_ROWS + HEADER_WITHIN_ROWS { Err(too_large()) } else { Ok(()) }
    }

    /// The rows so far. They go on counting against the limit on memory.
    pub fn take(&mut self) -> Vec<Row> {
        self.rows.extend(self.last.take().map(OpenRow::close));
        std::mem::take(&mut self.rows)
    }
}

impl OpenRow {
    fn push(&mut self, Cell { column, text, is_number }: Cell) {
        self.text.push_str(text);
        self.ends.push(CellEnd { column, is_number, at: self.text.len() as u32 });
    }

    /// It copies, since shrinking in place would leave a gap behind every row.
    fn close(self) -> Row {
        Row { number: self.number, text: self.text.as_str().into(), ends: self.ends.as_slice().into() }
    }
}

impl Row {
    fn of<'t>(number: usize, cells: impl IntoIterator<Item = Cell<'t>>) -> Self {
        let mut row = OpenRow { number, ..OpenRow::default() };
        cells.into_iter().for_each(|cell| row.push(cell));
        row.close()
    }

    /// Only those that are not blank.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator {
        self.ends.iter().enumerate().map(|(place, &CellEnd { column, is_number, at })| {
            let start = place.checked_sub(1).map_or(0, |before| self.ends[before].at);
            Cell { column, text: &self.text[start as usize..at as usize], is_number }
        })
    }

    pub fn texts(&self) -> Vec<String> {
        let mut texts = vec![String::new(); self.cells().map(|cell| cell.column() + 1).max().unwrap_or(0)];
        for cell in self.cells() {
            texts[cell.column()] = cell.text.to_owned();
        }
        texts
    }

    /// Whether the column's cell says something.
    pub fn has(&self, column: Option<usize>) -> bool {
        self.cells().any(|cell| Some(cell.column()) == column && !says_nothing(cell.text))
    }

    /// `column` is within the limit.
    pub fn replace(&mut self, column: usize, text: &str) {
        let mut cells: Vec<Cell> = self.cells().filter(|cell| cell.column() != column).collect();
        if !text.trim().is_empty() {
            cells.push(Cell { column: column as u16, text: text.trim(), is_number: false });
            cells.sort_by_key(Cell::column);
        }
        *self = Self::of(self.number, cells);
    }

    /// How much it looks like a header: its known headings, and failing those its width.
    fn as_header(&self, count_known: CountKnown) -> (usize, usize) {
        let known = count_known(&self.texts());
        if known > 1 { (known, 0) } else { (0, self.cells().len().min(3)) }
    }
}

/// The likeliest header among the first rows, the earliest of equals, with its score.
pub(crate) fn header_of(rows: &[Row], count_known: CountKnown) -> Option<((usize, usize), usize)> {
    let scores = rows.iter().take(HEADER_WITHIN_ROWS).map(|row| row.as_header(count_known)).zip(0..HEADER_WITHIN_ROWS);
    scores.min_by_key(|(score, _)| std::cmp::Reverse(*score))
}
