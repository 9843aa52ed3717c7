//! What became of a sale: its outcome at the counter, its reversal, and the notice that it was adopted.

use sello_core::{
    Message,
    actor::{Actor, Agent},
    balance::BalanceEvent,
    money::Quantity,
    policy::{Cause, Outcome},
    sale::Sale,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    News,
    chained::{Anchor, Chained},
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    recall::{Recall, from_row},
    record::Record,
    records::stock::goods_arrive,
    records::stock::{change_stock, sale_movements},
    scope::Author,
    sql::Ms,
    tables::{
        counts::TalliedRows,
        outcomes::{Decision, Reversal},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct SaleDecided {
    seq: i64,
    sale_id: Uuid,
    outcome: Named<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Named<Cause>>,
    policy_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    approved_by: Option<Encoded<Agent>>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SaleReversed {
    seq: i64,
    sale_id: Uuid,
    reason: Encoded<Message>,
    reversed_by: Encoded<Actor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shift_seq: Option<i64>,
    at: Ms,
    /// By product.
    stock_changes: Vec<(Uuid, Quantity)>,
    first_movement_seq: i64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NoticeAdded {
    sale_id: Uuid,
    till_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NoticeDismissed {
    sale_id: Uuid,
}

impl Record for SaleDecided {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Outcomes, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("outcomes", self; seq, sale_id, outcome, cause, policy_version, approved_by, at)]
    }

    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM undecided_sales WHERE sale_id = ?", [self.sale_id])?;
        tx.count_one(TalliedRows::Sales)
    }

    fn arrive(&self, tx: &Write, _: Author) -> Result<()> {
        tx.require(Owned::Sale, self.sale_id)?;
        tx.tell(News::Decided { sale_id: self.sale_id });
        Ok(())
    }
}

impl Recall for SaleDecided {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| from_row!(row; seq, sale_id, outcome, cause, policy_version, approved_by, at))
    }
}

impl Record for SaleReversed {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Reversals, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        let mut rows = vec![new_row!("reversals", self; seq, sale_id, reason, reversed_by, shift_seq, at)];
        rows.extend(sale_movements(self.first_movement_seq, self.sale_id, self.at, self.stock_changes.iter().copied()));
        rows
    }

    fn change(&self, tx: &Write) -> Result<()> {
        for &(product_id, change) in &self.stock_changes {
            change_stock(tx, product_id, change)?;
        }
        Ok(())
    }

    fn arrive(&self, tx: &Write, author: Author) -> Result<()> {
        tx.require(Owned::Sale, self.sale_id)?;
        tx.watch_if_retired(self.sale_id, author)?;
        tx.tell(News::Amended { sale_id: self.sale_id });
        goods_arrive(tx, self.first_movement_seq, self.stock_changes.clone(), self.at)
    }
}

impl Record for NoticeAdded {
    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("notices", self; sale_id, till_id)]
    }
}

impl Record for NoticeDismissed {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM notices WHERE sale_id = ?", [self.sale_id])
    }
}

impl Write<'_> {
    pub fn add_decision(&self, sale: &Sale, decision: &Decision) -> Result<()> {
        self.require(Owned::Sale, sale.id)?;
        self.record(&SaleDecided {
            seq: self.next_seq(Chained::Outcomes)?,
            sale_id: sale.id,
            outcome: Named(decision.outcome),
            cause: decision.cause.map(Named),
            policy_version: decision.policy_version,
            approved_by: Encoded::optional(&decision.approved_by)?,
            at: Ms(decision.at),
        })
    }

    /// Records the reversal, and puts the goods and the balances back.
    pub fn add_reversal(&self, sale: &Sale, reversal: &Reversal) -> Result<()> {
        self.require(Owned::Sale, sale.id)?;
        self.require_shift(reversal.shift_seq)?;
        self.record(&SaleReversed {
            seq: self.next_seq(Chained::Reversals)?,
            sale_id: sale.id,
            reason: Encoded::new(&reversal.reason)?,
            reversed_by: Encoded::new(&reversal.by)?,
            shift_seq: reversal.shift_seq,
            at: Ms(reversal.at),
            stock_changes: sale.stock_taken().collect(),
            first_movement_seq: self.next_seq(Chained::StockMovements)?,
        })?;
        self.move_balances_of(sale, BalanceEvent::Reversal, &reversal.by, reversal.at)
    }

    pub fn add_notice(&self, sale: &Sale) -> Result<()> {
        self.require(Owned::Sale, sale.id)?;
        self.record(&NoticeAdded { sale_id: sale.id, till_id: sale.till_id })
    }

    pub fn dismiss_notice(&self, sale_id: Uuid) -> Result<()> {
        self.record_if_owned(Owned::Sale, sale_id, &NoticeDismissed { sale_id })
    }
}
