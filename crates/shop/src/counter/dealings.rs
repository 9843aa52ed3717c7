//! Records a change to a balance at the counter that is no sale, with its paper and its drawer.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    balance::BalanceEvent,
    message,
    money::{Currency, Money},
    number::Number,
    tender::{Method, Payment},
};
use sello_engine::check_in_service;
use sello_fiscal::Regime;
use sello_ledger::BalanceMovement;
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    counter::{draws::named_balance, order::PaymentRequest, payments::checked_payments, shifts::running_shift},
    lookup::find_till,
    operator::Operator,
    printing::{
        jobs::{Printable, print_if_possible},
        printers::Printers,
    },
};

#[derive(new)]
pub(crate) struct Dealings {
    regime: &'static dyn Regime,
    store: Store,
    printers: Arc<Printers>,
}

impl Dealings {
    /// `work_out` gives the movement, and `show` reads what has come of it. Both are in one commit.
    pub(super) fn record<T>(
        &self,
        by: &Operator,
        work_out: impl FnOnce(&Tx) -> Result<BalanceMovement>,
        show: impl FnOnce(&Tx, &BalanceMovement) -> Result<T>,
    ) -> Result<T> {
        let (shown, drawer) = self.store.write(|tx| {
            check_in_service(tx)?;
            let till_id = find_till(tx, by.till_id())?.id;
            let movement = work_out(tx)?;
            // A program opens no shift, but its cash is in the drawer of one that is open.
            let shift =
                if by.is_at_till() { Some(running_shift(tx, till_id, by.actor())?) } else { tx.open_shift(till_id)? };
            let movement = BalanceMovement { shift_seq: shift.map(|shift| shift.seq), ..movement };
            tx.add_balance_movement(&movement)?;
            if by.is_at_till() && movement.event != BalanceEvent::Cancellation {
                print_if_possible(tx, till_id, Printable::Balance(movement.holder_id))?;
            }
            let moves_cash = movement.tenders.iter().any(|paid| paid.method == Method::Cash);
            Ok((show(tx, &movement)?, (by.is_at_till() && moves_cash).then_some(till_id)))
        })?;
        if let Some(till_id) = drawer {
            self.printers.open_drawer(till_id);
        }
        Ok(shown)
    }

    /// One balance cannot pay into another, or a debt could become a gift card.
    pub(super) fn checked_money(&self, typed: &[PaymentRequest], currency: Currency) -> Result<Vec<Payment>> {
        let payments = checked_payments(typed, self.regime, currency)?;
        if payments.iter().any(|paid| named_balance(paid).is_some()) {
            return Err(Error::invalid("invalid_payment", message!("balance-needs-money")));
        }
        Ok(payments)
    }
}

pub(super) fn movement(
    tx: &Tx,
    holder_id: Uuid,
    event: BalanceEvent,
    amount: Money,
    by: &Operator,
) -> Result<BalanceMovement> {
    Ok(BalanceMovement::new(tx.new_id()?, holder_id, event, amount, by.actor(), tx.now()))
}

pub(super) fn positive_amount(typed: Number, currency: Currency) -> Result<Money> {
    match currency.amount(typed)? {
        Money::ZERO => Err(Error::invalid("invalid_amount", message!("amount-not-positive"))),
        amount => Ok(amount),
    }
}
