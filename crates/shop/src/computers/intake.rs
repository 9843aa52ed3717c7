//! Takes in another computer's letter, and does in the same commit whatever its records call for here.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{actor::Agent, audit::AuditEvent, charge::Event, document::State, message};
use sello_engine::{
    Adoption, AuthorityLink, FiscalStore, FiscalTx, Inheritance, Series, advance_charge, computer_name, owe_refunds,
    registrar,
};
use sello_ledger::{
    Dismissal, EntryStatus, Heads, IdempotentRequest, News, OwnChain, Parcel, Read, Waymarks, WebhookEvent,
};
use sello_runtime::{Error, Result};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    admission::add_numbered_till,
    late_sales::set_against_counts,
    letter::{HandOver, Letter},
    post::Post,
};
use crate::{
    restore_notice, settings::going_live::leave_practice, sharing::contacts::Contacts, webhooks::outbox::Outbox,
};

/// SEFAZ asks for an hour. A computer that passes on more than a day is at fault.
const LONGEST_SILENCE_PASSED_ON: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(new)]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub(crate) struct Intake {
    store: FiscalStore,
    post: Arc<Post>,
    contacts: Arc<Contacts>,
    series: Arc<Series>,
    link: Arc<AuthorityLink>,
    adoption: Arc<Adoption>,
    outbox: Outbox,
    /// Is told when there may be chores.
    chores: Arc<Notify>,
}

impl Intake {
    /// Returns whether this ledger still lacks records that the sender has.
    pub fn take(&self, from: Uuid, letter: &mut Letter, payload: &[u8]) -> Result<bool> {
        // An edit that is passed on swaps letters under its own idempotency key.
        IdempotentRequest::set_aside(|| {
            self.post.note(from, letter)?;
            self.contacts.expect(&letter.heads);
            if !self.is_own_chain_whole(letter)? {
                return Ok(self.store.read(|db| Ok(db.dismissal()?))?.is_none());
            }
            self.take_records(from, &parcel_in(payload)?)?;
            if self.post.take_secrets(from, letter)? {
                self.link.ask_for_probe();
            }
            self.link.keep_silent(letter.silence.min(LONGEST_SILENCE_PASSED_ON))?;
            let heads = self.store.read(|db| Ok(db.heads()?))?;
            self.contacts.confirm(&heads);
            let has_all = heads.cover(&letter.heads);
            if has_all && self.store.read(Inheritance::first_unheard)?.is_some() {
                self.store.write(|tx| Inheritance::note_heard(tx, from))?;
                self.chores.notify_one();
            }
            Ok(!has_all)
        })
    }

    /// From a node that the shop has gone on without. It speaks only for those that are retired like itself.
    pub fn take_handed_over(&self, from: Uuid, heads: &Heads, payload: &[u8]) -> Result<()> {
        self.contacts.expect(heads);
        let mut parcel = parcel_in(payload)?;
        self.store.read(|db| {
            let computers = db.computers()?;
            let is_retired = |node_id| -> sello_ledger::Result<bool> {
                let computer = computers.get(db.computer_of(node_id)?.unwrap_or(node_id));
                let may_hand_over = computer.and_then(|it| it.retirement.as_ref()).map(|it| !it.is_shut_out);
                may_hand_over.map_or_else(|| db.is_succeeded(node_id), Ok)
            };
            parcel.cut_at(|node_id| is_retired(node_id).unwrap_or(false));
            Ok(())
        })?;
        self.take_records(from, &parcel)
    }

    /// Returns the position up to which this ledger has the forked computer's line.
    pub fn take_branch(&self, from: Uuid, waymarks: &Waymarks, payload: &[u8]) -> Result<i64> {
        let parcel = parcel_in(payload)?;
        self.store.write(|tx| unless_broken(tx, from, tx.keep_branch(from, waymarks, parcel, tx.new_id()?)))
    }

    /// One that was put back may have been retired for dead before anybody could tell it that it had forked.
    pub fn take_dismissal(&self, hand_over: &HandOver) -> Result<()> {
        let (before, has_forked) = self.store.read(|db| {
            let has_forked = match hand_over {
                HandOver::After { heads, echo } => db.standing_in(heads, echo)? == OwnChain::Forked,
                HandOver::To(_) | HandOver::Nothing => false,
            };
            Ok((db.dismissal()?, has_forked))
        })?;
        let why = if has_forked { Dismissal::Forked } else { before.unwrap_or(Dismissal::Retired) };
        if before == Some(why) {
            return Ok(());
        }
        IdempotentRequest::set_aside(|| self.store.write(|tx| Ok(tx.dismiss(why)?)))
    }

    /// A peer is the one witness that a computer cannot take along when it is put back whole.
    fn is_own_chain_whole(&self, letter: &Letter) -> Result<bool> {
        if self.store.read(|db| Ok(db.standing_in(&letter.heads, &letter.echo)?))? == OwnChain::Whole {
            return Ok(true);
        }
        self.store.write(|tx| match tx.standing_in(&letter.heads, &letter.echo)? {
            OwnChain::Whole => Ok(true),
            OwnChain::Unsure => Ok(false),
            OwnChain::Forked => Ok(tx.dismiss(Dismissal::Forked).map(|()| false)?),
            OwnChain::Behind => self.succeed_own_past(tx).map(|()| true),
        })
    }

