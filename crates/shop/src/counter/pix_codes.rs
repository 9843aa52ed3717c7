//! The PIX code that a till shows. A static one confirms nothing, so the cashier records its payment like any transfer.

use std::sync::Arc;

use derive_new::new;
use sello_core::{charge::PixCode, message, number::Number};
use sello_engine::registrar;
use sello_fiscal::{Regime, br_nfce};
use sello_ledger::PrintJob;
use sello_payments::pix::StaticCode;
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    charges::ways::Ways,
    counter::{
        basket_rows::{hide_static_code, show_static_code, shown_code},
        baskets::Baskets,
    },
    lookup::find_till,
    operator::Operator,
    printing::{
        jobs::{Printable, add_job},
        setup::Printer,
    },
};

#[derive(new)]
pub struct PixCodes {
    regime: &'static dyn Regime,
    store: Store,
    baskets: Arc<Baskets>,
}

impl PixCodes {
    /// With no amount, it is for all that is left to pay. It stays until the basket changes.
    pub fn show_static(&self, amount: Option<Number>, basket_id: Option<Uuid>, by: &Operator) -> Result<()> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            let basket = self.baskets.ready_for_money(tx, &till, basket_id)?;
            let amount = basket.part_of(amount)?;
            let key = Ways::of(tx, self.regime, &till)?.pix_key;
            let key = key.ok_or_else(|| Error::conflict("no_pix_key", message!("pix-key-missing")))?;
            let reference = format!("S{}", hex::encode_upper(tx.random::<5>()?));
            let settings = registrar::settings(tx)?;
            let code = StaticCode {
                key: &key,
                name: &tx.profile()?.issuer.name,
                city: br_nfce::city(&settings).unwrap_or_default(),
                amount: Some(amount),
                reference: Some(&reference),
            };
            show_static_code(
                tx,
                till.id,
                basket.id,
                PixCode { text: code.text(), amount, reference: Some(reference.clone()) },
            )
        })
    }

    pub fn hide_static(&self, by: &Operator) -> Result<()> {
        self.store.write(|tx| hide_static_code(tx, find_till(tx, by.till_id())?.id))
    }

    /// The one that is showing, static or dynamic.
    pub fn print(&self, by: &Operator) -> Result<PrintJob> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            let code = shown_code(tx, till.id, tx.basket(till.id)?.id, &tx.charges_on_basket(till.id)?)?;
            let code = code.ok_or_else(|| Error::conflict("no_pix_code", message!("pix-code-not-shown")))?;
            Printer::needed_at(tx, till.id)?;
            add_job(tx, till.id, Printable::PixCode(code))
        })
    }
}
