//! Payments as they were typed, checked against the regime's kinds of tender.

use sello_core::{
    Invalid,
    balance::BalanceTender,
    label, limits, message,
    money::Currency,
    tender::{Method, Payment, Unsettled},
    text,
};
use sello_fiscal::{Regime, TenderKind};
use sello_runtime::Result;

use crate::counter::order::PaymentRequest;

/// Those that name a balance are not yet tied to one. `draws` does that.
pub(super) fn checked_payments(
    requests: &[PaymentRequest],
    regime: &dyn Regime,
    currency: Currency,
) -> Result<Vec<Payment>, Invalid> {
    if requests.len() > limits::PAYMENTS_PER_SALE {
        return Err(Unsettled::TooManyPayments.explain(currency));
    }
    let kinds = regime.rules().tender_kinds;
    requests.iter().map(|paid| checked_payment(paid, kinds, currency)).collect()
}

fn checked_payment(paid: &PaymentRequest, kinds: &[TenderKind], currency: Currency) -> Result<Payment, Invalid> {
    if paid.charge_id.is_some() {
        return Err(Invalid::new("invalid_payment", message!("charge-not-of-basket")));
    }
    let kind = kinds.iter().filter(|known| known.method == paid.method).find(|known| match &paid.kind {
        Some(typed) => typed.trim().eq_ignore_ascii_case(known.kind),
        None => known.is_default,
    });
    let of_balance: Option<BalanceTender> =
        paid.kind.as_ref().filter(|_| paid.method == Method::Other).and_then(|typed| typed.trim().parse().ok());
    // Only an exchange itself adds its tender.
    let of_balance = of_balance.filter(|tender| *tender != BalanceTender::Exchange);
    let kind = kind.map(|known| known.kind).or(of_balance.map(Into::into));
    if paid.kind.is_some() && kind.is_none() {
        return Err(Invalid::new("invalid_payment", message!("tender-kind-unknown")));
    }
    // A gift card's code can look like a card number, and has to stay whole.
    let read = if of_balance.is_some() { text::optional } else { text::remark };
    let typed_reference = paid.reference.as_deref().unwrap_or_default();
    let reference = read(label!("noun-payment-reference"), typed_reference, limits::NAME_CHARS)?;
    Ok(Payment {
        method: paid.method,
        amount: currency.amount(paid.amount)?,
        reference: (!reference.is_empty()).then_some(reference),
        kind: kind.map(str::to_owned),
        draw: None,
        charge: None,
    })
}

/// The parts that are not among `payments`.
pub(super) fn parts_left_out(parts: &[Payment], payments: &[Payment]) -> Vec<Payment> {
    let mut left_out = parts.to_vec();
    for paid in payments.iter().filter(|paid| paid.charge.is_none()) {
        if let Some(at) = left_out.iter().position(|part| (part.method, part.amount) == (paid.method, paid.amount)) {
            left_out.remove(at);
        }
    }
    left_out
}
