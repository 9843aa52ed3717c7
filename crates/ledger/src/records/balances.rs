//! Gift cards, and every change to a card's or a customer's balance.

use sello_core::{
    actor::Actor,
    balance::BalanceEvent,
    money::Money,
    sale::{Environment, Sale},
    tender::Payment,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    recall::{Recall, from_row},
    record::Record,
    scope::Author,
    sql::{Ms, Time},
    tables::balances::{BalanceMovement, GiftCard},
};

#[derive(Serialize, Deserialize)]
pub(super) struct GiftCardIssued {
    id: Uuid,
    code: String,
    is_voucher: bool,
    issued_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BalanceMoved {
    seq: i64,
    id: Uuid,
    holder_id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<Named<Environment>>,
    event: Named<BalanceEvent>,
    amount: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    sale_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shift_seq: Option<i64>,
    tenders: Encoded<Vec<Payment>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cancels: Option<Uuid>,
    note: String,
    made_by: Encoded<Actor>,
    at: Ms,
}

impl Record for GiftCardIssued {
    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("gift_cards", self; id, code, is_voucher, issued_at).with("tenant_id", &tenant_id)]
    }
}

impl Record for BalanceMoved {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::BalanceMovements, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let row = new_row!("balance_movements", self;
            seq, id, holder_id, environment, event, amount, sale_id, shift_seq, tenders, cancels, note, made_by, at);
        vec![row.with("tenant_id", &tenant_id)]
    }

    fn arrive(&self, tx: &Write, author: Author) -> Result<()> {
        tx.watch_if_retired(self.holder_id, author)
    }
}

impl Recall for BalanceMoved {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| {
            from_row!(row;
                seq, id, holder_id, environment, event, amount, sale_id, shift_seq, tenders, cancels, note, made_by, at)
        })
    }
}

impl Write<'_> {
    /// It holds nothing until a movement says so.
    pub fn add_gift_card(&self, card: &GiftCard) -> Result<()> {
        let code = card.code.digits().to_owned();
        self.record(&GiftCardIssued { id: card.id, code, is_voucher: card.is_voucher, issued_at: Ms(card.issued_at) })
    }

    pub fn add_balance_movement(&self, movement: &BalanceMovement) -> Result<()> {
        if !self.owns(Owned::GiftCard, movement.holder_id)? {
            self.require(Owned::Customer, movement.holder_id)?;
        }
        self.require_shift(movement.shift_seq)?;
        let environment = self.profile()?.environment;
        self.record(&BalanceMoved {
            seq: self.next_seq(Chained::BalanceMovements)?,
            id: movement.id,
            holder_id: movement.holder_id,
            environment: (movement.event != BalanceEvent::Opening).then_some(Named(environment)),
            event: Named(movement.event),
            amount: movement.amount,
            sale_id: movement.sale_id,
            shift_seq: movement.shift_seq,
            tenders: Encoded::new(&movement.tenders)?,
            cancels: movement.cancels,
            note: movement.note.clone(),
            made_by: Encoded::new(&movement.made_by)?,
            at: Ms(movement.at),
        })
    }

    /// Every sale, refund and reversal passes here, so none can be recorded without its balances.
    pub(super) fn move_balances_of(&self, sale: &Sale, event: BalanceEvent, by: &Actor, at: Time) -> Result<()> {
        for (place, paid) in sale.payments.iter().enumerate().filter(|(_, paid)| paid.amount != Money::ZERO) {
            let Some(holder_id) = paid.holder_id() else { continue };
            let amount = if event == BalanceEvent::Reversal { paid.amount } else { -paid.amount };
            let movement = BalanceMovement::new(movement_id(sale.id, event, place), holder_id, event, amount, by, at);
            self.add_balance_movement(&BalanceMovement { sale_id: Some(sale.id), ..movement })?;
        }
        Ok(())
    }
}

/// A reversal that is done again after a restore gets the ids it had before, and so moves no balance twice.
fn movement_id(sale_id: Uuid, event: BalanceEvent, place: usize) -> Uuid {
    let digest = Sha256::digest(format!("{sale_id} {} {place}", <&str>::from(event)));
    uuid::Builder::from_custom_bytes(std::array::from_fn(|at| digest[at])).into_uuid()
}
