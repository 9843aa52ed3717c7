//! Where a customer or a gift card stands.

use sello_core::{
    balance::{BalanceEvent, BalanceTender},
    message,
    money::{Currency, Money},
    sale::Sale,
};
use sello_ledger::{BalanceMovement, GiftCard, Listed, ListedCustomer, Page, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

/// A card that has been used more often than this shows only the newest.
const CARD_MOVEMENTS: Page = Page { limit: 100, offset: 0 };

#[derive(Debug, Clone)]
pub struct Account {
    pub customer: ListedCustomer,
    pub currency: Currency,
    /// Negative for store credit.
    pub owed: Money,
    /// What can still be put on it.
    pub available: Money,
}

#[derive(Debug, Clone)]
pub struct CardDetails {
    pub card: GiftCard,
    pub currency: Currency,
    pub held: Money,
    /// Newest first.
    pub movements: Vec<MovementDetails>,
}

#[derive(Debug, Clone)]
pub struct MovementDetails {
    pub movement: BalanceMovement,
    pub currency: Currency,
    /// Of its sale's document.
    pub number: Option<String>,
    pub may_cancel: bool,
}

impl Account {
    pub(crate) fn of(db: &Read, customer: ListedCustomer) -> Result<Self> {
        Ok(Self {
            currency: db.profile()?.currency,
            owed: -db.held_by(customer.id)?,
            available: db.spendable_by(customer.id)?.plus(customer.credit_limit)?.max(Money::ZERO),
            customer,
        })
    }
}

impl CardDetails {
    pub(crate) fn of(db: &Read, card: GiftCard) -> Result<Self> {
        Ok(Self {
            currency: db.profile()?.currency,
            held: db.held_by(card.id)?,
            movements: MovementDetails::of_holder(db, card.id, CARD_MOVEMENTS)?.rows,
            card,
        })
    }
}

impl MovementDetails {
    /// Newest first.
    pub(crate) fn of_holder(db: &Read, holder_id: Uuid, page: Page) -> Result<Listed<Self>> {
        let currency = db.profile()?.currency;
        let details = |movement: BalanceMovement| {
            let document = movement.sale_id.map(|id| db.buyers_document(id)).transpose()?;
            let may_cancel = may_cancel(db, &movement)?;
            Ok(Self { movement, currency, number: document.map(|document| document.number), may_cancel })
        };
        db.balance_movements(holder_id, page)?.try_map(details)
    }
}

/// Only what was taken at the counter can be, once, and a card only while it is unspent.
pub(crate) fn may_cancel(db: &Read, movement: &BalanceMovement) -> Result<bool> {
    let is_undoable = match movement.event {
        BalanceEvent::Payment => db.customer(movement.holder_id)?.is_some_and(|customer| !customer.is_erased),
        BalanceEvent::GiftCardSold => db.spendable_by(movement.holder_id)? >= movement.amount,
        _ => false,
    };
    Ok(is_undoable && !db.is_movement_cancelled(movement.id)?)
}

/// Refuses to reverse a refund whose credit has been spent, or to move the balance of someone who was erased.
pub(crate) fn check_reversible(db: &Read, sale: &Sale) -> Result<()> {
    for tender in sale.tenders()? {
        let Some(holder_id) = tender.holder_id() else { continue };
        let customer = db.customer(holder_id)?;
        if customer.as_ref().is_some_and(|customer| customer.is_erased) {
            return Err(Error::conflict("cannot_cancel", message!("cancel-customer-erased")));
        }
        let given = sale.payments.iter().filter(|paid| paid.holder_id() == Some(holder_id)).map(|paid| -paid.amount);
        let given = Money::sum(given)?;
        let limit = customer.map_or(Money::ZERO, |customer| customer.credit_limit);
        if given > Money::ZERO && given > db.spendable_by(holder_id)?.plus(limit)? {
            return Err(Error::conflict("over_limit", message!("cancel-credit-spent")));
        }
    }
    Ok(())
}

/// The cards that a refund paid into, or that an exchange left something on. One that holds more than that is left out,
/// since whoever brings the goods back need not be its owner.
pub(crate) fn vouchers_of(db: &Read, sale: &Sale) -> Result<Vec<GiftCard>> {
    let mut cards = Vec::new();
    for tender in sale.tenders()? {
        let Some(card) = tender.holder_id().map(|id| db.gift_card(id)).transpose()?.flatten() else { continue };
        let held = db.held_by(card.id)?;
        let is_theirs = held <= -tender.amount || tender.balance_tender() == Some(BalanceTender::Exchange);
        if is_theirs && held > Money::ZERO && !cards.contains(&card) {
            cards.push(card);
        }
    }
    Ok(cards)
}
