//! A link that opens WhatsApp with the receipt typed out. The cashier sends it; Sello contacts nobody.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Invalid, message};
use sello_fiscal::{Dialling, Regime};
use sello_receipt::Row;
use sello_runtime::Result;
use uuid::Uuid;

use crate::{operator::Operator, printing::papers::Papers};

pub const WHATSAPP: &str = "https://wa.me/";
/// E.164 allows 15 digits, and the shortest numbers in use have 7.
const PHONE_DIGITS: std::ops::RangeInclusive<usize> = 7..=15;

#[derive(new)]
pub struct WhatsApp {
    regime: &'static dyn Regime,
    papers: Arc<Papers>,
}

impl WhatsApp {
    /// Without a number, WhatsApp asks whom to send it to.
    pub fn link(&self, sale_id: Uuid, phone: &str, _: &Operator) -> Result<String> {
        let phone = international(phone, self.regime.rules().dialling)?;
        let receipt = self.papers.download(sale_id, None)?;
        let mut lines = Vec::new();
        let mut links = Vec::new();
        for row in &receipt.rows {
            match row {
                // Only the first slip is the customer's.
                Row::Line(line) if line.is_cut => break,
                Row::Line(line) => lines.push(line.text.replace('`', "'")),
                Row::Qr { text, .. } if text.starts_with("http") => links.push(text.as_str()),
                Row::Qr { .. } | Row::Logo { .. } => {}
            }
        }
        // Backticks have WhatsApp keep the columns.
        let text = format!("```\n{}\n```\n{}", lines.join("\n").trim_matches('\n'), links.join("\n"));
        let text: String = url::form_urlencoded::byte_serialize(text.trim_end().as_bytes()).collect();
        Ok(format!("{WHATSAPP}{phone}?text={}", text.replace('+', "%20")))
    }
}

/// Digits alone, starting with the country's code.
fn international(typed: &str, dialling: Option<Dialling>) -> Result<String, Invalid> {
    let typed = typed.trim();
    let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
    let number = digits.trim_start_matches('0');
    let names_country = typed.starts_with('+') || digits.starts_with("00");
    let number = match dialling {
        _ if typed.is_empty() => return Ok(String::new()),
        Some(home) if !names_country && number.len() <= home.longest_number => format!("{}{number}", home.country_code),
        None if !names_country => return Err(Invalid::new("invalid_phone", message!("phone-needs-country"))),
        _ => number.to_owned(),
    };
    if !PHONE_DIGITS.contains(&number.len()) || typed.chars().any(char::is_alphabetic) {
        return Err(Invalid::new("invalid_phone", message!("phone-invalid")));
    }
    Ok(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_gets_its_country_once() {
        let [brazil, spain] =
            ["br-nfce", "es-verifactu"].map(|name| sello_fiscal::regime(name).unwrap().rules().dialling);
        for (typed, dialling, expected) in [
            ("(11) 98765-4321", brazil, "5511987654321"),
            ("055 98765-4321", brazil, "5555987654321"),
            ("55 11 98765-4321", brazil, "5511987654321"),
            ("612 345 678", spain, "34612345678"),
            ("34612345678", spain, "34612345678"),
            ("+44 7700 900123", spain, "447700900123"),
            ("", spain, ""),
        ] {
            assert_eq!(international(typed, dialling).unwrap(), expected);
        }
        assert!(international("12", spain).is_err() && international("11 99999-0001", None).is_err());
    }
}
