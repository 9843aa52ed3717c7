//! Whose turn it is at something that can be spent only once: what is left of a sale, a balance, or a parked basket.
//!
//! It is its owner's, unless the owner has granted a hold. A sale's owner is its keeper, a basket's the computer that
//! parked it, and a balance's the home, or the head office if it is the chain's. Every check here is made in the commit that spends.

use sello_core::{
    actor::{Actor, Agent},
    audit::AuditEvent,
    balance::BalanceTender,
    label, message,
    money::Money,
    sale::Sale,
};
use sello_engine::{Inheritance, computer_name};
use sello_ledger::{Hold, Read};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::{carried_balances::is_any_waiting, operator::manager_required};

/// The most that one sale or refund may take out of turn. With zero, the default, it is refused.
const ALLOWANCE: &str = "out_of_reach_allowance";

pub(crate) fn allowance(db: &Read) -> Result<Money> {
    Ok(db.setting(ALLOWANCE)?.unwrap_or_default())
}

pub(crate) fn set_allowance(tx: &Tx, amount: Money) -> Result<()> {
    Ok(tx.set_setting(ALLOWANCE, &amount)?)
}

/// The computer that can grant a hold. `None` for a basket that is parked elsewhere, whose owner no record names.
pub(super) fn owner(db: &Read, subject_id: Uuid) -> Result<Option<Uuid>> {
    if db.is_holder(subject_id)? {
        return Ok(db.computers()?.home().map(|home| home.id));
    }
    if let Some(keeper) = db.keeper_elsewhere(subject_id)? {
        return Ok(Some(keeper));
    }
    let is_here = db.decision(subject_id)?.is_some() || db.parked()?.iter().any(|parked| parked.id == subject_id);
    Ok(is_here.then_some(db.computer_id()?))
}

/// Whether this computer is the owner, and knows all that has been spent.
pub(super) fn is_own_and_free(db: &Read, subject_id: Uuid) -> Result<bool> {
    let own_id = db.computer_id()?;
    let computers = db.computers()?;
    let may_lack_records = Inheritance::first_unheard(db)?.is_some();
    let is_inherited_unheard = match db.is_holder(subject_id)? {
        true => may_lack_records || is_any_waiting(db)? || !computers.unheard(own_id, None).is_empty(),
        false if may_lack_records && db.decision(subject_id)?.is_some() => {
            Inheritance::doubts(db, &db.buyers_document(subject_id)?)?
        }
        false => false,
    };
    if owner(db, subject_id)? != Some(own_id) || db.keeper_elsewhere(subject_id)?.is_some() || is_inherited_unheard {
        return Ok(false);
    }
    // Retiring ends a computer's holds, once nobody can still be keeping word of what it spent.
    let has_ended = |hold: &Hold| {
        !computers.is_working(hold.computer_id) && computers.unheard(own_id, Some(hold.computer_id)).is_empty()
    };
    let stands = |hold: &Hold| hold.subject_id == subject_id && hold.is_granted && !has_ended(hold);
    Ok(!db.holds()?.iter().any(stands))
}

/// Whether anybody but this computer could spend anything of the shop's.
pub(crate) fn is_shared(db: &Read) -> Result<bool> {
    Ok(db.has_company()? || db.is_enrolled()?)
}

/// Under a head office, any shop takes any gift card, and sells on account to the chain's customers.
pub(super) fn is_the_chains(db: &Read, subject_id: Uuid) -> Result<bool> {
    Ok(db.is_enrolled()? && (db.gift_card(subject_id)?.is_some() || db.is_managed(subject_id)?))
}

pub(crate) fn has_turn(db: &Read, subject_id: Uuid) -> Result<bool> {
    if !is_shared(db)? {
        return Ok(true);
    }
    let own_id = db.computer_id()?;
    let is_held = |hold: &Hold| hold.subject_id == subject_id && hold.computer_id == own_id && hold.is_granted;
    if is_the_chains(db, subject_id)? {
        return Ok(db.office_holds()?.iter().any(is_held));
    }
    Ok(!db.has_company()? || db.holds()?.iter().any(is_held) || is_own_and_free(db, subject_id)?)
}

pub(crate) fn check_turn(db: &Read, subject_id: Uuid) -> Result<()> {
    if has_turn(db, subject_id)? { Ok(()) } else { Err(out_of_reach(db, subject_id)?) }
}

/// Names the computer that has to be heard from.
fn out_of_reach(db: &Read, subject_id: Uuid) -> Result<Error> {
    if is_the_chains(db, subject_id)? {
        return Ok(Error::conflict("out_of_reach", message!("balance-needs-office")));
    }
    let own_id = db.computer_id()?;
    let holder = db.holds()?.into_iter().find(|hold| hold.subject_id == subject_id && hold.is_granted);
    let computers = db.computers()?;
    let unheard = computers.unheard(own_id, None).first().map(|computer| computer.id);
    let owner = owner(db, subject_id)?.filter(|owner| *owner != own_id);
    let awaited = holder.map(|hold| hold.computer_id).or(owner).or(unheard).or(Inheritance::first_unheard(db)?);
    let computer = awaited.map_or(Ok(String::new()), |id| computer_name(db, id))?;
    let message = match db.is_holder(subject_id)? {
        true => message!("balance-out-of-reach", computer = computer),
        false => message!("sale-out-of-reach", computer = computer),
    };
    Ok(Error::conflict("out_of_reach", message))
}

/// What a sale or refund spends, and how much of each. An exchange's voucher is in no other hands yet.
fn stakes(sale: &Sale) -> Vec<(Uuid, Money)> {
    if let Some(refund) = sale.refund_of {
        return vec![(refund.sale_id, -sale.total)];
    }
    let drawn = sale.payments.iter().filter(|paid| paid.balance_tender() != Some(BalanceTender::Exchange));
    drawn.filter_map(|paid| Some((paid.holder_id()?, paid.amount))).collect()
}

/// Refuses a sale or refund that spends out of turn, unless the allowance covers it and a `manager` is at the till.
pub(crate) fn check_spending(tx: &Tx, sale: &Sale, at_till: bool, by: &Actor, manager: Option<&Agent>) -> Result<()> {
    let mut unheld = Vec::new();
    for (subject_id, amount) in stakes(sale) {
        if !has_turn(tx, subject_id)? {
            unheld.push((subject_id, amount));
        }
    }
    let Some(&(first, _)) = unheld.first() else { return Ok(()) };
    let at_stake = Money::sum(unheld.iter().map(|(_, amount)| *amount))?;
    if at_stake.max(Money(1)) > allowance(tx)? || !at_till {
        return Err(out_of_reach(tx, first)?);
    }
    let amount = sale.currency.number(at_stake);
    let Some(manager) = manager else {
        let detail = message!("detail-amount", amount = amount);
        return Err(manager_required(message!(
            "manager-needed-for",
            doing = label!("doing-out-of-reach"),
            detail = detail
        )));
    };
    unheld.iter().try_for_each(|(subject_id, _)| tx.note_spent_unheld(*subject_id))?;
    let approved_by = Some(manager.clone()).filter(|manager| *manager != by.agent);
    tx.audit(&Actor { agent: by.agent.clone(), approved_by }, AuditEvent::SpentOutOfReach { amount })
}

/// The balances that reversing a refund takes from.
pub(crate) fn credited_by(sale: &Sale) -> impl Iterator<Item = Uuid> {
    sale.payments.iter().filter(|paid| paid.amount < Money::ZERO).filter_map(|paid| paid.holder_id())
}
