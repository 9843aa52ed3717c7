//! What only Windows has.

mod held_files;
mod installed;
mod spooler;

use std::process::Command;

use crate::support::*;

#[test]
fn the_ledger_is_the_computers_and_is_closed_to_the_network() {
    let site = Site::stopped();
    run(Command::new("icacls").arg(site.path(".")).args(["/grant", "*S-1-1-0:(OI)(CI)R"]));
    let mut sello = Command::new(env!("CARGO_BIN_EXE_sello"));
    run(sello.env("ProgramData", site.path("")).env_remove("SELLO_WITNESS").args(["init", "--demo"]));
    assert!(site.path("sello/ledger.db").exists() && !files_under(&site.path("sello-witness")).is_empty());
    assert!(["sello", "sello-witness"].iter().all(|folder| is_private(&site.path(folder))));
    // Wine keeps only what a Unix mode can say of a list.
    if std::env::var_os("WINEPREFIX").is_none() {
        for file in ["sello/ledger.db", "sello/master.key"].map(|name| site.path(name)) {
            assert!(is_private(&file) && access_list(&file).contains(";IU)"), "{}", access_list(&file));
        }
    }
}
