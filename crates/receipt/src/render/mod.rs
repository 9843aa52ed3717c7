//! Rows as text, printer bytes and PDF.

pub(crate) mod escpos;
mod pdf;
mod qr;
mod raster;
mod text;

pub use self::{
    escpos::{DRAWER_PULSE, escpos},
    pdf::{Sheet, pdf},
    text::text,
};
