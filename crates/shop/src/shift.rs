//! A till's shifts: float, cash in and out, and the X and Z reports.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sello_core::{
    exception::Exception,
    limits,
    money::Money,
    number::Number,
    report::{Counted, Drawer, Report, figures},
    sale::Sale,
    text,
};
use sello_ledger::{CashMovement, Read, Shift, Till, Write};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Account, Error, Printable, Result, Seller,
    counter::{basket::check_unpaid, exceptions::Incident},
};

/// It leaves the takings out, so that the count is blind.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Shift)]
pub struct ShiftView {
    pub opened_by: String,
    pub opened_at: DateTime<Utc>,
    pub float: String,
    /// A power of ten, from 100, that the expected cash is within. It catches a lost decimal mark and gives no more away.
    pub cash_within: String,
    pub movements: Vec<MovementView>,
}

#[derive(Debug, Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CashCount {
    /// The cash found in the drawer.
    pub counted: Number,
    /// Of the shift that was counted. 409 if another is open by now.
    pub opened_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = CashMovement)]
pub struct MovementView {
    pub amount: String,
    pub reason: String,
    pub made_by: String,
    pub at: DateTime<Utc>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CashMove {
    pub direction: Direction,
    pub amount: Number,
    pub reason: String,
    /// Of the shift that it belongs in. 409 if another is open by now.
    pub opened_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    In,
    Out,
}

fn check_is_meant(shift: &Shift, opened_at: Option<DateTime<Utc>>) -> Result<()> {
    if opened_at.is_some_and(|opened_at| opened_at != shift.opened_at) {
        return Err(Error::conflict("shift_changed", "That shift has been closed already, and another is open."));
    }
    Ok(())
}

fn drawer(db: &Read, till: &Till, shift: &Shift, counted: Option<Money>) -> Result<Drawer> {
    Ok(Drawer {
        float: shift.float,
        movements: db.cash_movements(shift)?.iter().map(|movement| movement.amount).collect(),
        counted,
        exceptions: db.exceptions(till.id)?,
    })
}

impl Account {
    pub fn shift(&self, till_id: Option<Uuid>) -> Result<Option<ShiftView>> {
        self.read_long(|db| {
            let till = self.till(db, till_id)?;
            let Some(shift) = db.open_shift(till.id)? else { return Ok(None) };
            let currency = db.tenant(self.id)?.currency;
            let expected = drawer(db, &till, &shift, None)?.expected(db.cash_taken(&shift)?);
            let digits = (expected.0.max(1).ilog10() + 1).max(currency.decimals() + 2);
            let movements =
                (db.cash_movements(&shift)?.into_iter()).map(|CashMovement { amount, reason, made_by, at }| {
                    MovementView { amount: currency.show(amount), reason, made_by, at }
                });
            Ok(Some(ShiftView {
                opened_by: shift.opened_by,
                opened_at: shift.opened_at,
                float: currency.show(shift.float),
                cash_within: currency.show(Money(10_i64.saturating_pow(digits))),
                movements: movements.collect(),
            }))
        })
    }

    pub fn open_shift(&self, seller: &Seller, float: Number) -> Result<()> {
        self.write(|tx| {
            let till = self.till(tx, seller.till_id)?;
            if tx.open_shift(till.id)?.is_some() {
                return Err(Error::conflict(
                    "shift_open",
                    "This till's shift is already open. Record the float as cash in.",
                ));
            }
            let float = tx.tenant(self.id)?.currency.amount(float)?;
            Ok(tx.add_shift(self.id, till.id, float, &seller.name, self.now()).map(drop)?)
        })
    }

    /// The open shift, or a new one with no float: no customer waits for one, and no sale escapes a Z report.
    pub(crate) fn running_shift(&self, tx: &Write, till_id: Uuid, by: &str) -> Result<Shift> {
        Ok(tx.open_shift(till_id)?.map_or_else(|| tx.add_shift(self.id, till_id, Money::ZERO, by, self.now()), Ok)?)
    }

