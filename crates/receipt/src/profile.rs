//! What differs from one printer model to the next.

use sello_core::{Invalid, label, message, message::Label};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::code_page::CodePage;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub columns: u32,
    /// The printable width.
    pub dots: u32,
    pub code_page: CodePage,
    /// The `n` of `ESC t n`, which differs by maker.
    pub code_page_number: u8,
    pub cutter: Cutter,
    pub qr: QrMode,
    /// Pictures go out in bands of this many rows, so they cannot overrun the printer's buffer.
    pub band_rows: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cutter {
    None,
    Partial,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum QrMode {
    Raster,
    Native,
}

#[derive(Debug, Clone)]
pub struct Preset {
    pub name: Label,
    pub profile: Profile,
}

impl Profile {
    pub const ROLL_80: Self = Self {
        columns: 48,
        dots: 576,
        code_page: CodePage::Pc858,
        code_page_number: 19,
        cutter: Cutter::Partial,
        qr: QrMode::Raster,
        band_rows: 128,
    };
    pub const ROLL_58: Self = Self { columns: 32, dots: 384, cutter: Cutter::None, ..Self::ROLL_80 };

    pub fn check(&self) -> Result<(), Invalid> {
        let ranges =
            [("columns", self.columns, 30, 64), ("dots", self.dots, 360, 832), ("band_rows", self.band_rows, 8, 960)];
        match ranges.iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((name, _, least, most)) => Err(Invalid::new(
                "invalid_printer",
                message!("out-of-range", name = *name, least = least.to_string(), most = most.to_string()),
            )),
            None if self.dots < self.columns * 9 => {
                Err(Invalid::new("invalid_printer", label!("printer-columns-do-not-fit")))
            }
            None => Ok(()),
        }
    }
}

/// Widths and page numbers are from escpos-printer-db (CC BY 4.0).
pub fn presets() -> Vec<Preset> {
    let epson = Profile { qr: QrMode::Native, band_rows: 960, ..Profile::ROLL_80 };
    vec![
        Preset { name: label!("printer-generic-80"), profile: Profile::ROLL_80 },
        Preset { name: label!("printer-generic-58"), profile: Profile::ROLL_58 },
        Preset { name: Label::Verbatim("Epson TM-T20"), profile: epson },
        Preset { name: Label::Verbatim("Epson TM-T88"), profile: Profile { columns: 42, dots: 512, ..epson } },
    ]
}
