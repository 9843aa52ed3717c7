//! A return without a receipt. No document is made and no tax is reclaimed, since there is none to correct.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    audit::AuditEvent,
    balance::BalanceEvent,
    message,
    money::{Currency, Money},
};
use sello_fiscal::Regime;
use sello_ledger::{BalanceMovement, Cart, MovementKind, StockMovement};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::{
    counter::{
        basket_rows::{basket_as_seen, check_unpaid, save_basket},
        cart_price::price_cart,
        dealings::{Dealings, movement},
        draws::issue_card,
        exceptions::descriptions_of,
    },
    customers::standing::{Account, CardDetails},
    lookup::{find_present_customer, find_till},
    operator::Manager,
};

/// It went to an account or on a voucher.
pub struct StoreCredit {
    pub amount: Money,
    pub currency: Currency,
    pub account: Option<Account>,
    pub voucher: Option<CardDetails>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Returns {
    regime: &'static dyn Regime,
    dealings: Arc<Dealings>,
}

impl Returns {
    /// What is in the basket goes back into stock, and its total to its customer, or else on a voucher.
    pub fn take_back_basket(&self, basket_id: Uuid, by: &Manager) -> Result<StoreCredit> {
        if !self.regime.rules().takes_unreceipted_returns {
            return Err(Error::conflict("receipt_needed", message!("return-needs-receipt")));
        }
        self.dealings.record(by, |tx| take_back(tx, basket_id, by), StoreCredit::of)
    }
}

fn take_back(tx: &Tx, basket_id: Uuid, by: &Manager) -> Result<BalanceMovement> {
    let till = find_till(tx, by.till_id())?;
    let profile = tx.profile()?;
    let cart = basket_as_seen(tx, &till, basket_id)?;
    check_unpaid(tx, till.id, &cart)?;
    let total = price_cart(&cart, profile.prices)?.total;
    if total == Money::ZERO || cart.trade_in.is_some() {
        return Err(Error::invalid("invalid_return", message!("return-needs-goods")));
    }
    for item in &cart.items {
        let Some(product_id) = item.product_id else { continue };
        let note = message!("stock-note-returned");
        let back = StockMovement::new(MovementKind::Adjustment, item.quantity, note, by.actor(), tx.now());
        tx.add_stock_movement(product_id, &back)?;
    }
    let holder_id = match cart.customer_id {
        Some(id) => find_present_customer(tx, id)?.id,
        None => issue_card(tx, tx.new_id()?, true)?.id,
    };
    let descriptions = descriptions_of(&cart);
    let event = AuditEvent::ReturnedWithoutReceipt {
        total: profile.currency.number(total),
        descriptions: descriptions.clone(),
    };
    tx.audit(by.actor(), event)?;
    save_basket(tx, till.id, Cart::default())?;
    Ok(BalanceMovement {
        note: descriptions,
        ..movement(tx, holder_id, BalanceEvent::ReturnWithoutReceipt, total, by)?
    })
}

impl StoreCredit {
    fn of(tx: &Tx, movement: &BalanceMovement) -> Result<Self> {
        Ok(Self {
            amount: movement.amount,
            currency: tx.profile()?.currency,
            account: tx.customer(movement.holder_id)?.map(|customer| Account::of(tx, customer)).transpose()?,
            voucher: tx.gift_card(movement.holder_id)?.map(|card| CardDetails::of(tx, card)).transpose()?,
        })
    }
}
