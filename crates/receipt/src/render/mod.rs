//! Rows as text, printer bytes and PDF.

mod drawing;
pub(crate) mod escpos;
mod label_sheets;
mod pdf;
mod qr;
mod raster;
mod text;

pub use self::{
    escpos::{DRAWER_PULSE, escpos},
    label_sheets::{LabelKind, LabelSheet, label_pdf},
    pdf::{Sheet, pdf},
    text::text,
};
