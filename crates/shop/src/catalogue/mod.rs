//! Products, their suppliers, what they are sold with, and the files that they come from.

pub(crate) mod bulk;
pub(crate) mod details;
pub(crate) mod extras;
mod family;
pub(crate) mod import;
pub(crate) mod offers;
pub(crate) mod padded_skus;
pub(crate) mod pictures;
pub(crate) mod product_change;
pub(crate) mod products;
pub(crate) mod scanning;
pub(crate) mod shelves;
pub(crate) mod staging;
pub(crate) mod suppliers;
pub(crate) mod targets;
pub(crate) mod tax_table;
pub(crate) mod variants;
