//! What a basket's charges mean for editing and paying it.

use sello_core::{
    charge::{Charge, Event},
    message,
    money::Currency,
    tender::Payment,
};
use sello_engine::advance_charge;
use sello_fiscal::Regime;
use sello_runtime::{Error, Result, Tx};

use crate::{
    counter::{exceptions::Incident, order::PaymentRequest, payments::checked_payments},
    operator::Operator,
};

/// As `checked_payments`, for a list that may name the basket's charges. Such a payment is as its provider said.
pub(super) fn checked_with_charges(
    typed: &[PaymentRequest],
    charges: &[Charge],
    regime: &dyn Regime,
    currency: Currency,
) -> Result<Vec<Payment>> {
    let plain: Vec<_> = typed
        .iter()
        .map(|paid| PaymentRequest {
            charge_id: None,
            kind: paid.kind.clone().filter(|_| paid.charge_id.is_none()),
            ..paid.clone()
        })
        .collect();
    let mut payments = checked_payments(&plain, regime, currency)?;
    let mut unlisted: Vec<&Charge> = charges.iter().collect();
    for (paid, typed) in payments.iter_mut().zip(typed) {
        let Some(id) = typed.charge_id else { continue };
        let is_it =
            |charge: &&Charge| (charge.id, charge.means.method(), charge.amount) == (id, paid.method, paid.amount);
        let at = unlisted.iter().position(is_it);
        let at = at.ok_or_else(|| Error::conflict("basket_changed", message!("charge-not-of-basket")))?;
        *paid = unlisted.remove(at).payment();
    }
    Ok(payments)
}

/// Money that a provider has taken cannot be dropped from a list. It is sold or given back.
pub(super) fn check_charges_are_listed(charges: &[Charge], payments: &[Payment], currency: Currency) -> Result<()> {
    match charges.iter().find(|charge| !payments.iter().any(|paid| paid.charge_id() == Some(charge.id))) {
        Some(charge) => {
            Err(Error::conflict("part_paid", message!("charge-unlisted", amount = currency.number(charge.amount))))
        }
        None => Ok(()),
    }
}

/// Takes a charge off its basket, and has its money sent back.
pub(super) fn return_to_customer(tx: &Tx, charge: &Charge, by: &Operator) -> Result<()> {
    Incident::of_returned_payment(&charge.payment(), tx.profile()?.currency).allow(tx, by)?;
    advance_charge(tx, charge.id, Event::Released).map(drop)
}
