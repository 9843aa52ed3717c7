//! What Sello tells people, kept as an id with arguments until someone reads it in their language.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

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
        $crate::message::Label::Own($id)
    };
}

/// It is stored as JSON, so ids and the names of arguments never change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Message {
    Own {
        id: String,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        arguments: BTreeMap<String, Argument>,
    },
    /// The words of an authority, a person or the system, which read the same in every language.
    Verbatim { verbatim: String },
    /// One on each line.
    Lines(Vec<Message>),
}

/// A message that has no arguments, and so can be a constant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Own(&'static str),
    /// A code or a proper name, such as `NCM`.
    Verbatim(&'static str),
}

/// Its kind says how it is written in each language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    Text(String),
    /// A decimal such as `-1234.50`. One that names something, such as a row or a status, is text.
    Number(String),
    Date(NaiveDate),
    Message(Message),
}

impl Message {
    pub fn verbatim(words: impl Into<String>) -> Self {
        Self::Verbatim { verbatim: words.into() }
    }

    pub fn lines(lines: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(lines) {
            Ok([only]) => only,
            Err(lines) => Self::Lines(lines),
        }
    }
}

impl Label {
    /// Verbatim words are their own id.
    pub fn id(self) -> &'static str {
        let (Self::Own(id) | Self::Verbatim(id)) = self;
        id
    }
}

impl From<Label> for Message {
    fn from(label: Label) -> Self {
        match label {
            Label::Own(id) => Self::Own { id: id.into(), arguments: BTreeMap::new() },
            Label::Verbatim(words) => Self::verbatim(words),
        }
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
    i64 => |count: i64| Self::Number(count.to_string()),
    u32 => |count: u32| Self::Number(count.to_string()),
    u64 => |count: u64| Self::Number(count.to_string()),
    usize => |count: usize| Self::Number(count.to_string()),
    NaiveDate => Self::Date,
    Message => Self::Message,
    Label => |label| Self::Message(Message::from(label)),
}
