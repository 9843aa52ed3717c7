//! Which charges a manager should keep an eye on.

use chrono::TimeDelta;
use sello_core::charge::{Charge, Holder};
use sello_ledger::{Read, Time};
use sello_runtime::Result;

/// A charge that has no outcome or no sale by then is not merely slow.
const PATIENCE: TimeDelta = TimeDelta::minutes(10);

/// The unsettled ones, and paid ones that await their sale on a basket. Oldest first.
pub(crate) fn unfinished(db: &Read) -> Result<Vec<Charge>> {
    let mut charges = db.unsettled_charges()?;
    charges.extend(db.charges_on_any_basket()?.into_iter().filter(|charge| !charge.is_unsettled()));
    charges.sort_by_key(|charge| charge.made_at);
    Ok(charges)
}

/// With those of the shop's other computers, as far as this one has heard.
pub(crate) fn unfinished_in_shop(db: &Read) -> Result<Vec<Charge>> {
    Ok([unfinished(db)?, db.unfinished_charges_elsewhere()?].concat())
}

/// The unfinished ones, without those whose sale may just be on its way.
pub(crate) fn to_watch(db: &Read, now: Time) -> Result<Vec<Charge>> {
    let mut charges = unfinished(db)?;
    charges.retain(|charge| charge.is_unsettled() || is_overdue(charge, now));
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
