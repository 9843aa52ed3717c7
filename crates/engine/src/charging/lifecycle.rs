//! The one way in which a charge changes.

use sello_core::{
    charge::{Charge, Event, Holder, Status},
    label,
};
use sello_ledger::Read;
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::keeping::check_kept_here;

pub fn find_charge(db: &Read, id: Uuid) -> Result<Charge> {
    db.charge(id)?.ok_or(Error::NotFound(label!("noun-charge")))
}

/// Saving it wakes the worker, which does whatever the charge then needs.
pub fn advance_charge(tx: &Tx, id: Uuid, event: Event) -> Result<Charge> {
    let before = find_charge(tx, id)?;
    check_kept_here(tx, id)?;
    let after = before.clone().after(event).map_err(|refusal| Error::conflict(refusal.code, refusal.message))?;
    if after != before {
        tx.save_charge(&after)?;
    }
    if after.status() == Status::Unknown && before.status() != Status::Unknown {
        tracing::info!(charge_id = %id, "a charge's outcome is unknown");
    }
    Ok(after)
}

/// Has a charge of this computer's pay back the refunds that other computers made, unless it does already.
pub fn owe_refunds(tx: &Tx, id: Uuid) -> Result<()> {
    let charge = find_charge(tx, id)?;
    let Holder::Sale(sale_id) = charge.holder else { return Ok(()) };
    for (refund_id, amount) in tx.refunds_to_charge(id, sale_id)? {
        if charge.paybacks.iter().all(|payback| payback.refund_id != Some(refund_id)) {
            advance_charge(tx, id, Event::Refunded { refund_id, amount })?;
        }
    }
    Ok(())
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
