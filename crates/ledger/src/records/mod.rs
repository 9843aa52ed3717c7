//! The kinds of record, and the methods of [`crate::Write`] that make them. The reads are in `tables`.
//!
//! A method checks that the rows it names are its tenant's, looks up what the record needs, and calls `record`.

pub(crate) mod access;
mod audit;
mod balances;
mod branches;
mod charges;
mod computers;
mod customers;
mod document_marks;
mod documents;
mod exchanges;
mod goods_receipts;
mod holds;
pub(crate) mod kinds;
mod mail_servers;
pub(crate) mod nodes;
mod office;
mod outcomes;
mod payment_accounts;
pub(crate) mod product_clashes;
mod products;
mod queue;
mod sales;
mod selling_rules;
pub(crate) mod settings;
mod shifts;
pub(crate) mod snapshot;
mod stagings;
mod stock;
mod stocktakes;
mod suppliers;
mod tax_table;
mod tenants;
mod transfers;
