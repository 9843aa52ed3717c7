//! Changes to balances that a witness saw, and whose records are lost. They are made again as adjustments.

use sello_core::{actor::Agent, balance::BalanceEvent, message, money::Money};
use sello_engine::Inheritance;
use sello_ledger::{BalanceMovement, Read};
use sello_runtime::{Result, Tx};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const WAITING: &str = "balances_to_carry_over";

#[derive(Serialize, Deserialize)]
pub(crate) struct Carried {
    pub movement_id: Uuid,
    pub holder_id: Uuid,
    pub amount: Money,
}

/// They wait while another of the shop's computers may still bring the records themselves.
pub(crate) fn carry_over(tx: &Tx, more: Vec<Carried>) -> Result<()> {
    let mut all = waiting(tx)?;
    all.extend(more);
    if Inheritance::first_unheard(tx)?.is_none() {
        let note = message!("balance-carried-over").render(tx.profile()?.language);
        for Carried { movement_id, holder_id, amount } in all.drain(..) {
            if tx.is_holder(holder_id)? && tx.balance_movement(movement_id)?.is_none() {
                let (event, by) = (BalanceEvent::Adjustment, Agent::Sello.into());
                let movement = BalanceMovement::new(movement_id, holder_id, event, amount, &by, tx.now());
                tx.add_balance_movement(&BalanceMovement { note: note.clone(), ..movement })?;
            }
        }
    }
    Ok(tx.set_working_setting(WAITING, &all)?)
}

/// Until then, no balance is as this ledger shows it.
pub(crate) fn is_any_waiting(db: &Read) -> Result<bool> {
    Ok(!waiting(db)?.is_empty())
}

fn waiting(db: &Read) -> Result<Vec<Carried>> {
    Ok(db.working_setting(WAITING)?.unwrap_or_default())
}
