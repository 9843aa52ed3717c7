//! The balances that a chain's shops share: hearing what they hold, and taking a turn at one from the office.
//!
//! A hold is asked for in a record and ended in another, which reaches the office after all that was spent under it.

use std::{sync::Arc, time::Duration};

use sello_core::balance::GiftCardCode;
use sello_engine::Inheritance;
use sello_ledger::{CardRow, GiftCard, IdempotentRequest, Read};
use sello_runtime::{Claim, Claims, Result, Store, Tasks};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    office_line::{OfficeLine, unreadable},
    turns::has_turn,
};
use crate::{
    carried_balances::is_any_waiting,
    link::{self, Balance, BalanceQuery, HoldRequest},
};

/// An office that takes longer is out of reach, as far as a sale is concerned.
const ANSWER_WAIT: Duration = Duration::from_millis(1_500);
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(150);
const SETTLE_AGAIN_AFTER: Duration = Duration::from_secs(5);

pub struct OfficeHolds {
    store: Store,
    tasks: Tasks,
    line: Arc<OfficeLine>,
    /// The balances that a request on this computer is using.
    in_use: Arc<Claims<Uuid>>,
    unused: Arc<Notify>,
}

impl OfficeHolds {
    pub(crate) fn new(store: Store, tasks: Tasks, line: Arc<OfficeLine>) -> Self {
        let unused = Arc::new(Notify::new());
        Self { store, tasks, line, in_use: Claims::new(Some(unused.clone())), unused }
    }

    /// Brings a gift card up to date, or into this shop. If the office cannot say, what was last heard stands.
    pub async fn hear_of_card(&self, typed: &str) {
        if let Some(code) = GiftCardCode::read(typed) {
            let _ = self.hear(Uuid::nil(), BalanceQuery::Code(code.digits().into())).await;
        }
    }

    /// The same for a customer.
    pub async fn hear_of_customer(&self, id: Uuid) {
        if let Ok(Some(office_id)) = self.store.read(|db| Ok(db.is_managed(id)?.then_some(db.id_at_office(id)?))) {
            let _ = self.hear(id, BalanceQuery::Holder(office_id)).await;
        }
    }

    async fn hear(&self, holder_id: Uuid, query: BalanceQuery) -> Result<()> {
        if !self.line.is_worth_trying() || !self.store.read(|db| Ok(db.is_enrolled()?))? {
            return Ok(());
        }
        let Balance { elsewhere, card, .. } = self.line.ask(link::BALANCE, &query, ANSWER_WAIT).await?;
        self.write(|tx| {
            let Some(CardRow { id: office_id, code, is_voucher, issued_at }) = card else {
                return Ok(tx.hear_balance(holder_id, elsewhere)?);
            };
            let code = GiftCardCode::read(&code).ok_or_else(unreadable)?;
            match tx.gift_card_by_code(&code)? {
                Some(known) if known.id == office_id => Ok(tx.hear_balance(known.id, elsewhere)?),
                // Its id at the office is forgotten when the shop leaves.
                Some(known) => Ok(tx.hear_of_card(&known, office_id, elsewhere)?),
                None => {
                    let card = GiftCard { id: tx.id_for(office_id)?, code, is_voucher, issued_at };
                    Ok(tx.hear_of_card(&card, office_id, elsewhere)?)
                }
            }
        })
    }

    /// The hold is ended soon after the claim is dropped.
    pub(super) async fn claim(&self, holder_id: Uuid) -> Claim<Uuid> {
        self.in_use.claim(holder_id).await
    }

    /// Returns once the turn has come, or the office is out of reach. The caller has the claim, and sets the time limit.
    pub(super) async fn take(&self, holder_id: Uuid) -> Result<()> {
        if !self.line.is_worth_trying() || self.store.read(|db| has_turn(db, holder_id))? {
            return Ok(());
        }
        let request = self.write(|tx| {
            let id = tx.new_id()?;
            tx.ask_for_office_hold(id, holder_id)?;
            Ok(HoldRequest { id, holder_id: tx.id_at_office(holder_id)?, node_id: tx.node_id()? })
        })?;
        let balance: Balance = loop {
            match self.line.ask(link::HOLD, &request, ANSWER_WAIT).await {
                Ok(Some(balance)) => break balance,
                Ok(None) => tokio::time::sleep(ASK_AGAIN_AFTER).await,
                Err(_) => return Ok(()),
            }
        };
        let has_all_own = |db: &Read| Ok(db.balance_movement_count(holder_id)? >= balance.own_movements);
        self.store.signals().until(|| self.store.read(has_all_own).unwrap_or(false)).await;
        self.write(|tx| {
            tx.hear_balance(holder_id, balance.elsewhere)?;
            Ok(tx.note_office_hold_granted(request.id)?)
        })
    }

    /// Ends this computer's holds once nothing here uses them.
    pub(crate) async fn run(self: Arc<Self>) {
        loop {
            let is_settled = self.end_unused().unwrap_or(false);
            if !self.tasks.rest(self.unused.notified(), (!is_settled).then_some(SETTLE_AGAIN_AFTER)).await {
                return;
            }
        }
    }

    /// Returns false if some must wait.
    fn end_unused(&self) -> Result<bool> {
        let (own_id, mut holds) = self.store.read(|db| Ok((db.computer_id()?, db.office_holds()?)))?;
        holds.retain(|hold| hold.computer_id == own_id);
        if !holds.is_empty() && !self.store.read(knows_own_past)? {
            return Ok(false);
        }
        for hold in holds {
            if let Some(_unused) = self.in_use.try_claim(hold.subject_id) {
                self.store.write(|tx| Ok(tx.end_office_hold(hold.id)?))?;
            }
        }
        Ok(true)
    }

    /// For the home: of the holds that the office says the shop has, it ends those whose node will never do so.
    pub(crate) fn end_orphans(&self, holds: &[(Uuid, Uuid)]) -> Result<()> {
        for &(id, node_id) in holds {
            if self.store.read(|db| is_gone(db, node_id))? {
                self.store.write(|tx| Ok(tx.end_office_hold(id)?))?;
            }
        }
        Ok(())
    }

    /// None of this is what the caller's idempotency key stands for.
    fn write<T>(&self, work: impl FnOnce(&sello_runtime::Tx) -> Result<T>) -> Result<T> {
        IdempotentRequest::set_aside(|| self.store.write(work))
    }
}

/// What was spent under a hold may be among the records that a restore lost, or that a predecessor still makes.
fn knows_own_past(db: &Read) -> Result<bool> {
    Ok(!is_any_waiting(db)? && !Inheritance::of(db)?.awaits_retirement())
}

fn is_gone(db: &Read, node_id: Uuid) -> Result<bool> {
    let Some(computer_id) = db.computer_of(node_id)? else { return Ok(false) };
    let (own_id, computers) = (db.computer_id()?, db.computers()?);
    if computer_id == own_id {
        return Ok(db.is_succeeded(node_id)? && knows_own_past(db)?);
    }
    Ok(!computers.is_working(computer_id) && computers.unheard(own_id, Some(computer_id)).is_empty())
}
