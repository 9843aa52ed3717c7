//! The labels that a shop's scales print: an EAN-13 that holds an item's number, and its weight or its price.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    barcode::{check_digit, is_gtin},
    invalid::Invalid,
    message,
    money::{Money, Quantity},
};

const DIGITS: usize = 13;
const ITEM: char = 'I';
const GRAMS: char = 'W';
const PRICE: char = 'P';
const IGNORED: char = 'X';
const CHECK: char = 'C';

/// What each digit of a label means, such as `20IIIIIWWWWWC`. It starts with digits that every such label has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Layout(String);

#[derive(Debug, PartialEq, Eq)]
pub struct ScaleLabel {
    pub layout: Layout,
    /// With its leading zeros.
    pub item: String,
    /// The label as it would be for nothing weighed, which some catalogues hold as the product's barcode.
    pub base_code: String,
    pub measure: Measure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Weight(Quantity),
    Price(Money),
}

impl Layout {
    /// Five digits of item and five of grams.
    pub fn of_weight(prefix: u8) -> Self {
        Self(format!("{prefix:02}IIIIIWWWWWC"))
    }

    pub fn of_price(prefix: u8) -> Self {
        Self(format!("{prefix:02}IIIIIPPPPPC"))
    }

    fn prefix(&self) -> &str {
        self.0.trim_end_matches(char::is_alphabetic)
    }

    /// One label could be read by both.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.prefix().starts_with(other.prefix()) || other.prefix().starts_with(self.prefix())
    }

    fn read(&self, code: &str) -> Option<ScaleLabel> {
        if code.len() != DIGITS || !is_gtin(code) || !code.starts_with(self.prefix()) {
            return None;
        }
        let meanings = || self.0.chars().zip(code.chars());
        let field = |letter| meanings().filter(|(meaning, _)| *meaning == letter).map(|(_, digit)| digit).collect();
        let value_letter = if self.0.contains(GRAMS) { GRAMS } else { PRICE };
        let value: String = field(value_letter);
        let value = value.parse().ok().filter(|value| *value > 0)?;
        let unweighed = meanings().take(DIGITS - 1).map(|(meaning, digit)| match meaning {
            GRAMS | PRICE | IGNORED => '0',
            _ => digit,
        });
        let unweighed: String = unweighed.collect();
        Some(ScaleLabel {
            layout: self.clone(),
            item: field(ITEM),
            base_code: format!("{unweighed}{}", check_digit(&unweighed)),
            measure: if value_letter == GRAMS {
                Measure::Weight(Quantity(value))
            } else {
                Measure::Price(Money(value))
            },
        })
    }
}

impl FromStr for Layout {
    type Err = Invalid;

    fn from_str(typed: &str) -> Result<Self, Invalid> {
        let layout = Self(typed.replace([' ', '-'], "").to_ascii_uppercase());
        let fields = layout.0[layout.prefix().len()..].strip_suffix(CHECK).unwrap_or_default();
        // GS1 keeps these prefixes for a shop's own use, so no maker's barcode is taken for a label.
        let is_in_store = layout.0.starts_with('2') || layout.0.starts_with("02");
        let is_sound = layout.0.len() == DIGITS
            && is_in_store
            && layout.prefix().bytes().all(|byte| byte.is_ascii_digit())
            && fields.chars().all(|letter| [ITEM, GRAMS, PRICE, IGNORED].contains(&letter))
            && fields.contains(ITEM)
            && fields.contains(GRAMS) != fields.contains(PRICE);
        if !is_sound {
            let shown: String = typed.chars().take(2 * DIGITS).collect();
            return Err(Invalid::new("invalid_rules", message!("scale-layout-invalid", layout = shown)));
        }
        Ok(layout)
    }
}

impl TryFrom<String> for Layout {
    type Error = Invalid;

    fn try_from(typed: String) -> Result<Self, Invalid> {
        typed.parse()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl ScaleLabel {
    pub fn read(code: &str, layouts: &[Layout]) -> Option<Self> {
        layouts.iter().find_map(|layout| layout.read(code.trim()))
    }

    /// Every way of writing the item's number, the label's own first.
    pub fn skus(&self) -> impl Iterator<Item = String> {
        let number = self.item.trim_start_matches('0');
        let padded = (number.len().max(1)..=DIGITS).map(move |width| format!("{number:0>width$}"));
        std::iter::once(self.item.clone()).chain(padded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(code: &str, layout: &str) -> Option<(String, Measure)> {
        ScaleLabel::read(code, &[layout.parse().unwrap()]).map(|label| (label.item, label.measure))
    }

    #[test]
    fn a_label_is_read_by_its_layout_and_only_if_it_checks() {
        assert_eq!(read("2010005003478", "20IIIIIWWWWWC"), Some(("10005".into(), Measure::Weight(Quantity(347)))));
        assert_eq!(read("2014900002840", "2 iiii x pppppp c"), Some(("0149".into(), Measure::Price(Money(284)))));
        assert_eq!(read("2010005003478", "21IIIIIWWWWWC"), None);
        assert_eq!(read("2010005003479", "20IIIIIWWWWWC"), None);
    }

    #[test]
    fn a_label_knows_its_base_code_and_each_spelling_of_its_item() {
        let label = ScaleLabel::read("2100001027506", &[Layout::of_weight(21)]).unwrap();
        assert_eq!(label.base_code, "2100001000004");
        assert_eq!(label.skus().take(4).collect::<Vec<_>>(), ["00001", "1", "01", "001"]);
    }

    #[test]
    fn a_layout_that_cannot_be_read_is_refused() {
        for typed in
            ["", "20IIIIIWWWWW", "78IIIIIWWWWWC", "20IIIIIWWPPPC", "20XXXXXWWWWWC", "2I0IIIIWWWWWC", "2éIIIIWWWWWC"]
        {
            assert!(typed.parse::<Layout>().is_err(), "{typed}");
        }
    }
}
