//! The JSON that the API takes and answers with. Field names, and the names of these types, are a promise to other programs.
//!
//! A type that holds Sello's own words is made with `of`, in its reader's language. The others are made with `from`.
//! Where a use case's type has the same fields, `o2o` derives the conversion, and the compiler finds any drift.

pub mod access;
pub mod analytics;
pub mod backups;
pub mod basket;
pub mod basket_changes;
pub mod catalogue;
pub mod charges;
pub mod computers;
pub mod corrections;
pub mod customers;
pub mod deliveries;
pub mod delivery_changes;
pub mod document;
pub mod evidence;
pub mod extras;
pub mod imports;
pub mod lists;
pub mod mail;
mod nullable;
pub mod offers;
pub mod office;
pub mod orders;
pub mod payment_settings;
pub mod printing;
pub mod product_changes;
pub mod queue;
pub mod reader;
pub mod reconciliation;
pub mod regime;
pub mod setting_changes;
pub mod settings;
pub mod shifts;
pub mod status;
pub mod stock;
pub mod stocktakes;
pub mod suppliers;
pub mod targets;
pub mod till_rules;
pub mod transaction;
pub mod transfers;
pub mod webhooks;
