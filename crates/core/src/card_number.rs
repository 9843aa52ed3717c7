//! Keeps card numbers out of what is stored.

const MOST_DIGITS: usize = 19;
const SHOWN_DIGITS: usize = 4;

/// Stars all but the last four digits of each card number, whether it is written whole or in groups.
pub fn masked(text: &[u8]) -> Vec<u8> {
    let mut masked = text.to_vec();
    let mut from = 0;
    while from < text.len() {
        let unbroken = text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if let Some(places) = number_at(text, from) {
            for &at in &places[..places.len() - SHOWN_DIGITS] {
                masked[at] = b'*';
            }
        }
        from += unbroken + 1;
    }
    masked
}

pub fn masked_text(text: &str) -> String {
    String::from_utf8_lossy(&masked(text.as_bytes())).into_owned()
}

/// The places of the digits of a card number that starts at `from`. An expiry date may follow it as one more group.
fn number_at(text: &[u8], from: usize) -> Option<Vec<usize>> {
    let is_digit = |at: usize| text.get(at).is_some_and(u8::is_ascii_digit);
    // Inside a longer name, such as an id, digits are no card number. A stripe's first track has a B before them.
    let is_in_name = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphabetic);
    if from > 0 && is_in_name(from - 1) && !text[..from].ends_with(b"%B") {
        return None;
    }
    let mut places = Vec::new();
    let mut at = from;
    while is_digit(at) && places.len() < MOST_DIGITS {
        places.push(at);
        at += 1;
        if is_digit(at) {
            continue;
        }
        let digits: Vec<u32> = places.iter().map(|&place| u32::from(text[place] - b'0')).collect();
        if !is_in_name(at) && is_card_number(&digits) {
            return Some(places);
        }
        at += usize::from(matches!(text.get(at), Some(b' ' | b'-')));
    }
    None
}

/// A scheme's first digits and length, and a Luhn check digit. Barcodes and timestamps have other lengths or beginnings.
fn is_card_number(digits: &[u32]) -> bool {
    let is_of_a_scheme = match (digits, digits.len()) {
        ([2, 2..=7, ..] | [3, 0 | 5 | 6 | 8 | 9, ..], 16) => true, // Mastercard; Diners, JCB and Hipercard
        ([3, 4 | 7, ..], 15) | ([3, 0 | 6 | 8, ..], 14) => true,   // American Express; Diners
        ([4, ..], 16 | 19) | ([5 | 6, ..], 16..=19) => true,       // Visa; Mastercard, Maestro, Elo and others
        _ => false,
    };
    let weigh = |(place, digit): (usize, &u32)| if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { *digit };
    is_of_a_scheme && digits.iter().rev().enumerate().map(weigh).sum::<u32>().is_multiple_of(10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_card_numbers_are_masked() {
        for (text, right) in [
            ("4111111111111111", "************1111"),
            (r#"{"pan":"5555 5555 5555 4444 12 29"}"#, r#"{"pan":"**** **** **** 4444 12 29"}"#),
            ("cartão 3782-822463-10005.", "cartão ****-******-*0005."),
            ("%B4111111111111111^SILVA/ANA", "%B************1111^SILVA/ANA"),
            ("7 4111111111111111", "7 ************1111"),
        ] {
            assert_eq!(masked_text(text), right);
        }
        for other in [
            "",
            "SLIP-7",
            "4111111111111112",
            "20270102033417",
            "4222222222222",
            "E4111111111111111x",
            "41111111111111110000",
        ] {
            assert_eq!(masked_text(other), other);
        }
    }
}
