//! Pictures as `GS v 0` commands.

use crate::{bitmap::Bitmap, profile::Profile};

/// Draws `picture` `left` dots from the margin, each of its dots as `scale` × `scale`.
pub fn bands(picture: &Bitmap, scale: u32, left: u32, profile: &Profile) -> Vec<u8> {
    let width = (left + picture.width * scale).min(profile.dots);
    let row_bytes = width.div_ceil(8) as usize;
    let mut dots = vec![0_u8; row_bytes * (picture.height * scale) as usize];
    for &[x, y, length] in &picture.runs {
        for row in y * scale..(y + 1) * scale {
            for column in left + x * scale..(left + (x + length) * scale).min(width) {
                if let Some(byte) = dots.get_mut(row as usize * row_bytes + column as usize / 8) {
                    *byte |= 0x80 >> (column % 8);
                }
            }
        }
    }
    // Printers may obey a real-time command (DLE EOT, ENQ or DC4) even inside a picture. Moving one dot avoids it.
    for at in 1..dots.len() {
        if dots[at - 1] == 0x10 && matches!(dots[at], 0x04 | 0x05 | 0x14) {
            dots[at - 1] = 0x08;
        }
    }
    let mut commands = Vec::new();
    for band in dots.chunks((row_bytes * profile.band_rows as usize).max(1)) {
        commands.extend(b"\x1dv0\0");
        commands.extend((row_bytes as u16).to_le_bytes());
        commands.extend(((band.len() / row_bytes) as u16).to_le_bytes());
        commands.extend(band);
    }
    commands
}
