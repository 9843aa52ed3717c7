//! How the schemas want names, amounts, times and text written.

use chrono::DateTime;
use chrono_tz::Tz;
use sello_core::{
    money::{Currency, Money},
    sale::Environment,
};
use unicode_normalization::UnicodeNormalization;

pub const NAMESPACE: &str = r#"xmlns="http://www.portalfiscal.inf.br/nfe""#;
/// The `cStat` of a protocol that authorises its document.
pub const AUTHORISED: [&str; 3] = ["100", "120", "150"];
pub const VERSION: &str = concat!("Sello ", env!("CARGO_PKG_VERSION"));

pub fn environment_code(environment: Environment) -> &'static str {
    if environment == Environment::Production { "1" } else { "2" }
}

pub fn reais(amount: Money) -> String {
    Currency::BRL.show(amount)
}

pub fn moment(at: DateTime<Tz>) -> String {
    at.format("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

/// The schemas take only printable Latin-1, with no space at either end.
pub fn latin(text: &str, most_chars: usize) -> String {
    let is_allowed = |c: &char| matches!(c, '!'..='~' | '¡'..='ÿ');
    let plain = text.nfc().map(|c| match c {
        c if is_allowed(&c) => c,
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐'..='―' => '-',
        c => std::iter::once(c).nfkd().find(is_allowed).unwrap_or(' '),
    });
    let words = plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(most_chars).collect::<String>().trim_end().to_owned()
}
