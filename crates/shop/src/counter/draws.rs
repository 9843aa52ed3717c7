//! Ties a payment on account or by gift card to its balance.
//!
//! A sale calls this inside its own commit, and the ledger has one writer, so two tills cannot spend the same money.
//! Between computers, `sharing::turns` sees to that.

use std::collections::BTreeMap;

use sello_core::{
    balance::{BalanceTender, Draw, GiftCardCode},
    message,
    money::Money,
    sale::Sale,
    tender::{Method, Payment},
};
use sello_ledger::{GiftCard, ListedCustomer, Read};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use super::order::PaymentRequest;
use crate::lookup::{find_gift_card, find_present_customer};

/// Stands for a voucher that [`issue_vouchers`] has yet to make.
const NEW_VOUCHER: Uuid = Uuid::nil();

pub(super) fn named_balance(payment: &Payment) -> Option<BalanceTender> {
    payment.kind.as_ref().filter(|_| payment.method == Method::Other)?.parse().ok()
}

pub(super) fn is_on_account(payment: &Payment) -> bool {
    named_balance(payment) == Some(BalanceTender::Account)
}

fn typed_balance(typed: &PaymentRequest) -> Option<BalanceTender> {
    typed.kind.as_deref()?.trim().to_lowercase().parse().ok()
}

pub(super) fn names_a_card(typed: &PaymentRequest) -> bool {
    typed_balance(typed) == Some(BalanceTender::GiftCard)
}

/// The customer or card that a payment, as it was typed, would draw on.
pub(super) fn holder_named(db: &Read, typed: &PaymentRequest, customer_id: Option<Uuid>) -> Option<Uuid> {
    match typed_balance(typed)? {
        BalanceTender::Account => customer_of(db, customer_id).ok().map(|customer| customer.id),
        BalanceTender::GiftCard | BalanceTender::Exchange => {
            find_gift_card(db, typed.reference.as_deref()?).ok().map(|card| card.id)
        }
    }
}

/// Refuses what a balance cannot cover. A card's code gives way to its ending, since receipts show it.
pub(super) fn spend(db: &Read, mut payments: Vec<Payment>, customer_id: Option<Uuid>) -> Result<Vec<Payment>> {
    let mut drawn: BTreeMap<Uuid, Money> = BTreeMap::new();
    for paid in &mut payments {
        let (holder_id, limit, is_store_credit) = match named_balance(paid) {
            None => continue,
            Some(BalanceTender::Account) => {
                let customer = customer_of(db, customer_id)?;
                (customer.id, Some(customer.credit_limit), true)
            }
            Some(BalanceTender::GiftCard | BalanceTender::Exchange) => {
                let card = card_of(db, paid)?;
                paid.reference = Some(card.code.ending());
                (card.id, None, card.is_voucher)
            }
        };
        let drawn = drawn.entry(holder_id).or_default();
        let held = db.spendable_by(holder_id)?.minus(*drawn)?;
        let available = held.plus(limit.unwrap_or_default())?.max(Money::ZERO);
        if paid.amount > available {
            let amount = db.profile()?.currency.number(available);
            let message = match limit {
                Some(_) => message!("account-over-limit", amount = amount),
                None => message!("gift-card-over-balance", amount = amount),
            };
            return Err(Error::conflict("over_limit", message));
        }
        drawn.increase_by(paid.amount)?;
        let store_credit = if is_store_credit { held.clamp(Money::ZERO, paid.amount) } else { Money::ZERO };
        paid.draw = Some(Draw { holder_id, store_credit });
    }
    Ok(payments)
}

/// For a part of a refund. A gift card without a code is a new voucher.
pub(super) fn credit(db: &Read, paid: Payment, customer_id: Option<Uuid>) -> Result<Payment> {
    let holder_id = match named_balance(&paid) {
        None => return Ok(paid),
        Some(BalanceTender::Account) => customer_of(db, customer_id)?.id,
        Some(_) if paid.reference.is_none() => NEW_VOUCHER,
        Some(_) => card_of(db, &paid)?.id,
    };
    Ok(Payment { draw: Some(Draw { holder_id, store_credit: Money::ZERO }), reference: None, ..paid })
}

pub(super) fn to_new_voucher(amount: Money) -> Payment {
    Payment::from_balance(BalanceTender::GiftCard, amount, Draw { holder_id: NEW_VOUCHER, store_credit: Money::ZERO })
}

/// Makes the vouchers that a refund pays into, and names each card on its payment.
pub(super) fn issue_vouchers(tx: &Tx, refund: &mut Sale) -> Result<()> {
    for paid in &mut refund.payments {
        let is_on_account = is_on_account(paid);
        let Some(draw) = paid.draw.as_mut().filter(|_| !is_on_account) else { continue };
        if draw.holder_id == NEW_VOUCHER {
            draw.holder_id = tx.new_id()?;
        }
        let card = match tx.gift_card(draw.holder_id)? {
            Some(card) => card,
            None => issue_card(tx, draw.holder_id, true)?,
        };
        paid.reference = Some(card.code.ending());
    }
    Ok(())
}

/// It holds nothing yet.
pub(super) fn issue_card(tx: &Tx, id: Uuid, is_voucher: bool) -> Result<GiftCard> {
    let card = GiftCard { id, code: GiftCardCode::from_random(tx.random()?), is_voucher, issued_at: tx.now() };
    tx.add_gift_card(&card)?;
    Ok(card)
}

fn customer_of(db: &Read, customer_id: Option<Uuid>) -> Result<ListedCustomer> {
    let id = customer_id.ok_or_else(|| Error::invalid("customer_needed", message!("account-needs-customer")))?;
    find_present_customer(db, id)
}

fn card_of(db: &Read, paid: &Payment) -> Result<GiftCard> {
    match find_gift_card(db, paid.reference.as_deref().unwrap_or_default()) {
        Err(Error::NotFound(_)) => Err(Error::invalid("unknown_gift_card", message!("gift-card-unknown"))),
        found => found,
    }
}
