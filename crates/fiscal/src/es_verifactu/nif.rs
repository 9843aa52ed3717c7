//! Spanish tax ids, and the VAT numbers of customers from elsewhere in the EU.

use sello_core::{Invalid, label, message};

/// Each country's forms, with `9` for a digit, `@` for a letter and `*` for either. The lengths are those of AEAT's
/// validations 1.2.2, note 1. Romania's has 2 to 10 digits, the first of them not zero.
const VAT_FORMS: [(&str, &str); 26] = [
    ("AT", "U99999999"),
    ("BE", "9999999999"),
    ("BG", "999999999 9999999999"),
    ("CY", "99999999@"),
    ("CZ", "99999999 999999999 9999999999"),
    ("DE", "999999999"),
    ("DK", "99999999"),
    ("EE", "999999999"),
    ("EL", "999999999"),
    ("FI", "99999999"),
    ("FR", "**999999999"),
    ("HR", "99999999999"),
    ("HU", "99999999"),
    ("IE", "9*99999@ 9999999@@"),
    ("IT", "99999999999"),
    ("LT", "999999999 999999999999"),
    ("LU", "99999999"),
    ("LV", "99999999999"),
    ("MT", "99999999"),
    ("NL", "*********B99"),
    ("PL", "9999999999"),
    ("PT", "999999999"),
    ("SE", "999999999999"),
    ("SI", "99999999"),
    ("SK", "9999999999"),
    ("XI", "999999999 999999999999 GD999 HA999"),
];

fn bare(typed: &str) -> String {
    let id = typed.replace([' ', '.', '-'], "").to_ascii_uppercase();
    id.strip_prefix("ES").map_or(id.clone(), str::to_owned)
}

pub fn is_nif(id: &str) -> bool {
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

/// A company's starts with one of the other letters.
pub fn is_of_a_person(nif: &str) -> bool {
    nif.starts_with(|first: char| first.is_ascii_digit() || "KLMXYZ".contains(first))
}

fn fits(number: &str, form: &str) -> bool {
    let fits_place = |(byte, place): (u8, u8)| match place {
        b'9' => byte.is_ascii_digit(),
        b'@' => byte.is_ascii_uppercase(),
        b'*' => byte.is_ascii_alphanumeric(),
        letter => byte == letter,
    };
    number.len() == form.len() && number.bytes().zip(form.bytes()).all(fits_place)
}

/// `None` if it does not start with the letters of another country of the EU.
fn is_vat_number(id: &str) -> Option<bool> {
    let (country, number) = id.split_at_checked(2)?;
    if country == "RO" {
        let is_digits = number.bytes().all(|byte| byte.is_ascii_digit());
        return Some(is_digits && (2..=10).contains(&number.len()) && !number.starts_with('0'));
    }
    let (_, forms) = VAT_FORMS.iter().find(|(letters, _)| *letters == country)?;
    Some(forms.split(' ').any(|form| fits(number, form)))
}

pub fn nif(typed: &str) -> Result<String, Invalid> {
    let wrong = || Invalid::new("invalid_tax_id", label!("es-nif-invalid"));
    Some(bare(typed)).filter(|id| is_nif(id)).ok_or_else(wrong)
}

pub fn nif_or_foreign(typed: &str) -> Result<String, Invalid> {
    let id = bare(typed);
    match is_vat_number(&id) {
        Some(true) => Ok(id),
        Some(false) => {
            let country = id.get(..2).unwrap_or_default();
            Err(Invalid::new("invalid_tax_id", message!("es-vat-number-invalid", country = country)))
        }
        None => nif(typed),
    }
}
