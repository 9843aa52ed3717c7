//! One receipt layout, rendered as text, ESC/POS and PDF, and the links that reach printers.
//!
//! [`Receipt::blocks`] says what is on the paper, [`set`] breaks that into rows of a given width, and the
//! renderers only draw rows.

mod bitmap;
mod block;
mod code_page;
mod font;
mod layout;
pub mod link;
mod profile;
pub mod render;
mod report;
mod rows;
mod test_page;

pub use bitmap::Bitmap;
pub use block::{Block, RollDetail};
pub use code_page::CodePage;
pub use layout::{Branding, Proof, Receipt, Standing, method_name};
pub use profile::{Cutter, Preset, Profile, QrMode, presets};
pub use report::{report_blocks, report_title};
pub use rows::{Line, Row, set};
pub use test_page::test_page;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the QR code cannot be made: {0}")]
    Qr(qrcode::types::QrError),
    #[error("the printer commands cannot be built: {0}")]
    Commands(#[from] escpos::errors::PrinterError),
    #[error("the built-in font cannot be read")]
    Font,
}
