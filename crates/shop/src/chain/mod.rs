//! One shop of a chain: its journals go up to the head office, and what the office manages comes down.
//!
//! Only the home does either, on workers that no sale waits for. No module imports from a later group.

// Taking on what the office manages.
pub(crate) mod adopting;
pub(crate) mod matching;
mod products;

// Going up.
mod card;
mod retrying;
mod sending;
mod tail;

// What people do.
pub(crate) mod returns;
pub(crate) mod transfers;

// Coming down, and the beginning and end of it all.
pub(crate) mod enrolling;
mod leaving;
mod listening;

mod wiring;

pub use wiring::Chain;
pub(crate) use wiring::ChainParts;
