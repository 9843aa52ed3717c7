//! Reads that refuse when the thing is not there.

use sello_core::{label, report::Report};
use sello_ledger::{Product, Read, Till};
use sello_runtime::{Error, Result};
use uuid::Uuid;

/// The tenant's first, if none is named.
pub(crate) fn find_till(db: &Read, id: Option<Uuid>) -> Result<Till> {
    db.till(id)?.ok_or(Error::NotFound(label!("noun-till")))
}

pub(crate) fn find_product(db: &Read, id: Uuid) -> Result<Product> {
    db.product(id)?.ok_or(Error::NotFound(label!("noun-product")))
}

pub(crate) fn find_report(db: &Read, id: Uuid) -> Result<Report> {
    db.report(id)?.ok_or(Error::NotFound(label!("noun-report")))
}
