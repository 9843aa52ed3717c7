//! Taking a part of a basket, or all of it, through the till's terminal or the shop's bank.
//!
//! A basket does not list its charges: each names its till, and so has one owner. An approved one counts among the
//! basket's part payments until a sale takes it.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    audit::AuditEvent,
    charge::{Charge, Event, Holder, Means, Route},
    label, limits, message,
    number::Number,
    tender::{self, Method, Unsettled},
};
use sello_engine::check_in_service;
use sello_engine::{Connections, advance_charge, find_charge};
use sello_fiscal::Regime;
use sello_ledger::{Read, Till};
use sello_runtime::{Error, Result, Store};
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    backup_health::BackupHealth,
    charges::{of_baskets::under_way, oversight::ChargeDetails, ways::Ways},
    counter::{basket_charges::return_to_customer, basket_rows::hide_static_code, baskets::Baskets},
    disk::Disk,
    lookup::find_till,
    operator::Operator,
};

#[derive(Debug)]
pub struct ChargeRequest {
    pub method: Method,
    pub kind: Option<String>,
    /// If left out, all that is left to pay.
    pub amount: Option<Number>,
    pub instalments: Option<u32>,
    /// The basket as the cashier saw it.
    pub basket_id: Option<Uuid>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Charging {
    regime: &'static dyn Regime,
    store: Store,
    disk: Disk,
    backup_health: watch::Receiver<BackupHealth>,
    baskets: Arc<Baskets>,
    connections: Arc<Connections>,
}

impl Charging {
    /// Checks all that could stop the sale, and records the charge. The engine's worker then sends it.
    pub fn start(&self, request: &ChargeRequest, by: &Operator) -> Result<ChargeDetails> {
        self.disk.check_room_for_a_sale()?;
        self.backup_health.borrow().check_not_behind()?;
        self.store.write(|tx| {
            check_in_service(tx)?;
            let till = find_till(tx, by.till_id())?;
            let basket = self.baskets.ready_for_money(tx, &till, request.basket_id)?;
            let amount = basket.part_of(request.amount)?;
            // One place stays free for the cash that pays the rest.
            if basket.parts().len() + 2 > limits::PAYMENTS_PER_SALE {
                return Err(Unsettled::TooManyPayments.explain(basket.currency).into());
            }
            let ways = Ways::of(tx, self.regime, &till)?;
            let means = request.means(&ways)?;
            let route = self.route(tx, &till, means, ways)?;
            let charge = Charge::new(tx.new_id()?, till.id, route, means, amount, by.actor().clone(), tx.now());
            tx.save_charge(&charge)?;
            hide_static_code(tx, till.id)?;
            ChargeDetails::of(tx, charge)
        })
    }

    /// Asks for it to be stopped. The customer may pay first, and only its state tells.
    pub fn cancel(&self, id: Uuid, by: &Operator) -> Result<ChargeDetails> {
        self.store.write(|tx| {
            within_reach(tx, id, by)?;
            ChargeDetails::of(tx, advance_charge(tx, id, Event::Cancelled)?)
        })
    }

    /// Gives back a charge that has no sale. A repeat changes nothing.
    pub fn give_back(&self, id: Uuid, by: &Operator) -> Result<ChargeDetails> {
        self.store.write(|tx| {
            let charge = within_reach(tx, id, by)?;
            match charge.holder {
                Holder::Customer => {}
                Holder::Sale(_) => return Err(Error::conflict("charge_sold", message!("charge-has-sale"))),
                Holder::Basket if charge.locks_basket() => return Err(under_way()),
                Holder::Basket => return_to_customer(tx, &charge, by)?,
                Holder::Manager => {
                    by.manager(label!("doing-settle-charge"))?;
                    advance_charge(tx, id, Event::Released)?;
                    tx.audit(
                        by.actor(),
                        AuditEvent::ChargeGivenBack { amount: tx.profile()?.currency.number(charge.amount) },
                    )?;
                }
            }
            ChargeDetails::of(tx, find_charge(tx, id)?)
        })
    }

    fn route(&self, db: &Read, till: &Till, means: Means, ways: Ways) -> Result<Route> {
        let found = match means {
            Means::Pix => ways.pix_provider.map(|provider| (provider.to_owned(), till.name.clone())),
            _ => ways.terminal.map(|terminal| (terminal.provider, terminal.reader_id)),
        };
        let missing = || match means {
            Means::Pix => Error::conflict("no_terminal", message!("pix-bank-missing")),
            _ => Error::conflict("no_terminal", message!("terminal-missing")),
        };
        let (name, terminal) = found.ok_or_else(missing)?;
        let provider = sello_payments::provider(&name).ok_or_else(missing)?;
        Ok(Route { acquirer: provider.acquirer(&self.connections.account(db, provider)?), provider: name, terminal })
    }
}

/// Only a manager acts on another till's charge.
fn within_reach(db: &Read, id: Uuid, by: &Operator) -> Result<Charge> {
    let charge = find_charge(db, id)?;
    if charge.till_id != find_till(db, by.till_id())?.id {
        by.manager(label!("doing-settle-charge"))?;
    }
    Ok(charge)
}

impl ChargeRequest {
    fn means(&self, ways: &Ways) -> Result<Means> {
        let instalments = self.instalments.unwrap_or(1);
        let kind = self.kind.as_deref().map(|kind| kind.trim().to_lowercase());
        let means = match (self.method, kind.as_deref()) {
            (Method::Card, Some(tender::DEBIT)) => Means::Debit,
            (Method::Card, Some(tender::CREDIT)) => Means::Credit { instalments },
            // As for a card that is typed in, where the regime has to know.
            (Method::Card, None) if ways.most_instalments > 1 => Means::Credit { instalments },
            (Method::Card, None) => Means::Card,
            (Method::Transfer, None | Some(tender::PIX)) => Means::Pix,
            _ => return Err(Error::invalid("invalid_payment", message!("charge-means-unknown"))),
        };
        let most = if matches!(means, Means::Credit { .. }) { ways.most_instalments } else { 1 };
        if !(1..=most).contains(&instalments) {
            return Err(Error::invalid("invalid_payment", message!("instalments-invalid", most = most)));
        }
        Ok(means)
    }
}
