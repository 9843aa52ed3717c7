//! What a scanned code means.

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

/// Whether a code that may be anything is a barcode. One of eight digits is too often a GTIN by chance.
pub fn is_surely_gtin(code: &str) -> bool {
    code.len() >= 12 && is_gtin(code)
}

/// Whether it means one product in every shop. GS1 keeps the prefixes 02, 04 and 20 to 29, and EAN-8's 0 and 2, for a shop's own use.
pub fn is_worldwide(code: &str) -> bool {
    let key = lookup_key(code);
    let is_own = |ean13: &str| ["02", "04", "2", "000000", "000002"].iter().any(|prefix| ean13.starts_with(prefix));
    is_gtin(&key) && !is_own(&key[1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_that_a_shop_makes_up_is_not_worldwide() {
        let checked = |digits: &str| format!("{digits}{}", check_digit(digits));
        for digits in ["789100031550", "03600029145", "9638507", "1789100031550"] {
            assert!(is_worldwide(&checked(digits)), "{digits}");
        }
        for digits in ["200000100000", "290000100000", "20000100000", "40000100000", "2000001", "0000001", "10"] {
            assert!(!is_worldwide(&checked(digits)), "{digits}");
        }
    }

    #[test]
    fn upc_and_ean_are_one_product() {
        assert_eq!(lookup_key("614141004522"), lookup_key("0614141004522"));
    }
}