    pub fn move_cash(&self, seller: &Seller, cash: &CashMove) -> Result<()> {
        let reason = text::required("reason", &cash.reason, limits::NOTE_CHARS)?;
        let till = self.write(|tx| {
            let ((till, shift), currency) = (self.shift_at(tx, seller)?, tx.tenant(self.id)?.currency);
            check_is_meant(&shift, cash.opened_at)?;
            let amount = match (currency.amount(cash.amount)?, cash.direction) {
                (Money::ZERO, _) => return Err(Error::invalid("invalid_amount", "The amount must be more than zero.")),
                (amount, Direction::In) => amount,
                (amount, Direction::Out) => -amount,
            };
            let overdrawn =
                -amount - drawer(tx, &till, &shift, None)?.expected(tx.cash_taken(&shift)?).max(Money::ZERO);
            if overdrawn > Money::ZERO {
                let detail = format!("{}, {reason}", currency.show(amount));
                self.allow(tx, seller, Incident { kind: Exception::DrawerOverdrawn, amount: overdrawn, detail })?;
            }
            self.audit(tx, &seller.name, "cash_moved", &format!("{}, {reason}", currency.show(amount)))?;
            tx.add_cash_movement(
                self.id,
                &shift,
                &CashMovement { amount, reason, made_by: seller.name.clone(), at: self.now() },
            )?;
            Ok(till)
        })?;
        self.pulse_drawer(till.id);
        Ok(())
    }

    /// With a count, this is the Z report and closes the shift. Without, it is an X report.
    pub fn make_report(&self, seller: &Seller, count: Option<CashCount>) -> Result<Report> {
        let counted = count.map(|count| count.counted);
        // Reading a day's sales takes too long to keep other tills from the ledger, so the commit reads only what is new.
        let (read_seq, mut read_before) = self.read_long(|db| {
            let (_, shift) = self.shift_at(db, seller)?;
            let read = db.sales_touching(&shift)?.into_iter().map(|id| Ok((id, self.counted_in(db, &shift, id)?)));
            Ok((shift.seq, read.collect::<Result<HashMap<_, _>>>()?))
        })?;
        self.write(|tx| {
            let ((till, shift), tenant) = (self.shift_at(tx, seller)?, tx.tenant(self.id)?);
            check_is_meant(&shift, count.and_then(|count| count.opened_at))?;
            if counted.is_some() {
                check_unpaid(&tx.basket(till.id)?.cart)?;
            }
            let drawer = drawer(tx, &till, &shift, counted.map(|typed| tenant.currency.amount(typed)).transpose()?)?;
            for id in tx.sales_reversed_in(&shift)? {
                read_before.remove(&id);
            }
            let sales: Vec<_> = tx
                .sales_touching(&shift)?
                .into_iter()
                .map(|id| {
                    read_before
                        .remove(&id)
                        .filter(|_| read_seq == shift.seq)
                        .map_or_else(|| self.counted_in(tx, &shift, id), Ok)
                })
                .collect::<Result<_>>()?;
            let report = Report {
                id: self.new_id()?,
                z_number: counted.map(|_| tx.shift_count(till.id)).transpose()?,
                shop_name: tenant.issuer.name,
                till_name: till.name,
                environment: tenant.environment,
                opened_by: shift.opened_by.clone(),
                opened_at: shift.opened_at,
                made_by: seller.name.clone(),
                made_at: self.now(),
                figures: figures(&sales, &drawer, tenant.currency),
            };
            tx.add_report(self.id, &shift, &report)?;
            if seller.at_till && counted.is_some() {
                self.print_if_possible(tx, till.id, Printable::Report(report.id))?;
            }
            Ok(report)
        })
    }

    pub(crate) fn report_in(&self, db: &Read, id: Uuid) -> Result<Report> {
        db.report(self.id, id)?.ok_or(Error::NotFound("report"))
    }

    fn shift_at(&self, db: &Read, seller: &Seller) -> Result<(Till, Shift)> {
        let till = self.till(db, seller.till_id)?;
        let shift =
            db.open_shift(till.id)?.ok_or_else(|| Error::conflict("no_shift", "This till has no open shift."))?;
        Ok((till, shift))
    }

    fn counted_in(&self, db: &Read, shift: &Shift, sale_id: Uuid) -> Result<(Sale, Counted)> {
        let (Some((sale, origin)), Some(_)) = (db.sale(self.id, sale_id)?, db.decision(sale_id)?) else {
            return Err(Error::conflict(
                "sale_in_progress",
                "A sale at this till is still waiting for its outcome. Try again in a moment.",
            ));
        };
        let reversal = db.reversal(sale_id)?;
        let reversed_here = reversal.as_ref().is_some_and(|reversal| reversal.shift_seq == Some(shift.seq));
        let document = db.buyers_document(sale_id)?;
        let counted = match (reversed_here, origin.shift_seq == Some(shift.seq), document.state.stamp()) {
            (true, true, _) => Counted::Reversed,
            (true, false, _) => Counted::ReversedLater,
            (false, _, Some(_)) => Counted::Stamped,
            (false, _, None) => Counted::Unstamped { number: reversal.is_none().then_some(document.number) },
        };
        Ok((sale, counted))
    }
}
