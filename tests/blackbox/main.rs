//! The real `sello` binary, used as its users use it, and its paper read back by other programs.
#![cfg(test)]
// Tests that need Linux's own tools are left out elsewhere, and their helpers are then unused.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod access;
mod backups;
mod catalogue;
#[cfg(target_os = "linux")]
mod chain;
mod charges;
mod computers;
#[cfg(target_os = "linux")]
mod docs;
mod durability;
mod exceptions;
mod formats;
mod imports;
#[path = "../inflated.rs"]
mod inflated;
mod languages;
mod limits;
mod log;
mod outcomes;
mod paper;
mod printers;
mod queue;
mod recovery;
#[path = "../references.rs"]
mod references;
mod refunds;
mod released;
mod repeats;
mod reports;
mod routes;
mod sales;
mod secrets;
mod service;
mod shifts;
mod staff;
mod stale_forms;
mod stock;
mod support;
mod support_file;
mod till;
mod trade;
mod upgrades;
mod webhooks;
#[cfg(windows)]
mod windows;
