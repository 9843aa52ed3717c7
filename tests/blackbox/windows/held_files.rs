//! A virus scanner opens a file so that nobody can move it.

use std::{
    fs::{self, File},
    os::windows::fs::OpenOptionsExt,
    process::Stdio,
};

use crate::support::*;

fn hold(site: &Site, name: &str) -> File {
    const SHARE_READ_AND_WRITE: u32 = 3;
    File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(site.path(name)).unwrap()
}

fn stopped_with_a_backup() -> Site {
    let mut site = Site::demo();
    site.sell();
    site.cli("backup copy.db");
    site.sell();
    site.terminate();
    site
}

fn replaced_folders(site: &Site) -> usize {
    let names = site.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("replaced-")).count()
}

#[test]
fn a_restore_waits_for_the_scanner() {
    let site = stopped_with_a_backup();
    let scanner = hold(&site, "ledger.db");
    let mut restoring = site.command("restore copy.db").stdout(Stdio::null()).spawn().unwrap();
    until("the swap begin", || replaced_folders(&site) == 1);
    std::thread::sleep(std::time::Duration::from_millis(500));
    drop(scanner);
    assert!(restoring.wait().unwrap().success());
    assert!(site.cli("verify").contains("Sales: 2."));
}

#[test]
fn a_restore_that_a_scanner_outlasts_leaves_the_ledger_as_it_was() {
    let mut site = stopped_with_a_backup();
    site.start();
    site.sell();
    // The last sale is now in the log alone, which moves after the ledger does.
    site.kill();
    let scanner = hold(&site, "ledger.db-wal");
    assert!(site.refusal("restore copy.db").contains("os error 32"));
    drop(scanner);
    assert_eq!(replaced_folders(&site), 0);
    site.start();
    assert_eq!(site.sell()["document"]["number"], "T1-000004");
}

#[test]
fn a_full_log_that_a_viewer_holds_costs_only_the_oldest_file() {
    let mut site = Site::stopped();
    fs::create_dir(site.path("logs")).unwrap();
    fs::write(site.path("logs/sello.log"), "\n".repeat(2 << 20)).unwrap();
    fs::write(site.path("logs/sello.log.1"), "of last week").unwrap();
    let _viewer = hold(&site, "logs/sello.log");
    site.start();
    site.go_offline();
    site.terminate();
    assert_eq!(fs::read_to_string(site.path("logs/sello.log.2")).unwrap(), "of last week");
    assert!(fs::read_to_string(site.path("logs/sello.log")).unwrap().contains("stopping"));
}
