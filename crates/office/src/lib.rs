//! A chain's head office. PostgreSQL holds all of its state, so any number of these processes serve, and any may die.
//!
//! It has no business rule of its own. What it manages is changed by the till's use cases on a working copy
//! (`masters`), a sale is shown by the till's code from an excerpt of its shop's journal (`excerpts`), and totals are
//! sums of what the shops have worked out. No module imports from a later group of this list.

// What everything stands on.
mod database;
mod fault;
mod wakes;

// What is stored.
mod chains;
mod codes;
mod items;
mod journal;
mod keys;
mod prices;
mod shops;
mod totals;

// What is made from that.
mod board;
mod excerpts;
mod masters;

// One process, and who calls it.
mod changes;
mod office;
mod visitors;

// For shops, for people and programs, and for nobody.
mod chores;
mod link;
mod routes;

mod commands;
mod router;

pub use commands::Commands;
pub use fault::Fault;
pub use router::{Serving, own_description, serve};
