//! Rows as plain text.

use crate::rows::Row;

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
