mod api;
pub mod escpos;
mod files;
pub mod mail_server;
pub mod printer;
pub mod receiver;
mod site;
mod stocked;

use std::{
    process::Command,
    thread,
    time::{Duration, Instant},
};

pub use api::{Api, coffee};
pub use files::*;
pub use serde_json::{Value, json};
pub use site::Site;
pub use stocked::Stocked;

/// Only stops a hung test. Nothing asserts on time.
const PATIENCE: Duration = Duration::from_secs(90);

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "never saw {what}");
        thread::sleep(Duration::from_millis(25));
    }
}

pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

/// Runs a program that must succeed, and returns what it printed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{command:?}: {printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

pub fn rows(list: &Value) -> &Vec<Value> {
    list["data"].as_array().unwrap()
}

pub fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| text(&row[field])).collect()
}

pub fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|window| window == needle)
}

/// The object with some fields added or replaced.
pub fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}
