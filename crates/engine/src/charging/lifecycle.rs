//! The one way in which a charge changes.

use sello_core::{
    charge::{Charge, Event},
    label,
};
use sello_ledger::Read;
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

pub fn find_charge(db: &Read, id: Uuid) -> Result<Charge> {
    db.charge(id)?.ok_or(Error::NotFound(label!("noun-charge")))
}

/// Saving it wakes the worker, which does whatever the charge then needs.
pub fn advance_charge(tx: &Tx, id: Uuid, event: Event) -> Result<Charge> {
    let before = find_charge(tx, id)?;
    let after = before.clone().after(event).map_err(|refusal| Error::conflict(refusal.code, refusal.message))?;
    if after != before {
        tx.save_charge(&after)?;
    }
    Ok(after)
}

/// Gives the event to every open charge, and returns them.
pub(crate) fn advance_open_charges(tx: &Tx, event: &Event) -> Result<Vec<Charge>> {
    tx.open_charges()?.into_iter().map(|charge| advance_charge(tx, charge.id, event.clone())).collect()
}

/// For a new node. What pays for a basket may have been sold in records that are lost.
pub fn inherit_charges(tx: &Tx) -> Result<()> {
    for charge in tx.charges_on_any_basket()? {
        advance_charge(tx, charge.id, Event::Inherited)?;
    }
    advance_open_charges(tx, &Event::Inherited).map(drop)
}
