//! What only Windows has.

mod held_files;
mod installed;
mod spooler;

use std::process::Command;

use crate::support::*;

#[test]
fn the_ledger_is_the_computers_and_is_closed_to_the_network() {
    let site = Site::new_computer();
    let mut sello = Command::new(env!("CARGO_BIN_EXE_sello"));
    run(sello.env("ProgramData", site.path("")).env_remove("SELLO_WITNESS").args(["init", "--demo"]));
    assert!(site.path("sello/ledger.db").exists() && !files_under(&site.path("sello-witness")).is_empty());
    assert!(["sello", "sello-witness"].iter().all(|folder| is_private(&site.path(folder))));
}
