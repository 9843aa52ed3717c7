//! Setting a shop up and keeping it so.

mod demo;
pub mod keys;
pub mod policy;
pub mod products;
pub mod secrets;
pub mod staff;
pub mod tenants;
pub mod till_rules;
