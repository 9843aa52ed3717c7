//! Selling a gift card. It moves money and is no sale: the goods that it buys later are.

use std::sync::Arc;

use derive_new::new;
use sello_core::{balance::BalanceEvent, money::Money, number::Number, tender};
use sello_ledger::{BalanceMovement, Listed, Page};
use sello_runtime::{Result, Store};

use crate::{
    counter::{
        dealings::{Dealings, movement, positive_amount},
        draws::issue_card,
        order::PaymentRequest,
    },
    customers::standing::CardDetails,
    lookup::{find_gift_card, find_gift_card_by_id},
    operator::{Manager, Operator},
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct GiftCards {
    store: Store,
    dealings: Arc<Dealings>,
}

impl GiftCards {
    pub fn by_code(&self, code: &str, _: &Operator) -> Result<CardDetails> {
        self.store.read(|db| CardDetails::of(db, find_gift_card(db, code)?))
    }

    /// Newest first. It shows their codes, so that one whose paper was lost can be printed again.
    pub fn unspent(&self, page: Page, _: &Manager) -> Result<Listed<CardDetails>> {
        self.store.read_long(|db| db.unspent_gift_cards(page)?.try_map(|card| CardDetails::of(db, card)))
    }

    /// Returns the card, and the change.
    pub fn sell(&self, amount: Number, payments: &[PaymentRequest], by: &Operator) -> Result<(CardDetails, Money)> {
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        let amount = positive_amount(amount, profile.currency)?;
        let payments = self.dealings.checked_money(payments, profile.currency)?;
        let change =
            tender::settle(amount, &payments, profile.cash_step).map_err(|why| why.explain(profile.currency))?.change;
        let tenders = tender::taken_in(&payments, change)?;
        let card = self.dealings.record(
            by,
            |tx| {
                let card = issue_card(tx, tx.new_id()?, false)?;
                Ok(BalanceMovement { tenders, ..movement(tx, card.id, BalanceEvent::GiftCardSold, amount, by)? })
            },
            |tx, sold| CardDetails::of(tx, find_gift_card_by_id(tx, sold.holder_id)?),
        )?;
        Ok((card, change))
    }
}
