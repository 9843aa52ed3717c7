//! A code as the bars that a scanner reads.

use barcoders::sym::{code128::Code128, ean8::EAN8, ean13::EAN13};
use sello_core::barcode;

use crate::bitmap::Bitmap;

/// How `barcoders` is told to use Code 128's letters, or to pack two digits into each symbol.
const CODE_SET_B: char = '\u{181}';
const CODE_SET_C: char = '\u{106}';
/// EAN-13 needs this much white on its left, and no symbology needs more.
const QUIET_MODULES: usize = 11;

/// Whether each module is black, with the quiet zones.
pub(crate) struct Bars(Vec<bool>);

impl Bars {
    /// EAN where the code is one, and otherwise Code 128. `None` unless it is printable ASCII.
    pub fn of(code: &str) -> Option<Self> {
        let is_digits = code.bytes().all(|byte| byte.is_ascii_digit());
        let modules = match code.len() {
            _ if code.is_empty() || !code.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => return None,
            8 if barcode::is_gtin(code) => EAN8::new(&code[..7]).ok()?.encode(),
            12 | 13 if barcode::is_gtin(code) => EAN13::new(&format!("{code:0>13}")[..12]).ok()?.encode(),
            length if is_digits && length.is_multiple_of(2) => {
                Code128::new(format!("{CODE_SET_C}{code}")).ok()?.encode()
            }
            _ => Code128::new(format!("{CODE_SET_B}{code}")).ok()?.encode(),
        };
        let quiet = [false; QUIET_MODULES];
        Some(Self(quiet.into_iter().chain(modules.into_iter().map(|module| module == 1)).chain(quiet).collect()))
    }

    pub fn modules(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn picture(&self, module_dots: u32, height_dots: u32) -> Bitmap {
        Bitmap::from_fn(self.modules() * module_dots, height_dots, |x, _| self.0[(x / module_dots) as usize])
    }
}