    pub fn succeed_own_past(&self, tx: &FiscalTx) -> Result<()> {
        let series: Vec<_> = self.adoption.succeed_own_past(tx)?.tills.into_iter().map(|till| till.series).collect();
        restore_notice::save(tx, &message!("put-back-and-caught-up", series = series.join(", ")))
    }

    /// A sender that has forked is not refused, since only an answer can show it that.
    fn take_records(&self, from: Uuid, parcel: &Parcel) -> Result<()> {
        match self.take_portions(from, parcel) {
            Err(_) if self.store.read(|db| Ok(db.shows_fork_of(from, parcel)?))? => Ok(()),
            taken => taken,
        }
    }

    pub fn take_portions(&self, from: Uuid, parcel: &Parcel) -> Result<()> {
        let heads = self.store.read(|db| Ok(db.heads()?))?;
        for portion in parcel.portions(&heads) {
            let has_gone_live = self.store.write(|tx| {
                let news = unless_broken(tx, from, tx.receive_portion(&portion))?;
                news.iter().try_for_each(|news| self.act_on(tx, news))?;
                // Two homes that could not see each other may have given one till to two computers.
                if tx.till(None)?.is_none() {
                    add_numbered_till(tx, &self.series)?;
                }
                Ok(news.contains(&News::EnvironmentChanged))
            })?;
            if has_gone_live {
                self.link.forget_hangs();
                self.link.ask_for_probe();
            }
            self.chores.notify_one();
        }
        Ok(())
    }

    fn act_on(&self, tx: &FiscalTx, news: &News) -> Result<()> {
        match *news {
            News::SeriesUsed { ref series, computer_id } if !self.series.is_open_to(tx, computer_id, series)? => {
                let message =
                    message!("records-out-of-series", computer = computer_name(tx, computer_id)?, series = series);
                Err(Error::conflict("records_refused", message))
            }
            News::SeriesUsed { .. } => Ok(()),
            News::GoodsMoved { ref changes, at } if tx.is_home()? => set_against_counts(tx, changes, at),
            News::GoodsMoved { .. } => Ok(()),
            News::Decided { sale_id } => {
                own_charges_of(tx, sale_id)?.into_iter().try_for_each(|id| owe_refunds(tx, id))
            }
            News::Amended { sale_id } if tx.keeper_elsewhere(sale_id)?.is_none() => self.take_in_late(tx, sale_id),
            News::Amended { .. } => Ok(()),
            News::EntryClosed { entry_id } => self.publish(tx, entry_id),
            News::SettingChanged { ref name } => registrar::note_setting(tx, name),
            News::EnvironmentChanged => {
                leave_practice(tx, &self.link, &self.series)?;
                tx.audit(&Agent::Sello.into(), AuditEvent::WentLive)
            }
        }
    }

    /// The money of a sale that turns out to be reversed may have gone back already, or may never have.
    fn take_in_late(&self, tx: &FiscalTx, sale_id: Uuid) -> Result<()> {
        self.adoption.take_in_late(tx, sale_id)?;
        let is_reversed_sale =
            tx.reversal(sale_id)?.is_some() && tx.sale(sale_id)?.is_some_and(|(sale, _)| sale.refund_of.is_none());
        for id in own_charges_of(tx, sale_id)?.into_iter().filter(|_| is_reversed_sale) {
            advance_charge(tx, id, Event::Released)?;
            advance_charge(tx, id, Event::Inherited)?;
        }
        Ok(())
    }

    fn publish(&self, tx: &FiscalTx, entry_id: Uuid) -> Result<()> {
        let Some(entry) = tx.entry(entry_id)? else { return Ok(()) };
        match (entry.status, tx.document(entry.document_id)?.state) {
            (EntryStatus::Dead, _) => self.outbox.publish(tx, WebhookEvent::DeadLetter, entry),
            (EntryStatus::Completed, State::Accepted { cancel_refused: None, .. }) => {
                self.outbox.publish(tx, WebhookEvent::Completed, entry)
            }
            _ => Ok(()),
        }
    }
}

fn unless_broken<T>(db: &Read, from: Uuid, taken: sello_ledger::Result<T>) -> Result<T> {
    if let Err(sello_ledger::Error::BrokenChain { .. }) = taken {
        return Err(Error::conflict(
            "records_refused",
            message!("records-broken", computer = computer_name(db, from)?),
        ));
    }
    Ok(taken?)
}

pub(crate) fn parcel_in(payload: &[u8]) -> Result<Parcel> {
    Parcel::from_bytes(payload)
        .ok_or_else(|| Error::conflict("records_refused", message!("computer-answer-unreadable")))
}

fn own_charges_of(tx: &FiscalTx, sale_id: Uuid) -> Result<Vec<Uuid>> {
    let mut own = Vec::new();
    for id in tx.charge_ids_of(sale_id)? {
        if tx.keeper_elsewhere(id)?.is_none() {
            own.push(id);
        }
    }
    Ok(own)
}
