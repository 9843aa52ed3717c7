//! Rows as text, printer bytes and PDF.

mod escpos;
mod pdf;
mod raster;

pub use self::{
    escpos::{DRAWER_PULSE, escpos},
    pdf::{Sheet, pdf},
};
use crate::{Row, bitmap::QR_MARGIN_MODULES};

/// At 203 dpi. On a 180 dpi printer everything comes out an eighth larger.
const DOTS_PER_MM: u32 = 8;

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

/// Whole dots per QR module: the fewest that reach `side_mm`, or else as many as fit, up to a size that phones read easily.
fn module_dots(modules: u32, side_mm: Option<u32>, paper_dots: u32) -> u32 {
    let wanted = side_mm.map_or(6, |mm| (mm * DOTS_PER_MM).div_ceil(modules - 2 * QR_MARGIN_MODULES));
    (paper_dots / modules).clamp(1, wanted.max(1))
}
