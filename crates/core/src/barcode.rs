//! What a scanned code means.

use crate::money::{Money, Quantity};

/// The form under which a code is stored and looked up: EAN-8, UPC-A and EAN-13 all become a 14-digit GTIN.
pub fn lookup_key(code: &str) -> String {
    let code = code.trim();
    if matches!(code.len(), 8 | 12..=14) && code.bytes().all(|b| b.is_ascii_digit()) {
        format!("{code:0>14}")
    } else {
        code.to_owned()
    }
}

/// The GS1 check digit for the ASCII digits before it.
pub fn check_digit(digits: &str) -> char {
    let weighted = digits.bytes().rev().zip([3, 1].into_iter().cycle());
    let sum: u32 = weighted.map(|(digit, weight)| u32::from(digit & 0x0f) * weight).sum();
    char::from(b'0' + ((10 - sum % 10) % 10) as u8)
}

/// Whether the code is an EAN-8, UPC-A, EAN-13 or GTIN-14 with the right check digit.
pub fn is_gtin(code: &str) -> bool {
    matches!(code.len(), 8 | 12..=14)
        && code.bytes().all(|b| b.is_ascii_digit())
        && code.ends_with(check_digit(&code[..code.len() - 1]))
}

/// A shop scale's label: a two-digit prefix, a five-digit SKU, five digits of grams or price, and a check digit.
#[derive(Debug, PartialEq, Eq)]
pub struct ScaleLabel<'a> {
    pub sku: &'a str,
    pub measure: Measure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Weight(Quantity),
    Price(Money),
}

pub fn scale_label<'a>(code: &'a str, weight_prefixes: &[u8], price_prefixes: &[u8]) -> Option<ScaleLabel<'a>> {
    let code = code.trim();
    if code.len() != 13 || !code.bytes().all(|b| b.is_ascii_digit()) || !code.ends_with(check_digit(&code[..12])) {
        return None;
    }
    let prefix = code[..2].parse().ok()?;
    let value = code[7..12].parse().ok().filter(|value| *value > 0)?;
    let weight = weight_prefixes.contains(&prefix).then_some(Measure::Weight(Quantity(value)));
    let price = price_prefixes.contains(&prefix).then_some(Measure::Price(Money(value)));
    Some(ScaleLabel { sku: &code[2..7], measure: weight.or(price)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upc_and_ean_are_one_product() {
        assert_eq!(lookup_key("614141004522"), lookup_key("0614141004522"));
    }

    #[test]
    fn a_scale_label_is_read_by_its_prefix_and_only_if_it_checks() {
        let label = |measure| Some(ScaleLabel { sku: "10005", measure });
        assert_eq!(scale_label("2010005003478", &[20], &[]), label(Measure::Weight(Quantity(347))));
        assert_eq!(scale_label("2010005003478", &[21], &[20]), label(Measure::Price(Money(347))));
        assert_eq!(scale_label("2010005003478", &[21], &[22]), None);
        assert_eq!(scale_label("2010005003479", &[20], &[]), None);
    }
}
