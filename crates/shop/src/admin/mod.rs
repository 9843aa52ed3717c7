//! Setting a shop up and keeping it so.

mod demo;
pub mod keys;
pub mod policy;
pub mod secrets;
pub mod staff;
pub mod tenants;
