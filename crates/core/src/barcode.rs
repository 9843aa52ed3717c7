//! What a scanned code means.

use crate::money::Quantity;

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

/// A shop scale's label: `20`, a five-digit SKU, five digits of grams and a check digit.
#[derive(Debug, PartialEq, Eq)]
pub struct ScaleLabel<'a> {
    pub sku: &'a str,
    pub weight: Quantity,
}

pub fn scale_label(code: &str) -> Option<ScaleLabel<'_>> {
    let code = code.trim();
    let shaped = code.len() == 13 && code.starts_with("20") && code.bytes().all(|b| b.is_ascii_digit());
    if !shaped || !code.ends_with(check_digit(&code[..12])) {
        return None;
    }
    let grams = code[7..12].parse().ok().filter(|grams| *grams > 0)?;
    Some(ScaleLabel { sku: &code[2..7], weight: Quantity(grams) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upc_and_ean_are_one_product() {
        assert_eq!(lookup_key("614141004522"), lookup_key("0614141004522"));
    }

    #[test]
    fn reads_a_scale_label_only_if_it_checks() {
        assert_eq!(scale_label("2010005003478"), Some(ScaleLabel { sku: "10005", weight: Quantity(347) }));
        assert_eq!(scale_label("2010005003479"), None);
    }
}
