//! Setting a shop up and keeping it so.

mod demo;
pub mod import;
pub mod keys;
pub mod policy;
pub mod products;
pub mod regime;
pub mod secrets;
pub mod sessions;
pub mod setup;
pub mod staff;
mod staging;
pub mod tax_table;
pub mod tenants;
pub mod till_rules;
pub mod tills;
