//! The JSON that the API answers with. Field names, and the names of these types, are a promise to other programs.
//!
//! A type that holds Sello's own words is made with `of`, in its reader's language. The others are made with `from`.

pub mod access;
pub mod backups;
pub mod basket;
pub mod catalogue;
pub mod evidence;
pub mod imports;
pub mod lists;
pub mod printing;
pub mod queue;
pub mod reader;
pub mod regime;
pub mod settings;
pub mod shifts;
pub mod status;
pub mod transaction;
pub mod webhooks;
