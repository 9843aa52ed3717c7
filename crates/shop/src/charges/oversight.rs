//! Looking at charges, and a manager's word on one that the provider does not settle.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    audit::AuditEvent,
    charge::{Charge, Event, Operation, Ruling, Verdict},
    money::Currency,
    text,
};
use sello_engine::{OpenCharges, advance_charge, find_charge};
use sello_ledger::{Exchange, Listed, Page, Read};
use sello_runtime::{Clock, Result, Store};
use uuid::Uuid;

use crate::{
    charges::watching::to_watch,
    lookup::till_name,
    operator::{Manager, Operator, Viewer},
};

#[derive(Debug, Clone)]
pub struct ChargeDetails {
    pub charge: Charge,
    pub currency: Currency,
    pub till_name: String,
}

#[derive(new)]
pub struct Charges {
    store: Store,
    clock: Arc<Clock>,
    open_charges: Arc<OpenCharges>,
}

impl ChargeDetails {
    pub(crate) fn of(db: &Read, charge: Charge) -> Result<Self> {
        Ok(Self { currency: db.profile()?.currency, till_name: till_name(db, charge.till_id)?, charge })
    }
}

impl Charges {
    pub fn one(&self, id: Uuid, _: &Operator) -> Result<ChargeDetails> {
        self.store.read(|db| ChargeDetails::of(db, find_charge(db, id)?))
    }

    /// Newest first.
    pub fn list(&self, only_unsettled: bool, page: Page, _: &Operator) -> Result<Listed<ChargeDetails>> {
        self.store.read_long(|db| {
            let listed = if only_unsettled {
                Listed::newest_of(to_watch(db, self.clock.now())?, page)
            } else {
                db.charges(page)?
            };
            listed.try_map(|charge| ChargeDetails::of(db, charge))
        })
    }

    /// Every request about it and whatever came back, oldest first.
    pub fn exchanges(&self, id: Uuid, _: &Viewer) -> Result<Vec<Exchange<Operation>>> {
        self.store.read_long(|db| Ok(db.charge_exchanges(find_charge(db, id)?.id)?))
    }

    pub fn rule(&self, id: Uuid, verdict: Verdict, reason: &str, by: &Manager) -> Result<ChargeDetails> {
        let reason = text::reason(reason)?;
        self.store.write(|tx| {
            let ruling = Ruling { verdict, reason: reason.clone(), by: by.actor().clone(), at: tx.now() };
            let details = ChargeDetails::of(tx, advance_charge(tx, id, Event::Ruled(ruling))?)?;
            let amount = details.currency.number(details.charge.amount);
            let event = match verdict {
                Verdict::SawApproved => AuditEvent::ChargeSeenApproved { amount, reason },
                Verdict::TakeOtherPayment => AuditEvent::ChargeSetAside { amount, reason },
                Verdict::Noted => AuditEvent::ChargeNoted { amount, reason },
                Verdict::SettledByHand => AuditEvent::ChargeSettled { amount, reason },
            };
            tx.audit(by.actor(), event)?;
            Ok(details)
        })
    }

    /// Has its provider asked now, and its refused paybacks tried again.
    pub fn retry(&self, id: Uuid, _: &Manager) -> Result<ChargeDetails> {
        let details = self.store.write(|tx| ChargeDetails::of(tx, advance_charge(tx, id, Event::Retried)?))?;
        self.open_charges.hasten(Some(id));
        Ok(details)
    }
}
