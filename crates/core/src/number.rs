//! Decimal numbers as people type them and as JSON carries them.

use std::{borrow::Cow, fmt, str::FromStr};

use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::openapi::{ObjectBuilder, OneOfBuilder, RefOr, Schema, Type};

use crate::{invalid::Invalid, label, message, message::Argument};

const LONGEST_CHARS: usize = 28;

/// An exact decimal whose meaning (amount, quantity, rate) is not yet known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Number(Decimal);

impl Number {
    pub const ONE: Self = Self(Decimal::ONE);

    pub fn from_scaled(value: i64, decimals: u32) -> Self {
        Self(Decimal::new(value, decimals))
    }

    /// The value in units of 10^-`decimals`, or `None` if that would lose a digit.
    pub fn scaled(self, decimals: u32) -> Option<i128> {
        let exact = self.0.normalize();
        exact.mantissa().checked_mul(10_i128.checked_pow(decimals.checked_sub(exact.scale())?)?)
    }

    /// The same, with further digits rounded half away from zero.
    pub fn rounded(self, decimals: u32) -> Option<i128> {
        self.rounded_to(decimals).scaled(decimals)
    }

    pub fn rounded_to(self, decimals: u32) -> Self {
        Self(self.0.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero))
    }

    pub fn times(self, factor: Self) -> Option<Self> {
        self.0.checked_mul(factor.0).map(Self)
    }

    pub fn divided_by(self, divisor: Self) -> Option<Self> {
        self.0.checked_div(divisor.0).map(Self)
    }

    pub fn without_trailing_zeros(self) -> Self {
        Self(self.0.normalize())
    }
}

impl FromStr for Number {
    type Err = Invalid;

    /// A lone point is always the decimal mark. A lone comma is too, unless it could group thousands.
    fn from_str(typed: &str) -> Result<Self, Invalid> {
        let typed = typed.trim();

        let unreadable = || Invalid::new("invalid_number", message!("number-invalid", typed = typed));
        let (sign, digits) = match typed.strip_prefix(['-', '−']) {
            Some(rest) => ("-", rest),
            None => ("", typed.strip_prefix('+').unwrap_or(typed)),
        };
        // Writing a number out adds the zero before its point, and it must still be readable then.
        if digits.strip_prefix('0').unwrap_or(digits).len() > LONGEST_CHARS {
            return Err(Invalid::new("invalid_number", label!("number-too-long")));
        }
        let (whole, fraction) = match digits.rfind(['.', ',']) {
            Some(at) if digits.matches(&digits[at..=at]).count() == 1 => (&digits[..at], &digits[at + 1..]),
            _ => (digits, ""),
        };
        if digits.contains(',') && fraction.len() == 3 && leads_thousands(whole) {
            let message = message!(
                "number-ambiguous",
                typed = typed,
                decimal = format!("{whole}.{fraction}"),
                whole = format!("{whole}{fraction}")
            );
            return Err(Invalid::new("ambiguous_number", message));
        }
        let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}']).collect();
        let well_grouped = match groups.as_slice() {
            [first, rest @ ..] if !rest.is_empty() => leads_thousands(first) && rest.iter().all(|g| g.len() == 3),
            _ => true,
        };
        let whole = groups.concat();
        let only_digits = whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit());
        if !well_grouped || !only_digits || whole.len() + fraction.len() == 0 {
            return Err(unreadable());
        }
        Decimal::from_str_exact(&format!("{sign}0{whole}.{fraction}")).map(Self).map_err(|_| unreadable())
    }
}

fn leads_thousands(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0') && digits.bytes().all(|b| b.is_ascii_digit())
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<u32> for Number {
    fn from(whole: u32) -> Self {
        Self(whole.into())
    }
}

impl From<Number> for Argument {
    fn from(number: Number) -> Self {
        Self::Number(number.to_string())
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Number;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a decimal number such as \"4.35\"")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
                text.parse().map_err(E::custom)
            }
            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Number, E> {
                Ok(Number(value.into()))
            }
            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Number, E> {
                Ok(Number(value.into()))
            }
            // The shortest text that round-trips is the one the sender wrote, up to 15 digits.
            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Number, E> {
                self.visit_str(&value.to_string())
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

impl utoipa::PartialSchema for Number {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .item(ObjectBuilder::new().schema_type(Type::String).examples(["4.35"]))
            .item(ObjectBuilder::new().schema_type(Type::Number))
            .description(Some("An exact decimal. Requests may use a string or a number."))
            .into()
    }
}

impl utoipa::ToSchema for Number {
    fn name() -> Cow<'static, str> {
        "Decimal".into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        for (typed, right) in [
            ("4.20", "4.20"),
            ("4,20", "4.20"),
            (" 20 ", "20"),
            (",5", "0.5"),
            ("20.", "20"),
            ("0,347", "0.347"),
            ("1.250", "1.250"),
            ("1,234.50", "1234.50"),
            ("1.234,50", "1234.50"),
            ("1 234,50", "1234.50"),
            ("1,234,567", "1234567"),
            ("-3", "-3"),
            ("−3", "-3"),
            ("+2", "2"),
            (",100000000000000000000000000", "0.100000000000000000000000000"),
            ("0.100000000000000000000000000", "0.100000000000000000000000000"),
        ] {
            assert_eq!(typed.parse::<Number>().unwrap().to_string(), right, "{typed}");
        }
    }

    #[test]
    fn refuses_what_is_ambiguous_or_no_number() {
        assert_eq!("1,250".parse::<Number>().unwrap_err().code, "ambiguous_number");
        for typed in ["", ".", "-", "1e3", "1_0", "NaN", "1.2.3", "12,34.5", "٣", "--1", "+-1", "é.é", &"9".repeat(40)]
        {
            assert_eq!(typed.parse::<Number>().unwrap_err().code, "invalid_number", "{typed}");
        }
    }

    #[test]
    fn json_numbers_keep_their_digits() {
        assert_eq!(serde_json::from_str::<Number>("4.35").unwrap().scaled(2), Some(435));
        assert_eq!(serde_json::from_str::<Number>("4.355").unwrap().scaled(2), None);
        assert!(serde_json::from_str::<Number>("1e300").is_err());
    }
}
