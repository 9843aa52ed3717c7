//! A shop becomes its own again. It keeps its catalogue and its customers, and no balance can be spent on both sides.

use std::sync::Arc;

use derive_new::new;
use sello_core::{actor::Actor, audit::AuditEvent, money::Money};
use sello_engine::Series;
use sello_ledger::{Elsewhere, Role};
use sello_runtime::{Result, Store, Tx};
use uuid::Uuid;

use crate::{
    link,
    sharing::office_line::{LONG_WAIT, OfficeLine, find_enrolment},
};

#[derive(new)]
pub(super) struct Leaving {
    store: Store,
    line: Arc<OfficeLine>,
    series: Arc<Series>,
}

impl Leaving {
    /// Returns what the other shops have added to the cards that this one issued. They take those no more.
    pub async fn tell_office(&self) -> Result<Vec<(Uuid, Elsewhere)>> {
        self.line.ask(link::LEAVE, &(), LONG_WAIT).await
    }

    pub fn record(&self, own_cards: &[(Uuid, Elsewhere)], by: &Actor) -> Result<()> {
        self.store.write(|tx| {
            let name = find_enrolment(tx)?.chain_name;
            for &(id, elsewhere) in own_cards {
                if tx.gift_card(id)?.is_some() {
                    tx.hear_balance(id, elsewhere)?;
                }
            }
            part_balances(tx)?;
            tx.for_office(|| dismiss_chains_staff(tx))?;
            self.series.drop_allotment(tx)?;
            tx.leave_office()?;
            tx.audit(by, AuditEvent::OfficeLeft { name })
        })
    }
}

/// Another shop's card is worth nothing here, and a customer owes this shop only what they bought in it.
fn part_balances(tx: &Tx) -> Result<()> {
    for (holder_id, elsewhere) in tx.balances_elsewhere()? {
        if tx.is_managed(holder_id)? {
            let here = tx.held_by(holder_id)?.minus(elsewhere.amount)?;
            let amount = if tx.gift_card(holder_id)?.is_some() { -here } else { Money::ZERO };
            tx.hear_balance(holder_id, Elsewhere { amount, ..elsewhere })?;
        }
    }
    Ok(())
}

/// Unless the shop has no manager of its own: a till with no staff is open to anyone.
fn dismiss_chains_staff(tx: &Tx) -> Result<()> {
    let (mut own, mut chains) = (Vec::new(), Vec::new());
    for member in tx.staff()? {
        if tx.is_managed(member.id)? { &mut chains } else { &mut own }.push(member);
    }
    let leaving = chains.iter().filter(|_| own.iter().any(|member| member.role == Role::Manager));
    Ok(leaving.map(|member| member.id).try_for_each(|id| tx.remove_staff(id))?)
}
