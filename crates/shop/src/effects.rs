//! What the rest of the till does about the engine's effects, in the commit that caused them.

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{balance::BalanceTender, charge::Event, label, policy::Outcome, sale::Sale};
use sello_engine::{Effect, EffectHandler};
use sello_ledger::{Cart, Origin, WebhookEvent};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::{
    charges::of_sales::{pay_back, tell_charges},
    counter::basket_rows::return_basket,
    customers::standing::vouchers_of,
    printing::jobs::{Printable, print_if_possible},
    till_rules::TillRules,
    webhooks::outbox::Outbox,
};

/// A pending sale's receipt prints by itself only while its customer may still be waiting.
const CUSTOMER_PATIENCE: TimeDelta = TimeDelta::minutes(5);

#[derive(new)]
pub(crate) struct Effects {
    outbox: Outbox,
}

impl EffectHandler for Effects {
    fn handle(&self, tx: &Tx, effect: Effect) -> Result<()> {
        match effect {
            Effect::Sold { sale, at_till, outcome } => {
                pay_back(tx, &sale)?;
                if at_till { print_papers(tx, &sale, outcome) } else { Ok(()) }
            }
            Effect::Recovered { sale_id } => {
                let (sale, _) = find_sale(tx, sale_id)?;
                pay_back(tx, &sale)?;
                Ok(tx.add_notice(&sale)?)
            }
            Effect::Blocked { sale_id, basket } => undo_at_counter(tx, &find_sale(tx, sale_id)?.0, basket),
            Effect::Stamped(entry) => {
                if is_customer_waiting(tx, entry.sale_id)? {
                    print_late_receipt(tx, entry.sale_id)?;
                }
                self.outbox.publish(tx, WebhookEvent::Completed, entry)
            }
            Effect::DeadLettered(entry) => self.outbox.publish(tx, WebhookEvent::DeadLetter, entry),
        }
    }
}

fn find_sale(tx: &Tx, sale_id: Uuid) -> Result<(Sale, Origin)> {
    tx.sale(sale_id)?.ok_or(Error::NotFound(label!("noun-transaction")))
}

/// The sale's charges stay with its basket for another try, unless that cannot come back to the till.
fn undo_at_counter(tx: &Tx, sale: &Sale, basket: Option<Box<Cart>>) -> Result<()> {
    let is_back = basket.map_or(Ok(false), |cart| return_basket(tx, sale.till_id, *cart))?;
    tell_charges(tx, sale, if is_back { &Event::Unsold } else { &Event::Released })
}

fn print_papers(tx: &Tx, sale: &Sale, outcome: Outcome) -> Result<()> {
    // Provisional paper is the customer's only proof, and Brazil's law wants it printed.
    let prints = match outcome {
        Outcome::Pending | Outcome::Blocked => false,
        Outcome::Provisional => true,
        Outcome::Stamped | Outcome::Issued => !asks_before_printing(tx)?,
    };
    if prints {
        print_if_possible(tx, sale.till_id, Printable::Receipt(sale.id))?;
    }
    for card in vouchers_of(tx, sale)? {
        // An exchange's sale is about to spend that one.
        let mut credits = sale.payments.iter().filter(|paid| paid.holder_id() == Some(card.id));
        if sale.refund_of.is_none() || credits.any(|paid| paid.balance_tender() == Some(BalanceTender::GiftCard)) {
            print_if_possible(tx, sale.till_id, Printable::Balance(card.id))?;
        }
    }
    Ok(())
}

fn print_late_receipt(tx: &Tx, sale_id: Uuid) -> Result<()> {
    match find_sale(tx, sale_id)? {
        (sale, origin) if origin.at_till && !asks_before_printing(tx)? => {
            print_if_possible(tx, sale.till_id, Printable::Receipt(sale_id))
        }
        _ => Ok(()),
    }
}

fn asks_before_printing(tx: &Tx) -> Result<bool> {
    Ok(TillRules::read(tx)?.asks_before_printing == Some(true))
}

/// The sale left the counter with no paper, and not long ago.
fn is_customer_waiting(tx: &Tx, sale_id: Uuid) -> Result<bool> {
    let decision = tx.decision(sale_id)?;
    Ok(decision.is_some_and(|made| made.outcome == Outcome::Pending && tx.now() - made.at < CUSTOMER_PATIENCE))
}
