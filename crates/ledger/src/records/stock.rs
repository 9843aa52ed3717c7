//! Stock work, and what sales and reversals move.

use rusqlite::params;
use sello_core::{Message, actor::Actor, cost::Cost, money::Quantity, stock::LossReason};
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
    scope::Author,
    sql::Ms,
    tables::stock::{MovementKind, StockMovement},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StockMoved {
    seq: i64,
    product_id: Uuid,
    kind: Named<MovementKind>,
    change: Quantity,
    note: Encoded<Message>,
    made_by: Encoded<Actor>,
    at: Ms,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Named<LossReason>>,
}

impl Record for StockMoved {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::StockMovements, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        let row = new_row!("stock_movements", self; seq, product_id, kind, change, note, made_by, at, cost, reason);
        vec![row.with("sale_id", &None::<Uuid>)]
    }

    fn change(&self, tx: &Write) -> Result<()> {
        change_stock(tx, self.product_id, self.change)?;
        tx.outdate_staging()
    }

    fn arrive(&self, tx: &Write, _: Author) -> Result<()> {
        if self.kind.0 != MovementKind::Count {
            tx.tell(News::GoodsMoved { changes: vec![(self.product_id, self.change)], at: self.at.0 });
        }
        Ok(())
    }
}

impl Recall for StockMoved {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| from_row!(row; seq, product_id, kind, change, note, made_by, at, cost, reason))
    }
}

/// The rows for what a sale or its reversal moves, numbered from `first_seq`.
pub(super) fn sale_movements(
    first_seq: i64,
    sale_id: Uuid,
    at: Ms,
    changes: impl Iterator<Item = (Uuid, Quantity)>,
) -> impl Iterator<Item = NewRow<'static>> {
    (first_seq..i64::MAX).zip(changes).map(move |(seq, (product_id, change))| {
        NewRow::of("stock_movements")
            .with("seq", &seq)
            .with("product_id", &product_id)
            .with("sale_id", &sale_id)
            .with("change", &change)
            .with("at", &at)
    })
}

/// For the movements of a received sale or reversal.
pub(super) fn goods_arrive(tx: &Write, first_seq: i64, changes: Vec<(Uuid, Quantity)>, at: Ms) -> Result<()> {
    tx.require_each(Owned::Product, changes.iter().map(|(product_id, _)| *product_id))?;
    tx.index_late_movements(first_seq, changes.len())?;
    tx.tell(News::GoodsMoved { changes, at: at.0 });
    Ok(())
}

pub(super) fn change_stock(tx: &Write, product_id: Uuid, change: Quantity) -> Result<()> {
    tx.run("UPDATE products SET stock = stock + ? WHERE id = ?", params![change.0, product_id])
}

impl Write<'_> {
    pub fn add_stock_movement(&self, product_id: Uuid, movement: &StockMovement) -> Result<()> {
        // Only the home can set a count against the sales that arrive after it.
        if movement.kind == MovementKind::Count {
            self.require_home()?;
        }
        self.begin_edit(product_id)?;
        self.require(Owned::Product, product_id)?;
        self.record_stock_movement(product_id, movement)
    }

    pub(super) fn record_stock_movement(&self, product_id: Uuid, movement: &StockMovement) -> Result<()> {
        self.record(&StockMoved {
            seq: self.next_seq(Chained::StockMovements)?,
            product_id,
            kind: Named(movement.kind),
            change: movement.change,
            note: Encoded::new(&movement.note)?,
            made_by: Encoded::new(&movement.made_by)?,
            at: Ms(movement.at),
            cost: movement.cost,
            reason: movement.reason.map(Named),
        })
    }
}
