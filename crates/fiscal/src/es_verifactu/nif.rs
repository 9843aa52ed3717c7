//! Spanish tax ids, and the VAT numbers of customers from elsewhere in the EU.

use sello_core::Invalid;

const EU_PREFIXES: &str = "AT BE BG CY CZ DE DK EE EL FI FR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK";

fn bare(typed: &str) -> String {
    let id = typed.replace([' ', '.', '-'], "").to_ascii_uppercase();
    id.strip_prefix("ES").map_or(id.clone(), str::to_owned)
}

fn is_nif(id: &str) -> bool {
    let [first, middle @ .., control] = id.as_bytes() else { return false };
    if middle.len() != 7 || !middle.iter().all(u8::is_ascii_digit) {
        return false;
    }
    let digits = middle.iter().map(|digit| usize::from(digit - b'0'));
    let is_person = |lead: u8| {
        b"TRWAGMYFPDXBNJZSQVHLCKE"[digits.clone().fold(usize::from(lead), |sum, digit| sum * 10 + digit) % 23]
            == *control
    };
    match first {
        b'0'..=b'9' => is_person(first - b'0'),
        b'X'..=b'Z' => is_person(first - b'X'),
        b'K'..=b'M' => is_person(0),
        _ if b"ABCDEFGHJNPQRSUVW".contains(first) => {
            let sum: usize = digits
                .clone()
                .zip([2, 1].into_iter().cycle())
                .map(|(digit, weight)| digit * weight / 10 + digit * weight % 10)
                .sum();
            [b"0123456789", b"JABCDEFGHI"].iter().any(|controls| controls[(10 - sum % 10) % 10] == *control)
        }
        _ => false,
    }
}

pub fn is_foreign(id: &str) -> bool {
    (10..=14).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && EU_PREFIXES.split(' ').any(|prefix| id.starts_with(prefix))
}

pub fn nif(typed: &str) -> Result<String, Invalid> {
    let wrong = || {
        Invalid::new("invalid_tax_id", "That is not a valid NIF. It has nine characters, and the last checks the rest.")
    };
    Some(bare(typed)).filter(|id| is_nif(id)).ok_or_else(wrong)
}

pub fn nif_or_foreign(typed: &str) -> Result<String, Invalid> {
    Some(bare(typed)).filter(|id| is_foreign(id)).map_or_else(|| nif(typed), Ok)
}
