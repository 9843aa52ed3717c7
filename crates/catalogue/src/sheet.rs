//! Tables that open in a spreadsheet with people's text staying text.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use sello_core::{Invalid, message};

/// A spreadsheet runs a cell that starts with one of these. The apostrophe is the guard itself.
const ACTIVE: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

pub enum Value {
    Text(String),
    /// A decimal with a point, or nothing.
    Number(String),
}

impl Value {
    /// A cell of another program's file, which may have a guard of its own.
    pub fn as_read(text: &str) -> Self {
        Self::Text(unguarded(text).into())
    }
}

pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

/// Drops the apostrophe that Sello, Shopify and Odoo put before what must stay text.
pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| rest.starts_with(ACTIVE) || rest.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(text)
}

fn unwritable(error: impl std::fmt::Display) -> Invalid {
    Invalid::new("unwritable_file", message!("file-unwritable", error = error.to_string()))
}

impl Sheet {
    pub fn write(&self, format: SheetFormat) -> Result<Vec<u8>, Invalid> {
        let mut writer = SheetWriter::new(format, &self.headings)?;
        for row in &self.rows {
            writer.add(row)?;
        }
        writer.finish()
    }

    /// A sheet of the workbook for each, under its name.
    pub fn workbook(sheets: &[(&str, Self)]) -> Result<Vec<u8>, Invalid> {
        let mut book = new_workbook().map_err(unwritable)?;
        for (name, sheet) in sheets {
            let page =
                add_sheet(&mut book, &sheet.headings).and_then(|page| page.set_name(*name)).map_err(unwritable)?;
            for (values, row) in sheet.rows.iter().zip(1..) {
                write_row(page, row, values).map_err(unwritable)?;
            }
        }
        book.save_to_buffer().map_err(unwritable)
    }

    pub fn csv(&self) -> Result<Vec<u8>, Invalid> {
        self.write(SheetFormat::Csv)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SheetFormat {
    #[default]
    Csv,
    /// Unlike CSV, it keeps a spreadsheet from turning barcodes into numbers.
    Xlsx,
}

/// Takes a row at a time, so that a long list is never whole in memory.
pub struct SheetWriter(Target);

enum Target {
    Csv(Box<csv::Writer<Vec<u8>>>),
    Xlsx { book: Box<Workbook>, rows: u32 },
}

impl SheetWriter {
    pub fn new(format: SheetFormat, headings: &[String]) -> Result<Self, Invalid> {
        Ok(Self(match format {
            SheetFormat::Csv => {
                // A skipped row goes back as it came, even with too many cells.
                let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
                writer.write_record(headings.iter().map(|heading| guarded(heading))).map_err(unwritable)?;
                Target::Csv(Box::new(writer))
            }
            SheetFormat::Xlsx => {
                let mut book = new_workbook().map_err(unwritable)?;
                add_sheet(&mut book, headings).map_err(unwritable)?;
                Target::Xlsx { book: Box::new(book), rows: 1 }
            }
        }))
    }

    pub fn add(&mut self, values: &[Value]) -> Result<(), Invalid> {
        match &mut self.0 {
            Target::Csv(writer) => {
                let fields = values.iter().map(|value| match value {
                    Value::Text(text) => guarded(text),
                    Value::Number(text) => printable(text),
                });
                writer.write_record(fields).map_err(unwritable)
            }
            Target::Xlsx { book, rows } => {
                *rows += 1;
                book.worksheet_from_index(0).and_then(|sheet| write_row(sheet, *rows - 1, values)).map_err(unwritable)
            }
        }
    }

    pub fn finish(self) -> Result<Vec<u8>, Invalid> {
        match self.0 {
            Target::Csv(writer) => writer.into_inner().map_err(unwritable),
            Target::Xlsx { mut book, .. } => book.save_to_buffer().map_err(unwritable),
        }
    }
}

/// The first release let a NUL into names, and a file with one is taken for no text file.
fn printable(text: &str) -> String {
    text.replace('\0', " ")
}

fn guarded(text: &str) -> String {
    if text.starts_with(ACTIVE) { format!("'{}", printable(text)) } else { printable(text) }
}

fn new_workbook() -> Result<Workbook, XlsxError> {
    let mut book = Workbook::new();
    // Fails here, and not with a panic further on, if no temporary file can be made.
    book.set_tempdir(std::env::temp_dir())?;
    Ok(book)
}

fn add_sheet<'b>(book: &'b mut Workbook, headings: &[String]) -> Result<&'b mut Worksheet, XlsxError> {
    let sheet = book.add_worksheet_with_constant_memory();
    sheet.write_row_with_format(0, 0, headings, &Format::new().set_bold())?.set_freeze_panes(1, 0)?;
    for (heading, column) in headings.iter().zip(0..) {
        sheet.set_column_width(column, if matches!(heading.as_str(), "name" | "key") { 40 } else { 16 })?;
    }
    Ok(sheet)
}

fn write_row(sheet: &mut Worksheet, row: u32, values: &[Value]) -> Result<(), XlsxError> {
    let as_text = Format::new().set_num_format("@");
    for (value, column) in values.iter().zip(0..) {
        match value {
            Value::Text(text) if text.starts_with('\'') => {
                sheet.write_with_format(row, column, format!("'{}", printable(text)), &as_text)?
            }
            Value::Text(text) => sheet.write_with_format(row, column, printable(text), &as_text)?,
            Value::Number(text) => sheet.write(row, column, text.parse::<f64>().ok())?,
        };
    }
    Ok(())
}
