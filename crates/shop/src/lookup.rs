//! Reads that refuse when the thing is not there.

use sello_core::{balance::GiftCardCode, label, message, report::Report};
use sello_ledger::{GiftCard, ListedCustomer, Product, Read, Supplier, Till};
use sello_runtime::{Error, Result};
use uuid::Uuid;

/// One that runs on this computer: its first, if none is named.
pub(crate) fn find_till(db: &Read, id: Option<Uuid>) -> Result<Till> {
    let till = db.till(id)?.ok_or(Error::NotFound(label!("noun-till")))?;
    let Some(keeper) = db.keeper_elsewhere(till.id)? else { return Ok(till) };
    let message = match db.computers()?.is_working(keeper) {
        true => message!("till-runs-elsewhere", till = till.name),
        false => message!("till-of-retired", till = till.name),
    };
    Err(Error::conflict("till_elsewhere", message))
}

/// Wherever it runs.
pub(crate) fn till_name(db: &Read, id: Uuid) -> Result<String> {
    Ok(db.till(Some(id))?.ok_or(Error::NotFound(label!("noun-till")))?.name)
}

pub(crate) fn find_product(db: &Read, id: Uuid) -> Result<Product> {
    db.product(id)?.ok_or(Error::NotFound(label!("noun-product")))
}

pub(crate) fn find_supplier(db: &Read, id: Uuid) -> Result<Supplier> {
    db.supplier(id)?.ok_or(Error::NotFound(label!("noun-supplier")))
}

pub(crate) fn find_report(db: &Read, id: Uuid) -> Result<Report> {
    db.report(id)?.ok_or(Error::NotFound(label!("noun-report")))
}

pub(crate) fn find_customer(db: &Read, id: Uuid) -> Result<ListedCustomer> {
    db.customer(id)?.ok_or(Error::NotFound(label!("noun-customer")))
}

/// One who was not erased.
pub(crate) fn find_present_customer(db: &Read, id: Uuid) -> Result<ListedCustomer> {
    Some(find_customer(db, id)?).filter(|customer| !customer.is_erased).ok_or(Error::NotFound(label!("noun-customer")))
}

/// By its code, as it was scanned or typed.
pub(crate) fn find_gift_card(db: &Read, typed: &str) -> Result<GiftCard> {
    let card = GiftCardCode::read(typed).map(|code| db.gift_card_by_code(&code)).transpose()?;
    card.flatten().ok_or(Error::NotFound(label!("noun-gift-card")))
}

pub(crate) fn find_gift_card_by_id(db: &Read, id: Uuid) -> Result<GiftCard> {
    db.gift_card(id)?.ok_or(Error::NotFound(label!("noun-gift-card")))
}
