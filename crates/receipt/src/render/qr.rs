//! How large a QR code is drawn.

use crate::bitmap::QR_MARGIN_MODULES;

/// At 203 dpi. On a 180 dpi printer everything comes out an eighth larger.
const DOTS_PER_MM: u32 = 8;

/// Whole dots per QR module: the fewest that reach `side_mm`, or else as many as fit, up to a size that phones read easily.
pub fn module_dots(modules: u32, side_mm: Option<u32>, paper_dots: u32) -> u32 {
    let wanted = side_mm.map_or(6, |mm| (mm * DOTS_PER_MM).div_ceil(modules - 2 * QR_MARGIN_MODULES));
    (paper_dots / modules).clamp(1, wanted.max(1))
}
