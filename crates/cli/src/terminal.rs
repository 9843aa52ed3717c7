//! Writing for a person at a terminal.

use std::{
    cell::Cell,
    io::{self, Write},
};

use anyhow::Result;
use sello_core::Message;

/// Unlike `println!`, this does not panic when the reader has gone.
pub fn say(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Keeps people's text from moving the terminal's cursor or breaking a table.
pub fn cell(text: impl std::fmt::Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

/// Each line of each message, made safe as a [`cell`] is.
pub fn lines_of(messages: &[Message]) -> Vec<String> {
    messages.iter().flat_map(|message| message.to_string().lines().map(cell).collect::<Vec<_>>()).collect()
}

/// Tells of each tenth of some records that has been `done`.
pub fn progress(done: &'static str) -> impl Fn(i64, i64) {
    let tenths_told = Cell::new(0);
    move |so_far, all| {
        let tenths = so_far.saturating_mul(10) / all.max(1);
        if tenths > tenths_told.replace(tenths) && so_far < all {
            eprintln!("{so_far} of {all} records {done}");
        }
    }
}
