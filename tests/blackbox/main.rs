//! The real `sello` binary, used as its users use it, and its paper read back by other programs.
#![cfg(test)]
#![cfg(unix)]

mod access;
mod backups;
mod catalogue;
mod chain;
mod charges;
mod computers;
mod docs;
mod durability;
mod exceptions;
mod formats;
mod imports;
mod languages;
mod limits;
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
mod till;
mod trade;
mod webhooks;
