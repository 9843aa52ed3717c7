//! The X report of a shift so far, and the Z report that closes it.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use derive_new::new;
use sello_core::{
    charge::Charge,
    label, message,
    number::Number,
    report::{Counted, Report},
    sale::Sale,
};
use sello_ledger::{Listed, Page, Read, Shift, Till};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    counter::{
        basket_rows::{check_no_parts, check_unpaid},
        shifts::{drawer_of, shift_meant},
    },
    operator::{Manager, Operator, Viewer},
    printing::jobs::{Printable, print_if_possible},
};

#[derive(Debug, Clone, Copy)]
pub struct CashCount {
    /// The cash found in the drawer.
    pub counted: Number,
    /// Of the shift that was counted. 409 if another is open by now.
    pub opened_at: Option<DateTime<Utc>>,
}

#[derive(new)]
pub struct ShiftReports {
    store: Store,
}

/// Reading a day's sales takes too long to keep other tills from the ledger. So they are read ahead, and the report's
/// commit reads only what is new.
struct ReadAhead {
    shift_seq: i64,
    sales: HashMap<Uuid, (Sale, Counted)>,
}

impl ShiftReports {
    /// Of all tills, newest first.
    pub fn z_reports(&self, page: Page, _: &Viewer) -> Result<Listed<Report>> {
        self.store.read_long(|db| Ok(db.z_reports(page)?))
    }

    /// It shows the takings, which would spoil a cashier's blind count.
    pub fn take_x_report(&self, by: &Manager) -> Result<Report> {
        self.make_report(None, by)
    }

    pub fn close_shift(&self, count: CashCount, by: &Operator) -> Result<Report> {
        self.make_report(Some(count), by)
    }

    fn make_report(&self, count: Option<CashCount>, by: &Operator) -> Result<Report> {
        let read_ahead = self.store.read_long(|db| ReadAhead::of(db, &shift_meant(db, by, None)?.1))?;
        self.store.write(|tx| {
            let (till, shift) = shift_meant(tx, by, count.and_then(|count| count.opened_at))?;
            let profile = tx.profile()?;
            let is_closing = count.is_some();
            if is_closing {
                check_may_close(tx, &till, by)?;
            }
            let counted = count.map(|count| profile.currency.amount(count.counted)).transpose()?;
            let drawer = drawer_of(tx, &till, &shift, counted)?;
            let sales = read_ahead.bring_up_to_date(tx, &shift)?;
            let report = Report {
                id: tx.new_id()?,
                z_number: is_closing.then(|| tx.next_z_number(till.id)).transpose()?,
                shop_name: profile.issuer.name,
                till_name: till.name,
                environment: profile.environment,
                opened_by: shift.opened_by.clone(),
                opened_at: shift.opened_at,
                made_by: by.actor().clone(),
                made_at: tx.now(),
                figures: sello_core::report::figures(&sales, &drawer, profile.currency)?,
            };
            tx.add_report(&shift, &report)?;
            if is_closing && by.is_at_till() {
                print_if_possible(tx, till.id, Printable::Report(report.id))?;
            }
            Ok(report)
        })
    }
}

impl ReadAhead {
    fn of(db: &Read, shift: &Shift) -> Result<Self> {
        let sales = db.sales_touching(shift)?.into_iter().map(|id| Ok((id, counted_in(db, shift, id)?)));
        Ok(Self { shift_seq: shift.seq, sales: sales.collect::<Result<_>>()? })
    }

    fn bring_up_to_date(mut self, db: &Read, shift: &Shift) -> Result<Vec<(Sale, Counted)>> {
        if self.shift_seq != shift.seq {
            self.sales.clear();
        }
        for id in db.sales_reversed_in(shift)? {
            self.sales.remove(&id);
        }
        let read = |id| self.sales.remove(&id).map_or_else(|| counted_in(db, shift, id), Ok);
        db.sales_touching(shift)?.into_iter().map(read).collect()
    }
}

/// A charge whose outcome is not known must not keep the shop open, and goes on the Z report.
fn check_may_close(db: &Read, till: &Till, by: &Operator) -> Result<()> {
    let cart = db.basket(till.id)?.cart;
    match db.charges_on_basket(till.id)?.as_slice() {
        [only] if only.locks_basket() => check_no_parts(&cart)?,
        _ => check_unpaid(db, till.id, &cart)?,
    }
    let is_own = |charge: &Charge| charge.till_id == till.id;
    if db.unsettled_charges()?.iter().any(is_own) {
        by.manager(label!("doing-close-with-charges"))?;
    }
    Ok(())
}

fn counted_in(db: &Read, shift: &Shift, sale_id: Uuid) -> Result<(Sale, Counted)> {
    let (Some((sale, origin)), Some(_)) = (db.sale(sale_id)?, db.decision(sale_id)?) else {
        return Err(Error::conflict("sale_in_progress", message!("sale-still-waiting")));
    };
    let reversal = db.reversal(sale_id)?;
    let was_sold_here = origin.shift_seq == Some(shift.seq);
    let was_reversed_here = reversal.as_ref().is_some_and(|reversal| reversal.shift_seq == Some(shift.seq));
    let document = db.buyers_document(sale_id)?;
    let counted = match document.state.stamp() {
        _ if was_reversed_here && was_sold_here => Counted::Reversed,
        _ if was_reversed_here => Counted::ReversedLater,
        Some(_) => Counted::Stamped,
        None => Counted::Unstamped { number: reversal.is_none().then_some(document.number) },
    };
    Ok((sale, counted))
}
