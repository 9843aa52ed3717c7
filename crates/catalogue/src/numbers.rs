//! Numbers as a file writes them.

use sello_core::{Invalid, message, number::Number};

use crate::rows::Cell;

/// The decimal mark that a file uses, where its numbers show it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Notation(Option<char>);

/// Drops currency signs and codes, units, and the spaces and apostrophes that group thousands.
fn bare(text: &str) -> String {
    let text = text.replace('\u{2212}', "-").replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
    let is_ornament = |c: char| c.is_alphabetic() || "$€£¥%+".contains(c);
    let is_negative = text.ends_with('-') || text.starts_with('-') || (text.starts_with('(') && text.ends_with(')'));
    let digits = text.trim_matches(['-', '(', ')']).trim_matches(is_ornament);
    if is_negative { format!("-{digits}") } else { digits.to_owned() }
}

/// `1.250` and `1,250` are a thousand to some and one to others.
fn is_ambiguous(number: &str) -> bool {
    number.trim_start_matches('-').split_once(['.', ',']).is_some_and(|(whole, fraction)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && fraction.len() == 3
            && !fraction.contains(['.', ','])
    })
}

impl Notation {
    pub fn of<'c>(cells: impl Iterator<Item = Cell<'c>>) -> Self {
        let numbers = cells.filter(|cell| !cell.is_number).map(|cell| bare(cell.text)).filter(|it| !is_ambiguous(it));
        let mut marks = numbers.filter_map(|number| {
            number.chars().rfind(|c| ".,".contains(*c)).filter(|mark| number.matches(*mark).count() == 1)
        });
        Self(marks.next().filter(|first| marks.all(|mark| mark == *first)))
    }

    pub fn read(self, cell: Cell) -> Result<Number, Invalid> {
        let number = bare(cell.text);
        let unreadable = |_| Invalid::new("invalid_number", message!("number-invalid", typed = cell.text));
        match self.0 {
            _ if cell.is_number || !is_ambiguous(&number) => number.parse().map_err(unreadable),
            Some(mark) if number.contains(mark) => number.replace(',', ".").parse(),
            Some(_) => number.replace(['.', ','], "").parse(),
            None => {
                // With any other number of decimals than three, it is read one way.
                let shorter = number.strip_suffix('0').map(String::from);
                let fraction = shorter.unwrap_or_else(|| format!("{number}0"));
                let thousands = number.replace(['.', ','], "");
                Err(Invalid::new(
                    "ambiguous_number",
                    message!("number-ambiguous", typed = cell.text, decimal = fraction, whole = thousands),
                ))
            }
        }
    }
}
