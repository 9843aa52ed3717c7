//! From the first scan to the outcome.

pub mod basket;
pub mod decide;
mod mint;
pub mod order;
pub mod sell;
