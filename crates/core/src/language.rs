//! Sentences and formats in the shop's language.
//!
//! Code and ledger hold English, and it is translated on its way out, so a stored error reads well in any language.
//! `locales/*.json` maps each English text to its translation. In the English, `{}` stands for a value. In the
//! translation, `{0}` is the first value as it is, `{0:t}` that value translated in turn, `{0:n}` as a number, and
//! `{0:d}` as a date.

use std::{collections::HashMap, sync::LazyLock};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

/// A message may hold a place, which holds a sentence, which holds a word.
const DEEPEST: u8 = 3;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema, strum::IntoStaticStr,
)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[strum(serialize = "en")]
    English,
    #[serde(rename = "pt-BR")]
    #[strum(serialize = "pt-BR")]
    Portuguese,
    #[serde(rename = "es")]
    #[strum(serialize = "es")]
    Spanish,
}

struct Catalogue {
    texts: HashMap<String, String>,
    /// The texts that have values in them, the most particular first.
    patterns: Vec<String>,
}

static PORTUGUESE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::read(include_str!("../locales/pt-BR.json")));
static SPANISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::read(include_str!("../locales/es.json")));

/// Marks a label that is translated later, so that the test for missing translations finds it.
pub const fn label(english: &'static str) -> &'static str {
    english
}

impl Catalogue {
    fn read(json: &str) -> Self {
        let texts: HashMap<String, String> = serde_json::from_str(json).unwrap_or_default();
        let mut patterns: Vec<String> = texts.keys().filter(|text| text.contains("{}")).cloned().collect();
        patterns.sort_by_key(|pattern| (std::cmp::Reverse(pattern.replace("{}", "").len()), pattern.clone()));
        Self { texts, patterns }
    }
}

/// The values that make `pattern` into `text`.
fn values_in<'t>(pattern: &str, text: &'t str) -> Option<Vec<&'t str>> {
    let ((first, middle), last) = (pattern.split_once("{}")?, pattern.rsplit_once("{}")?.1);
    let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
    let mut values = Vec::new();
    for piece in middle.split("{}").take(middle.matches("{}").count()) {
        let (value, after) = rest.split_once(piece)?;
        values.push(value);
        rest = after;
    }
    values.push(rest);
    Some(values)
}

impl Language {
    /// What has no translation, such as an authority's own words, stays as it is. Each line is a text of its own.
    pub fn say(self, english: &str) -> String {
        english.split('\n').map(|line| self.say_within(line, DEEPEST)).collect::<Vec<_>>().join("\n")
    }

    fn say_within(self, english: &str, depth: u8) -> String {
        let catalogue = match self {
            Self::Portuguese if depth > 0 => &*PORTUGUESE,
            Self::Spanish if depth > 0 => &*SPANISH,
            _ => return english.to_owned(),
        };
        if let Some(text) = catalogue.texts.get(english) {
            return text.clone();
        }
        let found = catalogue.patterns.iter().find_map(|pattern| Some((pattern, values_in(pattern, english)?)));
        let Some((pattern, values)) = found else { return english.to_owned() };
        let mut pieces = catalogue.texts[pattern].split('{');
        let mut said = pieces.next().unwrap_or_default().to_owned();
        for (slot, after) in pieces.filter_map(|piece| piece.split_once('}')) {
            let (index, manner) = slot.split_once(':').unwrap_or((slot, ""));
            let value = index.parse().ok().and_then(|index: usize| values.get(index)).copied().unwrap_or_default();
            said += &match manner {
                "t" => self.say_within(value, depth - 1),
                "n" => self.number(value),
                "d" => value.parse().map_or(value.into(), |day: NaiveDate| day.format(self.date_format()).to_string()),
                _ => value.to_owned(),
            };
            said += after;
        }
        said
    }

    /// A decimal such as `-1234.50`, as it is written locally.
    pub fn number(self, decimal: &str) -> String {
        let (whole, fraction) = decimal.split_once('.').map_or((decimal, None), |(whole, part)| (whole, Some(part)));
        let (sign, digits) = whole.strip_prefix('-').map_or(("", whole), |digits| ("-", digits));
        if self == Self::English || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return decimal.to_owned();
        }
        // Spanish leaves four digits ungrouped.
        let is_grouped = digits.len() > if self == Self::Spanish { 4 } else { 3 };
        let mut text = sign.to_owned();
        for (at, digit) in digits.char_indices() {
            text.extend((is_grouped && at > 0 && (digits.len() - at) % 3 == 0).then_some('.'));
            text.push(digit);
        }
        fraction.map_or(text.clone(), |fraction| format!("{text},{fraction}"))
    }

    /// For `strftime`.
    pub fn date_format(self) -> &'static str {
        if self == Self::English { "%Y-%m-%d" } else { "%d/%m/%Y" }
    }

    pub fn minute_format(self) -> String {
        format!("{} %H:%M", self.date_format())
    }
}

impl std::str::FromStr for Language {
    type Err = crate::Invalid;

    /// Takes any tag of the language, such as `pt`, `PT_br` or `es-MX`.
    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        match tag.trim().split(['-', '_', ',', ';']).next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "en" => Ok(Self::English),
            "pt" => Ok(Self::Portuguese),
            "es" => Ok(Self::Spanish),
            _ => Err(crate::Invalid::new("invalid_language", "The language is en, pt-BR or es.")),
        }
    }
}

#[cfg(test)]
mod tests;
