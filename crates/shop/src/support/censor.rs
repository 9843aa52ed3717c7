//! An error may quote anything: a name, an address, a key. So only words that are known to be harmless are kept.

use std::{collections::BTreeSet, fmt::Display};

use serde_json::{Map, Value};
use uuid::Uuid;

const GAP: &str = "…";

/// What systems and libraries say in their commonest errors, and Sello's own messages do not.
const SYSTEM_WORDS: &str = "I/O os Access Permission Connection Broken No Too Operation Protocol denied database locked \
    malformed image readonly constraint UNIQUE FOREIGN KEY NULL pipe peer reset timed forcibly remote process directory \
    device space unable verify issuer local signed self handshake alert ssl SSL dns lookup unexpected eof EOF panicked";

/// A number after one of these is a code.
const BEFORE_A_CODE: [&str; 3] = ["error", "HTTP", "status"];
const CODE_DIGITS: usize = 5;

/// Fields of the log whose values are written in Sello's source, or made from them.
const PLAIN_FIELDS: [&str; 9] =
    ["timestamp", "level", "target", "version", "location", "method", "route", "code", "kind"];

pub(super) struct Censor {
    harmless: BTreeSet<&'static str>,
}

impl Censor {
    pub fn new() -> Self {
        let mut harmless = sello_core::translation::english_words();
        harmless.extend(SYSTEM_WORDS.split_whitespace());
        Self { harmless }
    }

    pub fn text(&self, text: impl Display) -> String {
        let text = text.to_string();
        let mut kept = Vec::new();
        let mut last_word = "";
        for token in text.split_whitespace() {
            let word = token.trim_start_matches('(').trim_end_matches(['.', ',', ':', ';', ')']);
            let is_code =
                BEFORE_A_CODE.contains(&last_word) && word.len() <= CODE_DIGITS && word.parse::<u32>().is_ok();
            let is_harmless = is_code || self.harmless.contains(word.trim_end_matches("'s"));
            if is_harmless || kept.last() != Some(&GAP) {
                kept.push(if is_harmless { token } else { GAP });
            }
            last_word = word;
        }
        kept.join(" ")
    }

    /// Sello's own entries have a constant message, and put what varies in fields.
    pub fn log_entry(&self, entry: Map<String, Value>) -> Value {
        let is_own = entry.get("target").and_then(Value::as_str).is_some_and(|target| target.starts_with("sello"));
        let is_plain = |name: &str| PLAIN_FIELDS.contains(&name) || (is_own && name == "message");
        let censored = |(name, value): (String, Value)| match value {
            Value::String(text) if !is_plain(&name) && !is_id(&name, &text) => (name, self.text(text).into()),
            Value::Array(_) | Value::Object(_) => (name, GAP.into()),
            value => (name, value),
        };
        entry.into_iter().map(censored).collect()
    }
}

fn is_id(name: &str, value: &str) -> bool {
    (name == "id" || name.ends_with("_id")) && Uuid::try_parse(value).is_ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_cause_stays_and_what_it_quotes_goes() {
        let censor = Censor::new();
        for (said, kept) in [
            ("The ledger is damaged.", "The ledger is damaged."),
            ("disk I/O error", "disk I/O error"),
            ("Access is denied. (os error 5)", "Access is denied. (os error 5)"),
            ("invalid type: string \"bill\", at line 1", "invalid type: … at line …"),
            ("Maria da Silva Souza cannot pay", "… cannot pay"),
            ("cannot send to bill.price@shop.example or 612 345 678", "cannot send to … or …"),
            ("error 52998224725 [CPF:529.982.247-25]", "error …"),
            ("no answer from https://hooks.example/secret?key=fsk_live_1", "no answer from …"),
            (r"C:\Users\Marta\sello is not a folder", "… is not a folder"),
        ] {
            assert_eq!(censor.text(said), kept);
        }
    }

    #[test]
    fn a_field_that_is_not_known_is_censored_and_so_is_a_librarys_message() {
        let censored = |entry: Value| Censor::new().log_entry(entry.as_object().unwrap().clone());
        let id = Uuid::max();
        let own = json!({"target": "sello_shop", "message": "a chore failed", "till_id": id, "ms": 3});
        assert_eq!(censored(own.clone()), own);
        assert_eq!(
            censored(json!({"target": "lettre", "message": "RCPT ana@example.com", "pix_key": id, "to": ["Ana"]})),
            json!({"target": "lettre", "message": "…", "pix_key": "…", "to": "…"})
        );
    }
}
