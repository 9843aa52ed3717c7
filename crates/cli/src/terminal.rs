//! Writing for a person at a terminal.

use std::io::{self, Write};

use anyhow::Result;

/// Unlike `println!`, this does not panic when the reader has gone.
pub fn say(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Keeps people's text from moving the terminal's cursor or breaking a table.
pub fn cell(text: impl std::fmt::Display) -> String {
    text.to_string().replace(char::is_control, " ")
}
