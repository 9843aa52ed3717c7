//! What the rest of the till does about the engine's effects, in the commit that caused them.

use chrono::TimeDelta;
use derive_new::new;
use sello_core::policy::Outcome;
use sello_engine::{Effect, EffectHandler};
use sello_ledger::WebhookEvent;
use sello_runtime::{Result, Tx};
use uuid::Uuid;

use crate::{
    counter::basket_rows::return_basket,
    printing::jobs::{Printable, print_if_possible},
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
            Effect::Sold { outcome: Outcome::Pending, .. } => Ok(()),
            Effect::Sold { sale_id, .. } => print_if_sold_at_till(tx, sale_id),
            Effect::Recovered { sale_id } => tell_cashier(tx, sale_id),
            Effect::Blocked { till_id, basket: Some(cart) } => return_basket(tx, till_id, cart),
            Effect::Blocked { basket: None, .. } => Ok(()),
            Effect::Stamped(entry) => {
                if is_customer_waiting(tx, entry.sale_id)? {
                    print_if_sold_at_till(tx, entry.sale_id)?;
                }
                self.outbox.publish(tx, WebhookEvent::Completed, entry)
            }
            Effect::DeadLettered(entry) => self.outbox.publish(tx, WebhookEvent::DeadLetter, entry),
        }
    }
}

fn print_if_sold_at_till(tx: &Tx, sale_id: Uuid) -> Result<()> {
    match tx.sale(sale_id)? {
        Some((sale, origin)) if origin.at_till => print_if_possible(tx, sale.till_id, Printable::Receipt(sale_id)),
        _ => Ok(()),
    }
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
