//! What the rest of the till does about the engine's effects, in the commit that caused them.

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{balance::BalanceTender, policy::Outcome, sale::Sale};
use sello_engine::{Effect, EffectHandler};
use sello_ledger::WebhookEvent;
use sello_runtime::{Result, Tx};
use uuid::Uuid;

use crate::{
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
            Effect::Sold { sale_id, outcome } => print_papers(tx, sale_id, outcome),
            Effect::Recovered { sale_id } => tell_cashier(tx, sale_id),
            Effect::Blocked { till_id, basket: Some(cart) } => return_basket(tx, till_id, *cart),
            Effect::Blocked { basket: None, .. } => Ok(()),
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

fn print_papers(tx: &Tx, sale_id: Uuid, outcome: Outcome) -> Result<()> {
    let Some(sale) = sold_at_till(tx, sale_id)? else { return Ok(()) };
    // Provisional paper is the customer's only proof, and Brazil's law wants it printed.
    let prints = match outcome {
        Outcome::Pending | Outcome::Blocked => false,
        Outcome::Provisional => true,
        Outcome::Stamped | Outcome::Issued => !asks_before_printing(tx)?,
    };
    if prints {
        print_if_possible(tx, sale.till_id, Printable::Receipt(sale_id))?;
    }
    for card in vouchers_of(tx, &sale)? {
        // An exchange's sale is about to spend that one.
        let mut credits = sale.payments.iter().filter(|paid| paid.holder_id() == Some(card.id));
        if sale.refund_of.is_none() || credits.any(|paid| paid.balance_tender() == Some(BalanceTender::GiftCard)) {
            print_if_possible(tx, sale.till_id, Printable::Balance(card.id))?;
        }
    }
    Ok(())
}

fn print_late_receipt(tx: &Tx, sale_id: Uuid) -> Result<()> {
    match sold_at_till(tx, sale_id)? {
        Some(sale) if !asks_before_printing(tx)? => print_if_possible(tx, sale.till_id, Printable::Receipt(sale_id)),
        _ => Ok(()),
    }
}

fn sold_at_till(tx: &Tx, sale_id: Uuid) -> Result<Option<Sale>> {
    Ok(tx.sale(sale_id)?.filter(|(_, origin)| origin.at_till).map(|(sale, _)| sale))
}

fn asks_before_printing(tx: &Tx) -> Result<bool> {
    Ok(TillRules::read(tx)?.asks_before_printing == Some(true))
}

fn tell_cashier(tx: &Tx, sale_id: Uuid) -> Result<()> {
    if let Some((sale, _)) = tx.sale(sale_id)? {
        tx.add_notice(&sale)?;
    }
    Ok(())
}

/// The sale left the counter with no paper, and not long ago.
fn is_customer_waiting(tx: &Tx, sale_id: Uuid) -> Result<bool> {
    let decision = tx.decision(sale_id)?;
    Ok(decision.is_some_and(|made| made.outcome == Outcome::Pending && tx.now() - made.at < CUSTOMER_PATIENCE))
}
