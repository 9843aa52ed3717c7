//! Text that people type.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::Invalid;

/// Trims `text` and refuses it if longer than `most_chars`. A NUL becomes a space, since no file can hold one.
pub fn optional(what: &str, text: &str, most_chars: usize) -> Result<String, Invalid> {
    let text = text.replace('\0', " ");
    let text = text.trim();
    if text.chars().count() > most_chars {
        return Err(Invalid::new("text_too_long", format!("The {what} may have at most {most_chars} characters.")));
    }
    Ok(text.to_owned())
}

/// As [`optional`], and refuses blank text.
pub fn required(what: &str, text: &str, most_chars: usize) -> Result<String, Invalid> {
    match optional(what, text, most_chars)? {
        text if text.is_empty() => Err(Invalid::new("text_required", format!("The {what} cannot be empty."))),
        text => Ok(text),
    }
}

/// Lower case without accents, for searching.
pub fn fold(text: &str) -> String {
    text.nfd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase).collect()
}
