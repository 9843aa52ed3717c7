//! What is wrong with a file, and where.

use std::fmt;

use sello_core::{Invalid, Message, message, message::Argument};

/// A message may quote a cell, which can be as long as a whole row.
pub(crate) const QUOTED_CHARS: usize = 400;

#[derive(Debug, Clone)]
pub struct Problem {
    /// As a spreadsheet counts them. `None` if it concerns the whole file.
    pub row: Option<usize>,
    pub column: Option<String>,
    pub cell: Option<Box<FaultyCell>>,
    pub code: &'static str,
    pub message: Message,
}

#[derive(Debug, Clone)]
pub struct FaultyCell {
    /// Counted from 0.
    pub column: usize,
    pub text: String,
}

impl Problem {
    pub fn new(row: Option<usize>, column: Option<&str>, Invalid { code, mut message }: Invalid) -> Self {
        shorten(&mut message);
        Self { row, column: column.map(str::to_owned), cell: None, code, message }
    }

    /// The message after its row and column.
    pub fn with_place(&self) -> Message {
        let place = match (self.row, &self.column) {
            (Some(row), Some(column)) => message!("place-cell", row = row.to_string(), column = column),
            (Some(row), None) => message!("place-row", row = row.to_string()),
            (None, _) => return self.message.clone(),
        };
        message!("within", place = place, message = self.message.clone())
    }
}

fn shorten(message: &mut Message) {
    match message {
        Message::Own { arguments, .. } => {
            for argument in arguments.values_mut() {
                match argument {
                    Argument::Text(text) => *text = text.chars().take(QUOTED_CHARS).collect(),
                    Argument::Message(inner) => shorten(inner),
                    Argument::Number(_) | Argument::Date(_) => {}
                }
            }
        }
        Message::Verbatim { verbatim } => *verbatim = verbatim.chars().take(QUOTED_CHARS).collect(),
        Message::Lines(lines) => {
            for line in lines {
                shorten(line);
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_place().fmt(f)
    }
}
