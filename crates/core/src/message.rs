//! What Sello tells people, kept as an id with arguments until someone reads it in their language.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    money::{Percent, Quantity},
    number::Number,
};

/// Names a message of `locales/`, with its arguments.
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::Own {
            id: $id.into(),
            arguments: [$((stringify!($name).to_owned(), $crate::message::Argument::from($value))),*].into(),
        }
    };
}

/// Names a message that has no arguments, where a constant is needed.
#[macro_export]
macro_rules! label {
    ($id:literal) => {
        $crate::message::Label($id)
    };
}

/// It is stored as JSON, so ids and the names of arguments never change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Message {
    Own {
        id: String,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        arguments: BTreeMap<String, Argument>,
    },
    /// The words of an authority, a person or the system, which read the same in every language.
    Verbatim { verbatim: String },
    /// One on each line.
    Lines(Vec<Message>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label(pub &'static str);

/// Its kind says how it is written in each language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    Text(String),
    Number(Number),
    Date(NaiveDate),
    Message(Message),
}

impl Message {
    pub fn verbatim(words: impl Into<String>) -> Self {
        Self::Verbatim { verbatim: words.into() }
    }

    /// Reads a sentence that a ledger of format 3 or earlier stored in English.
    pub fn from_stored_english(sentence: &str) -> Self {
        Self::verbatim(sentence)
    }
}

impl From<Label> for Message {
    fn from(Label(id): Label) -> Self {
        Self::Own { id: id.into(), arguments: BTreeMap::new() }
    }
}

macro_rules! arguments {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Argument {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )*};
}

arguments! {
    String => Self::Text,
    &String => |text: &String| Self::Text(text.clone()),
    &str => |text: &str| Self::Text(text.into()),
    Number => Self::Number,
    i64 => |count| Self::Number(Number::from_scaled(count, 0)),
    u32 => |count| Self::from(i64::from(count)),
    u64 => |count| Self::from(i64::try_from(count).unwrap_or(i64::MAX)),
    usize => |count| Self::from(i64::try_from(count).unwrap_or(i64::MAX)),
    Quantity => |quantity: Quantity| Self::Number(Number::from_scaled(quantity.0, 3).without_trailing_zeros()),
    Percent => |rate: Percent| Self::Number(Number::from_scaled(rate.millionths().into(), 4).without_trailing_zeros()),
    NaiveDate => Self::Date,
    Message => Self::Message,
    Label => |label| Self::Message(Message::from(label)),
}
