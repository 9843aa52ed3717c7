//! Ledgers that are restored, copied, damaged or put back: none stamps a number twice, or loses what can be read.

mod at_start;
mod backup_drive;
mod other_computers;
mod restoring;

use std::{collections::BTreeSet, fs, path::Path};

use crate::support::*;

fn number(sale: &Value) -> &str {
    text(&sale["document"]["number"])
}

fn sell(site: &Site, count: usize) -> Vec<Value> {
    (0..count).map(|_| site.sell()).collect()
}

fn notice(site: &Site, code: &str) -> String {
    let notices = site.get("/v1/status")["notices"].take();
    let found = notices.as_array().unwrap().iter().find(|notice| notice["code"] == code);
    found.map_or(String::new(), |notice| text(&notice["message"]).into())
}

#[track_caller]
fn says(told: &str, words: &[&str]) {
    assert!(words.iter().all(|words| told.contains(words)), "{words:?} in: {told}");
}

/// Sells once more, and returns how many stamps the authority then holds.
#[track_caller]
fn no_number_is_stamped_twice(site: &Site) -> usize {
    let next = site.sell();
    assert!(next["outcome"] == "stamped" && !number(&next).starts_with("T1-"), "{next}");
    let stamps = site.stamps();
    assert_eq!(stamps.iter().map(|it| text(&it["number"])).collect::<BTreeSet<_>>().len(), stamps.len());
    stamps.len()
}

fn refund(site: &Site, sale: &Value) -> (u16, Value) {
    site.send("POST", &site.about(sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}))
}

fn cancel(site: &Site, sale: &Value) {
    site.ok("POST", &site.about(sale, "/cancel"), json!({"reason": "A mistake"}));
}

fn close_shift(site: &Site) -> Value {
    site.ok("POST", "/v1/shift/close", json!({"counted": "0"}))["z_number"].take()
}

fn lose_the_trail(site: &Site) {
    fs::remove_dir_all(site.path("backups")).unwrap();
}

/// Whether the witness in the backup folder says so.
fn trail_shows(backup_folder: &Path, words: &[u8]) -> bool {
    let mut files = backup_folder.join("trail").read_dir().into_iter().flatten().flatten();
    files.any(|file| contains(&fs::read(file.path()).unwrap_or_default(), words))
}

/// A served shop whose trail has begun.
fn shop() -> Site {
    let site = Site::demo();
    until("the trail", || site.path("backups/trail").read_dir().is_ok_and(|files| files.count() == 2));
    site
}

/// Restores the backup into an empty folder with the same practice authority, and serves it there.
fn new_computer(old: &Site, backup: &Path) -> (Site, String) {
    let mut site = Site::new_computer();
    let authority = rusqlite::Connection::open(old.path("demo-authority.db")).unwrap();
    authority.execute("VACUUM INTO ?", [site.path("demo-authority.db").to_str()]).unwrap();
    let told = site.cli(&format!("restore {}", backup.display()));
    site.api.key = old.key.clone();
    site.start();
    (site, told)
}

/// A stopped shop with two sales, which are only in the ledger and on the drive. Its first backup is on its own disk.
fn shop_with_a_backup_drive() -> (Site, tempfile::TempDir) {
    let (mut site, usb) = (shop(), tempfile::tempdir().unwrap());
    site.ok("PATCH", "/v1/backups", json!({"folder": usb.path()}));
    until("the trail", || usb.path().join("trail").read_dir().is_ok_and(|files| files.count() > 1));
    site.cli("backup early.db");
    sell(&site, 2);
    site.terminate();
    (site, usb)
}
