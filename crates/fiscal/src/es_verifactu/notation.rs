//! How records name this program, and write amounts and text.

use sello_core::money::{Currency, Money};

pub const PRODUCT: &str = "Sello";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn euros(amount: Money) -> String {
    Currency::EUR.show(amount)
}

/// One character that XML cannot hold would spoil a whole batch. Validators count a rare one as two.
pub fn plain(text: &str, most_chars: usize) -> String {
    let kept = text.chars().map(|c| if c.is_control() || c >= '\u{fffe}' { ' ' } else { c });
    kept.take(most_chars).collect::<String>().trim().to_owned()
}
