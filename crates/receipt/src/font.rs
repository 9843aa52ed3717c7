//! The built-in monospaced font.

use ab_glyph::{Font, FontRef, point};

use crate::{bitmap::Bitmap, error::Error, rows::Line};

/// Every glyph's width, as a share of the font size.
pub const ADVANCE: f32 = 1233.0 / 2048.0;
const LINE_DOTS: u32 = 30;

pub fn file(bold: bool) -> &'static [u8] {
    if bold { include_bytes!("../fonts/mono-bold.ttf") } else { include_bytes!("../fonts/mono-regular.ttf") }
}

/// `text` with a visible mark in place of each character that the font lacks.
pub fn drawable(text: &str, bold: bool) -> Result<String, Error> {
    let font = FontRef::try_from_slice(file(bold)).map_err(|_| Error::Font)?;
    Ok(text.chars().map(|c| if font.glyph_id(c).0 == 0 { char::REPLACEMENT_CHARACTER } else { c }).collect())
}

/// A line drawn on the printer's own grid, so that its amounts stay under the others.
pub fn draw(line: &Line, cell_dots: u32) -> Result<Bitmap, Error> {
    let font = FontRef::try_from_slice(file(line.bold)).map_err(|_| Error::Font)?;
    let size = cell_dots as f32 / ADVANCE * font.height_unscaled() / 2048.0;
    let width = line.text.chars().count() as u32 * cell_dots;
    let mut ink = vec![false; (width * LINE_DOTS) as usize];
    for (column, character) in (0..).zip(drawable(&line.text, line.bold)?.chars()) {
        let glyph = font.glyph_id(character).with_scale_and_position(size, point((column * cell_dots) as f32, 20.0));
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let x = x.wrapping_add_signed(corner.x as i32);
            let y = y.wrapping_add_signed(corner.y as i32);
            if coverage > 0.35 && x < width && y < LINE_DOTS {
                ink[(y * width + x) as usize] = true;
            }
        });
    }
    let stretch = if line.tall { 2 } else { 1 };
    Ok(Bitmap::from_fn(width, LINE_DOTS * stretch, |x, y| ink[(y / stretch * width + x) as usize] != line.inverse))
}
