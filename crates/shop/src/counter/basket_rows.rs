//! A till's open basket and the parked ones, as the ledger keeps them, so that they outlast a crash.

use sello_core::{
    charge::{Charge, PixCode},
    label, message,
};
use sello_ledger::{Basket, Cart, Parked, Read, Till};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::sharing::turns::has_turn;

/// Holds a static code with the id of the basket that it is for.
const STATIC_CODE: &str = "static_pix_code";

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

/// `elsewhere` is the basket if another computer has parked it.
pub(super) fn take_parked(tx: &Tx, id: Uuid, elsewhere: Option<Parked>) -> Result<Cart> {
    let gone = || Error::NotFound(label!("noun-parked-basket"));
    if !has_turn(tx, id)? {
        return Err(gone());
    }
    match (tx.unpark(id)?, elsewhere) {
        (Some(cart), _) => Ok(cart),
        (None, Some(parked)) => Ok(tx.note_basket_taken(id).map(|()| parked.cart)?),
        (None, None) => Err(gone()),
    }
}

/// Gives a blocked sale's basket back. Whatever was scanned in the meantime is the next customer's, and is parked.
/// Returns whether the basket is on the till again.
pub(crate) fn return_basket(tx: &Tx, till_id: Uuid, returned: Cart) -> Result<bool> {
    let Basket { id: next_id, cart: next_customers } = tx.basket(till_id)?;
    let is_being_paid = shown_code(tx, till_id, next_id, &[])?.is_some() || !tx.charges_on_basket(till_id)?.is_empty();
    if is_being_paid || !next_customers.part_payments.is_empty() {
        // A basket with money in this drawer must stay on this till, so the blocked one is parked instead.
        park(tx, Cart { part_payments: Vec::new(), ..returned })?;
        return Ok(false);
    }
    if !next_customers.is_empty() {
        park(tx, next_customers)?;
    }
    save_without_payments(tx, till_id, returned)?;
    Ok(true)
}

/// The cashier is told to hand every payment back, so none stays with the basket. Only its charges do.
pub(super) fn save_without_payments(tx: &Tx, till_id: Uuid, cart: Cart) -> Result<()> {
    save_basket(tx, till_id, Cart { part_payments: Vec::new(), ..cart })?;
    Ok(())
}

/// Money that was taken here must not vanish with the basket, or travel with it to another till.
pub(crate) fn check_unpaid(db: &Read, till_id: Uuid, cart: &Cart) -> Result<()> {
    check_no_parts(cart)?;
    if db.charges_on_basket(till_id)?.is_empty() { Ok(()) } else { Err(partly_paid()) }
}

/// The same for the parts that only the cashier can hand back.
pub(super) fn check_no_parts(cart: &Cart) -> Result<()> {
    if cart.part_payments.is_empty() { Ok(()) } else { Err(partly_paid()) }
}

fn partly_paid() -> Error {
    Error::conflict("part_paid", message!("basket-partly-paid"))
}

/// What the till and the customer's screen show to be scanned: that of one of the basket's `charges`, or a static one.
pub(super) fn shown_code(db: &Read, till_id: Uuid, basket_id: Uuid, charges: &[Charge]) -> Result<Option<PixCode>> {
    let stored: Option<(Uuid, PixCode)> = db.till_working_setting(till_id, STATIC_CODE)?;
    let of_basket = stored.filter(|(id, _)| *id == basket_id).map(|(_, code)| code);
    Ok(charges.iter().find_map(Charge::code_to_show).or(of_basket))
}

pub(super) fn show_static_code(tx: &Tx, till_id: Uuid, basket_id: Uuid, code: PixCode) -> Result<()> {
    Ok(tx.set_till_working_setting(till_id, STATIC_CODE, &(basket_id, code))?)
}

pub(super) fn hide_static_code(tx: &Tx, till_id: Uuid) -> Result<()> {
    Ok(tx.clear_till_working_setting(till_id, STATIC_CODE)?)
}
