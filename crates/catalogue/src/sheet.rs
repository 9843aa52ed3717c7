//! Tables that open in a spreadsheet with people's text staying text.

use rust_xlsxwriter::{Format, Workbook, XlsxError};
use sello_core::Invalid;

/// A spreadsheet runs a cell that starts with one of these. The apostrophe is the guard itself.
const ACTIVE: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

pub enum Value {
    Text(String),
    /// A decimal with a point, or nothing.
    Number(String),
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
    Invalid::new("unwritable_file", format!("The file cannot be written: {error}."))
}

impl Sheet {
    pub fn csv(&self) -> Result<Vec<u8>, Invalid> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&self.headings).map_err(unwritable)?;
        for row in &self.rows {
            let fields = row.iter().map(|value| match value {
                Value::Text(text) if text.starts_with(ACTIVE) => format!("'{text}"),
                Value::Text(text) | Value::Number(text) => text.clone(),
            });
            writer.write_record(fields).map_err(unwritable)?;
        }
        writer.into_inner().map_err(unwritable)
    }

    /// Unlike CSV, it keeps a spreadsheet from turning barcodes into numbers.
    pub fn xlsx(&self) -> Result<Vec<u8>, Invalid> {
        let write = || -> Result<Vec<u8>, XlsxError> {
            let (mut book, as_text) = (Workbook::new(), Format::new().set_num_format("@"));
            let sheet = book.add_worksheet();
            sheet.write_row_with_format(0, 0, &self.headings, &Format::new().set_bold())?.set_freeze_panes(1, 0)?;
            for (values, row) in self.rows.iter().zip(1..) {
                for (value, column) in values.iter().zip(0..) {
                    match value {
                        Value::Text(text) if text.starts_with('\'') => {
                            sheet.write_with_format(row, column, format!("'{text}"), &as_text)?
                        }
                        Value::Text(text) => sheet.write_with_format(row, column, text, &as_text)?,
                        Value::Number(text) => sheet.write(row, column, text.parse::<f64>().ok())?,
                    };
                }
            }
            sheet.autofit();
            book.save_to_buffer()
        };
        write().map_err(unwritable)
    }
}
