//! A till's open basket and the parked ones, as the ledger keeps them, so that they outlast a crash.

use sello_core::message;
use sello_ledger::{Basket, Cart, Parked, Read, Till};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

/// Every change gives the basket a new id.
pub(super) fn save_basket(tx: &Tx, till_id: Uuid, cart: Cart) -> Result<Basket> {
    let basket = Basket { id: tx.new_id()?, cart };
    tx.save_basket(till_id, &basket)?;
    Ok(basket)
}

/// The till's basket, if it still has the id that the cashier saw.
pub(super) fn basket_as_seen(db: &Read, till: &Till, seen: Uuid) -> Result<Cart> {
    let basket = db.basket(till.id)?;
    if basket.id != seen {
        return Err(basket_changed());
    }
    Ok(basket.cart)
}

pub(super) fn basket_changed() -> Error {
    Error::conflict("basket_changed", message!("basket-changed"))
}

pub(super) fn park(tx: &Tx, cart: Cart) -> Result<()> {
    Ok(tx.park(&Parked { id: tx.new_id()?, cart, at: tx.now() })?)
}

/// Gives a blocked sale's basket back. Whatever was scanned in the meantime is the next customer's, and is parked.
pub(crate) fn return_basket(tx: &Tx, till_id: Uuid, returned: Cart) -> Result<()> {
    let next_customers = tx.basket(till_id)?.cart;
    if !next_customers.part_payments.is_empty() {
        // A basket with money in this drawer must stay on this till, so the blocked one is parked instead.
        return park(tx, Cart { part_payments: Vec::new(), ..returned });
    }
    if !next_customers.is_empty() {
        park(tx, next_customers)?;
    }
    save_without_payments(tx, till_id, returned)
}

/// The cashier is told to hand every payment back, so none stays with the basket.
pub(super) fn save_without_payments(tx: &Tx, till_id: Uuid, cart: Cart) -> Result<()> {
    save_basket(tx, till_id, Cart { part_payments: Vec::new(), ..cart })?;
    Ok(())
}

/// Money that is in this drawer must not vanish with the basket, or travel with it to another till.
pub(crate) fn check_unpaid(cart: &Cart) -> Result<()> {
    if cart.part_payments.is_empty() {
        return Ok(());
    }
    Err(Error::conflict("part_paid", message!("basket-partly-paid")))
}
