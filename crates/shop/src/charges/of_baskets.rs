//! The hold that a charge has on its till while the outcome is awaited.

use sello_core::{charge::Charge, message};
use sello_ledger::Read;
use sello_runtime::{Error, Result};
use uuid::Uuid;

/// The charges that count towards the till's basket. It fails while one is undecided.
pub(crate) fn paid_charges(db: &Read, till_id: Uuid) -> Result<Vec<Charge>> {
    let charges = db.charges_on_basket(till_id)?;
    if charges.iter().any(Charge::locks_basket) { Err(under_way()) } else { Ok(charges) }
}

pub(crate) fn under_way() -> Error {
    Error::conflict("charge_unsettled", message!("charge-under-way"))
}
