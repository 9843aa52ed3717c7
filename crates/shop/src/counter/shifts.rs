//! A till's shifts and its drawer: the float, and cash in and out.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use derive_new::new;
use sello_core::{
    actor::Actor,
    audit::{AuditEvent, Particulars},
    exception::Exception,
    message,
    money::{Currency, Money},
    number::Number,
    report::{Dealing, Drawer},
    text,
};
use sello_ledger::{BalanceMovement, CashMovement, Read, Shift, Till, Time};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    counter::exceptions::Incident,
    lookup::find_till,
    operator::{Manager, Operator},
    printing::{printers::Printers, setup::Printer},
};

/// It leaves the takings out, so that the count is blind.
#[derive(Debug)]
pub struct OpenShift {
    pub shift: Shift,
    pub currency: Currency,
    /// A power of ten, from 100, that the expected cash is within.
    pub cash_within: Money,
    pub movements: Vec<CashMovement>,
}

#[derive(Debug)]
pub struct CashMove {
    pub direction: Direction,
    pub amount: Number,
    pub reason: String,
    /// Of the shift that it belongs in. 409 if another is open by now.
    pub opened_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

#[derive(new)]
pub struct Shifts {
    store: Store,
    printers: Arc<Printers>,
}

impl Shifts {
    pub fn current(&self, by: &Operator) -> Result<Option<OpenShift>> {
        self.store.read_long(|db| {
            let till = find_till(db, by.till_id())?;
            let Some(shift) = db.open_shift(till.id)? else { return Ok(None) };
            let currency = db.profile()?.currency;
            let expected = expected_cash(db, &till, &shift)?;
            let digits = (expected.0.max(1).ilog10() + 1).max(currency.decimals() + 2);
            let cash_within = Money(10_i64.saturating_pow(digits));
            Ok(Some(OpenShift { currency, cash_within, movements: db.cash_movements(&shift)?, shift }))
        })
    }

    pub fn open(&self, float: Number, by: &Operator) -> Result<()> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            if tx.open_shift(till.id)?.is_some() {
                return Err(Error::conflict("shift_open", message!("shift-already-open")));
            }
            tx.add_shift(till.id, tx.profile()?.currency.amount(float)?, by.actor(), tx.now())?;
            Ok(())
        })
    }

    pub fn move_cash(&self, cash: &CashMove, by: &Operator) -> Result<()> {
        let reason = text::reason(&cash.reason)?;
        let till_id = self.store.write(|tx| {
            let (till, shift) = shift_meant(tx, by, cash.opened_at)?;
            let currency = tx.profile()?.currency;
            let amount = match (currency.amount(cash.amount)?, cash.direction) {
                (Money::ZERO, _) => return Err(Error::invalid("invalid_amount", message!("amount-not-positive"))),
                (amount, Direction::In) => amount,
                (amount, Direction::Out) => -amount,
            };
            let in_drawer = expected_cash(tx, &till, &shift)?.max(Money::ZERO);
            let left = in_drawer.plus(amount)?;
            if left < Money::ZERO {
                let particulars = Particulars::CashOut { amount: currency.number(amount), reason: reason.clone() };
                Incident { kind: Exception::DrawerOverdrawn, amount: -left, particulars }.allow(tx, by)?;
            }
            tx.audit(by.actor(), AuditEvent::CashMoved { amount: currency.number(amount), reason: reason.clone() })?;
            tx.add_cash_movement(&shift, &CashMovement { amount, reason, made_by: by.actor().clone(), at: tx.now() })?;
            Ok(till.id)
        })?;
        self.printers.open_drawer(till_id);
        Ok(())
    }

    /// Opens the drawer without a sale, and records who asked.
    pub fn no_sale(&self, by: &Manager) -> Result<()> {
        let till_id = self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            if !Printer::of_till(tx, till.id)?.is_some_and(|printer| printer.drawer) {
                return Err(Error::conflict("no_drawer", message!("no-cash-drawer")));
            }
            let particulars = Particulars::Drawer { till: till.name };
            Incident { kind: Exception::NoSale, amount: Money::ZERO, particulars }.allow(tx, by)?;
            Ok(till.id)
        })?;
        self.printers.open_drawer(till_id);
        Ok(())
    }
}

/// The open shift, or a new one with no float: no customer waits for one, and no sale escapes a Z report.
pub(crate) fn running_shift(tx: &Tx, till_id: Uuid, by: &Actor) -> Result<Shift> {
    match tx.open_shift(till_id)? {
        Some(shift) => Ok(shift),
        None => Ok(tx.add_shift(till_id, Money::ZERO, by, tx.now())?),
    }
}

/// The operator's till and its open shift, which must be the one opened at `opened_at` if that is given.
pub(super) fn shift_meant(db: &Read, by: &Operator, opened_at: Option<Time>) -> Result<(Till, Shift)> {
    let till = find_till(db, by.till_id())?;
    let shift = db.open_shift(till.id)?.ok_or_else(|| Error::conflict("no_shift", message!("shift-not-open")))?;
    if opened_at.is_some_and(|opened_at| opened_at != shift.opened_at) {
        return Err(Error::conflict("shift_changed", message!("shift-already-closed")));
    }
    Ok((till, shift))
}

pub(super) fn drawer_of(db: &Read, till: &Till, shift: &Shift, counted: Option<Money>) -> Result<Drawer> {
    let dealing = |BalanceMovement { event, amount, tenders, .. }| Dealing { event, amount, tenders };
    Ok(Drawer {
        float: shift.float,
        movements: db.cash_movements(shift)?.iter().map(|movement| movement.amount).collect(),
        counted,
        exceptions: db.exceptions(till.id)?,
        dealings: db.balance_movements_in(shift)?.into_iter().map(dealing).collect(),
        unsettled_charges: db.unsettled_charges()?.into_iter().filter(|charge| charge.till_id == till.id).collect(),
    })
}

fn expected_cash(db: &Read, till: &Till, shift: &Shift) -> Result<Money> {
    Ok(drawer_of(db, till, shift, None)?.expected(db.cash_taken(shift)?)?)
}
