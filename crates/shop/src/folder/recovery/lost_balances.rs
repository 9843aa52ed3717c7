//! Brings balances up to date after a restore, so that no card is spent twice and no debt is asked for again.

use std::collections::BTreeMap;

use sello_core::{message, money::Money, sale::Environment};
use sello_ledger::Deed;
use sello_runtime::{Result, Tx};
use uuid::Uuid;

use super::losses::Losses;
use crate::{
    carried_balances::{self, Carried},
    gaps::Gap,
};

/// Returns a line for each balance whose customer or card is newer than the backup, and so cannot be brought back.
pub(super) fn carry_over(tx: &Tx, losses: &Losses) -> Result<Vec<Gap>> {
    let is_live = losses.profile.environment == Environment::Production;
    let mut carried = Vec::new();
    let mut of_unknown_holders: BTreeMap<Uuid, Money> = BTreeMap::new();
    for deed in losses.deeds {
        let Deed::BalanceMoved { movement_id, holder_id, amount, is_practice } = *deed else { continue };
        if (is_live && is_practice) || tx.shows_deed(deed)? {
            continue;
        }
        if !tx.is_holder(holder_id)? {
            of_unknown_holders.entry(holder_id).or_default().increase_by(amount)?;
        }
        carried.push(Carried { movement_id, holder_id, amount });
    }
    carried_balances::carry_over(tx, carried)?;
    let gap = |(holder_id, held): (Uuid, Money)| {
        let told = if held > Money::ZERO {
            message!("missing-credit", amount = losses.amount(held))
        } else {
            message!("missing-debt", amount = losses.amount(-held))
        };
        Gap { key: format!("balance {holder_id}"), told }
    };
    Ok(of_unknown_holders.into_iter().filter(|(_, held)| *held != Money::ZERO).map(gap).collect())
}
