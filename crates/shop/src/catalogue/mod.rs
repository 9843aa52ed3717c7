//! Products, their stock, and the files that they come from.

pub(crate) mod bulk;
pub(crate) mod import;
pub(crate) mod product_change;
pub(crate) mod products;
pub(crate) mod staging;
pub(crate) mod tax_table;
