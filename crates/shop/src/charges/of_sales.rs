//! What becomes of a sale's charges, in the commit in which something becomes of the sale.

use sello_core::{
    charge::{Charge, Event},
    message,
    sale::Sale,
    tender::Payment,
};
use sello_engine::{advance_charge, find_charge};
use sello_ledger::Read;
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

fn charge_ids(sale: &Sale) -> impl Iterator<Item = Uuid> {
    sale.payments.iter().filter_map(Payment::charge_id)
}

/// Those that paid for a sale, or that a refund goes back to.
pub(crate) fn charges_of(db: &Read, sale: &Sale) -> Result<Vec<Charge>> {
    let mut ids: Vec<Uuid> = charge_ids(sale).collect();
    ids.dedup();
    ids.into_iter().map(|id| find_charge(db, id)).collect()
}

/// A refund holds no charges of its own, and so is passed over.
pub(crate) fn tell_charges(tx: &Tx, sale: &Sale, event: &Event) -> Result<()> {
    for id in charge_ids(sale).filter(|_| sale.refund_of.is_none()) {
        advance_charge(tx, id, event.clone())?;
    }
    Ok(())
}

/// Money leaves only once the refund stands, since a blocked one could not fetch it back. Another computer's charge pays
/// when the refund reaches that computer.
pub(crate) fn pay_back(tx: &Tx, refund: &Sale) -> Result<()> {
    for paid in refund.payments.iter().filter(|_| refund.refund_of.is_some()) {
        if let Some(id) = paid.charge_id()
            && tx.keeper_elsewhere(id)?.is_none()
        {
            advance_charge(tx, id, Event::Refunded { refund_id: refund.id, amount: -paid.amount })?;
        }
    }
    Ok(())
}

pub(crate) fn check_not_paid_back(sale: &Sale) -> Result<()> {
    if sale.refund_of.is_some() && charge_ids(sale).next().is_some() {
        return Err(Error::conflict("paid_back", message!("refund-gone-to-card")));
    }
    Ok(())
}
