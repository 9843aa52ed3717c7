//! Which charges a manager should keep an eye on.

use chrono::TimeDelta;
use sello_core::charge::{Charge, Holder};
use sello_ledger::{Read, Time};
use sello_runtime::Result;

/// A charge that has no outcome or no sale by then is not merely slow.
const PATIENCE: TimeDelta = TimeDelta::minutes(10);

/// The unsettled ones, and paid ones that were left on a basket. Oldest first.
pub(crate) fn to_watch(db: &Read, now: Time) -> Result<Vec<Charge>> {
    let mut charges = db.unsettled_charges()?;
    for till in db.tills()? {
        let is_left = |charge: &Charge| !charge.is_unsettled() && is_overdue(charge, now);
        charges.extend(db.charges_on_basket(till.id)?.into_iter().filter(is_left));
    }
    charges.sort_by_key(|charge| charge.made_at);
    Ok(charges)
}

/// How many of those wait for a person.
pub(crate) fn stuck_count(db: &Read, now: Time) -> Result<usize> {
    let is_stuck = |charge: &&Charge| {
        let is_stalled = charge.is_undecided() || charge.holder == Holder::Basket || charge.trouble().is_some();
        charge.concern.is_some() || (is_stalled && is_overdue(charge, now))
    };
    Ok(to_watch(db, now)?.iter().filter(is_stuck).count())
}

fn is_overdue(charge: &Charge, now: Time) -> bool {
    now - charge.made_at > PATIENCE
}
