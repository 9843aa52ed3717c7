//! A data folder: its tenants, and what concerns them all. No module imports from a later group.

// Where things are.
pub(crate) mod backup_plan;
mod location;
pub(crate) mod parts;
pub(crate) mod preferences;
pub(crate) mod stopping;

// Keeping the ledger safe while it runs.
pub(crate) mod backups;
mod tidying;
mod trail;
pub(crate) mod verification;
mod witnessing;

// The running folder.
pub(crate) mod data_folder;
mod demo_shop;
mod demo_trade;
pub(crate) mod founding;
mod joining;
pub(crate) mod machine_rights;

// What a head office uses in place of one.
pub(crate) mod master;
pub(crate) mod scratch;

// What comes before it runs, or instead.
pub(crate) mod inspection;
pub(crate) mod opening;
pub(crate) mod rebuilding;
pub(crate) mod recovery;
pub(crate) mod setting_aside;
