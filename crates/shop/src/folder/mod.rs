//! A data folder: its tenants, and what concerns them all.

pub(crate) mod backups;
pub(crate) mod data_folder;
mod demo_shop;
pub(crate) mod founding;
pub(crate) mod machine_rights;
pub(crate) mod parts;
pub(crate) mod preferences;
pub(crate) mod restore;
mod starting_over;
pub(crate) mod verification;
