//! Text that people type.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{card_number, invalid::Invalid, label, limits, message, message::Label};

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

/// As [`optional`]. A card may be swiped at a keyboard's reader while any field has the focus, so its number is masked.
pub fn remark(what: Label, text: &str, most_chars: usize) -> Result<String, Invalid> {
    Ok(card_number::masked_text(&optional(what, text, most_chars)?))
}

/// Why something was done: a [`remark`] that may not be blank.
pub fn reason(text: &str) -> Result<String, Invalid> {
    Ok(card_number::masked_text(&required(label!("noun-reason"), text, limits::NOTE_CHARS)?))
}

/// Lower case without accents, for searching.
pub fn fold(text: &str) -> String {
    without_accents(text).flat_map(char::to_lowercase).collect()
}

pub fn without_accents(text: &str) -> impl Iterator<Item = char> {
    text.nfd().filter(|c| !is_combining_mark(*c))
}
