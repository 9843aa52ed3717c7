//! The static BR Code: a text that any bank's app reads as a payment to a key.

use crc::{CRC_16_IBM_3740, Crc};
use sello_core::{
    money::{Currency, Money},
    text,
};

/// Polynomial 1021, starting from FFFF, unreflected.
const CHECK: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);
const NAME_CHARS: usize = 25;
const CITY_CHARS: usize = 15;

pub struct StaticCode<'a> {
    /// As [`super::key::read`] leaves it.
    pub key: &'a str,
    pub name: &'a str,
    pub city: &'a str,
    pub amount: Option<Money>,
    /// Up to 25 letters and digits, which the shop's bank shows with the payment.
    pub reference: Option<&'a str>,
}

impl StaticCode<'_> {
    pub fn text(&self) -> String {
        let fields = [
            field("00", "01"),
            field("26", &(field("00", "br.gov.bcb.pix") + &field("01", self.key))),
            field("52", "0000"),
            field("53", "986"),
            self.amount.map(|amount| field("54", &Currency::BRL.show(amount))).unwrap_or_default(),
            field("58", "BR"),
            field("59", &ascii(self.name, NAME_CHARS)),
            field("60", &ascii(self.city, CITY_CHARS)),
            field("62", &field("05", self.reference.unwrap_or("***"))),
        ];
        let checked = fields.concat() + "6304";
        format!("{checked}{:04X}", CHECK.checksum(checked.as_bytes()))
    }
}

fn field(id: &str, value: &str) -> String {
    format!("{id}{:02}{value}", value.len())
}

/// Apps count a field's length in bytes, and some refuse accents. No field may be empty.
fn ascii(words: &str, most_chars: usize) -> String {
    let plain = text::without_accents(words).filter(|letter| letter.is_ascii_graphic() || *letter == ' ');
    let cut: String = plain.skip_while(|letter| *letter == ' ').take(most_chars).collect();
    if cut.is_empty() { "-".into() } else { cut.trim_end().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "123e4567-e12b-12d1-a456-426655440000";

    #[test]
    fn it_matches_the_central_banks_example() {
        let code = StaticCode { key: KEY, name: "Fulano de Tal", city: "BRASILIA", amount: None, reference: None };
        assert_eq!(
            code.text(),
            "00020126580014br.gov.bcb.pix0136123e4567-e12b-12d1-a456-4266554400005204000053039865802BR\
             5913Fulano de Tal6008BRASILIA62070503***63041D3D"
        );
    }

    #[test]
    fn names_lose_their_accents_and_are_cut_to_fit() {
        let name = "Padaria São João & Açaí ☕ do Centro";
        let code = StaticCode {
            key: KEY,
            name,
            city: "São José dos Campos",
            amount: Some(Money(1_250)),
            reference: Some("S1"),
        };
        assert!(code.text().contains("540512.505802BR5923Padaria Sao Joao & Acai6015Sao Jose dos Ca62060502S16304"));
    }
}
