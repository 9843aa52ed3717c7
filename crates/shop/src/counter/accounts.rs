//! Paying a debt down, and putting a balance right.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    audit::AuditEvent, balance::BalanceEvent, label, message, money::Money, number::Number, tender::Payment, text,
};
use sello_ledger::BalanceMovement;
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    counter::{
        dealings::{Dealings, movement, positive_amount},
        order::PaymentRequest,
    },
    customers::standing::{Account, may_cancel},
    lookup::find_present_customer,
    operator::{Manager, Operator},
    sharing::turns::check_turn,
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Accounts {
    store: Store,
    dealings: Arc<Dealings>,
}

impl Accounts {
    /// More than is owed is refused, so that a debt which another till has just settled is not paid twice.
    pub fn take_payment(&self, customer_id: Uuid, payment: PaymentRequest, by: &Operator) -> Result<Account> {
        let work_out = |tx: &Tx| {
            let Account { owed, currency, .. } = Account::of(tx, find_present_customer(tx, customer_id)?)?;
            let amount = positive_amount(payment.amount, currency)?;
            let tenders = self.dealings.checked_money(&[payment], currency)?;
            if amount > owed {
                let message = message!("payment-more-than-owed", amount = currency.number(owed.max(Money::ZERO)));
                return Err(Error::conflict("more_than_owed", message));
            }
            Ok(BalanceMovement { tenders, ..movement(tx, customer_id, BalanceEvent::Payment, amount, by)? })
        };
        self.dealings.record(by, work_out, |tx, _| Account::of(tx, find_present_customer(tx, customer_id)?))
    }

    /// Sets what the customer owes. No money moves.
    pub fn adjust(&self, customer_id: Uuid, owed: Number, reason: &str, by: &Manager) -> Result<Account> {
        let note = text::reason(reason)?;
        self.store.write(|tx| {
            let Account { customer, owed: before, currency, .. } =
                Account::of(tx, find_present_customer(tx, customer_id)?)?;
            tx.require_home()?;
            check_turn(tx, customer_id)?;
            let after = currency.signed_amount(owed)?;
            if after != before {
                // Debts that are typed in while a shop is still practising are real ones.
                let is_first = !tx.has_balance_movements(customer_id)?;
                let event = if is_first { BalanceEvent::Opening } else { BalanceEvent::Adjustment };
                tx.add_balance_movement(&BalanceMovement {
                    note,
                    ..movement(tx, customer_id, event, before.minus(after)?, by)?
                })?;
                let [before, after] = [before, after].map(|amount| currency.number(amount));
                tx.audit(by.actor(), AuditEvent::BalanceAdjusted { customer_id, before, after })?;
            }
            Account::of(tx, customer)
        })
    }

    /// Undoes a payment, or the sale of a gift card that is unspent. Its money goes back as it came.
    pub fn cancel(&self, movement_id: Uuid, by: &Manager) -> Result<()> {
        let work_out = |tx: &Tx| {
            let wrong = tx.balance_movement(movement_id)?.ok_or(Error::NotFound(label!("noun-balance-movement")))?;
            check_turn(tx, wrong.holder_id)?;
            if !may_cancel(tx, &wrong)? {
                return Err(Error::conflict("cannot_cancel", message!("movement-not-cancellable")));
            }
            let amount = tx.profile()?.currency.number(wrong.amount);
            tx.audit(by.actor(), AuditEvent::BalanceMovementCancelled { amount })?;
            Ok(BalanceMovement {
                tenders: wrong.tenders.into_iter().map(|paid| Payment { amount: -paid.amount, ..paid }).collect(),
                cancels: Some(wrong.id),
                ..movement(tx, wrong.holder_id, BalanceEvent::Cancellation, -wrong.amount, by)?
            })
        };
        self.dealings.record(by, work_out, |_, _| Ok(()))
    }
}
