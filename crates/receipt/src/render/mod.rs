//! Rows as text, printer bytes and PDF.

mod escpos;
mod pdf;
mod raster;

pub use self::{
    escpos::{DRAWER_PULSE, escpos},
    pdf::{Sheet, pdf},
};
use crate::Row;

/// Text has no pictures: a logo is left out, and a QR code is given as what it says.
pub fn text(rows: &[Row], columns: u32) -> String {
    let lines = rows.iter().flat_map(|row| match row {
        Row::Line(line) => vec![line.text.clone()],
        Row::Qr { text, .. } => {
            let characters: Vec<char> = format!("QR {text}").chars().collect();
            characters.chunks(columns as usize).map(String::from_iter).collect()
        }
        Row::Logo { .. } => Vec::new(),
    });
    lines.map(|line| line + "\n").collect()
}

/// Whole dots per QR module: as many as fit, up to a size that phones read easily.
fn module_dots(modules: u32, paper_dots: u32) -> u32 {
    (paper_dots / modules).clamp(1, 6)
}
