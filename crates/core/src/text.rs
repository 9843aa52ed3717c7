//! Text that people type.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{invalid::Invalid, message, message::Label};

/// Trims `text` and refuses it if longer than `most_chars`. A NUL becomes a space, since no file can hold one.
pub fn optional(what: Label, text: &str, most_chars: usize) -> Result<String, Invalid> {
    let text = text.replace('\0', " ");
    let text = text.trim();
    if text.chars().count() > most_chars {
        return Err(Invalid::new("text_too_long", message!("text-too-long", what = what, most = most_chars)));
    }
    Ok(text.to_owned())
}

/// As [`optional`], and refuses blank text.
pub fn required(what: Label, text: &str, most_chars: usize) -> Result<String, Invalid> {
    match optional(what, text, most_chars)? {
        text if text.is_empty() => Err(Invalid::new("text_required", message!("text-required", what = what))),
        text => Ok(text),
    }
}

/// Lower case without accents, for searching.
pub fn fold(text: &str) -> String {
    without_accents(text).flat_map(char::to_lowercase).collect()
}

pub fn without_accents(text: &str) -> impl Iterator<Item = char> {
    text.nfd().filter(|c| !is_combining_mark(*c))
}
