//! The languages that Sello speaks, and how each writes numbers and dates.

use serde::{Deserialize, Serialize};

use crate::{invalid::Invalid, label};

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

impl Language {
    /// A decimal such as `-1234.50`, as it is written locally.
    pub fn number(self, decimal: &str) -> String {
        let whole = decimal.split('.').next().unwrap_or_default();
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        if self == Self::English || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return decimal.to_owned();
        }
        // Spanish leaves four digits ungrouped.
        let is_grouped = digits.len() > if self == Self::Spanish { 4 } else { 3 };
        let mut text = String::from(if whole.starts_with('-') { "-" } else { "" });
        for (at, digit) in digits.char_indices() {
            if is_grouped && at > 0 && (digits.len() - at).is_multiple_of(3) {
                text.push('.');
            }
            text.push(digit);
        }
        match decimal.split_once('.') {
            Some((_, fraction)) => format!("{text},{fraction}"),
            None => text,
        }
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
    type Err = Invalid;

    /// Takes any tag of the language, such as `pt`, `PT_br` or `es-MX`.
    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        match tag.trim().split(['-', '_', ',', ';']).next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "en" => Ok(Self::English),
            "pt" => Ok(Self::Portuguese),
            "es" => Ok(Self::Spanish),
            _ => Err(Invalid::new("invalid_language", label!("language-invalid"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_locally() {
        for (decimal, portuguese, spanish) in
            [("-1234.50", "-1.234,50", "-1234,50"), ("1234567", "1.234.567", "1.234.567"), ("0.347", "0,347", "0,347")]
        {
            let written = [Language::English, Language::Portuguese, Language::Spanish].map(|it| it.number(decimal));
            assert_eq!(written, [decimal, portuguese, spanish]);
        }
    }
}
