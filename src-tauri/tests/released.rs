//! Shortcuts and scripts that start a release's window must keep working.
#![cfg(test)]

#[path = "../../tests/blackbox/released/command_line.rs"]
mod command_line;

use std::path::Path;

#[test]
fn every_released_flag_is_still_there() {
    let current = command_line::synopsis(Path::new(env!("CARGO_BIN_EXE_sello-desktop")));
    let breaks = command_line::breaks(include_str!("../../tests/formats/sello-desktop-0621d46.txt"), &current);
    assert!(breaks.is_empty(), "{}\n\nThe command line is now:\n{current}", breaks.join("\n"));
}
