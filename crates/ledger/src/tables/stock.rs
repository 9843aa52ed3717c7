//! A product's stock is the sum of its movements.

use rusqlite::params;
use sello_core::{
    Message,
    actor::Actor,
    cost::Cost,
    money::{Money, Quantity},
    stock::LossReason,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Json, Mapped, Ms, Time, name},
    tables::totals::{Figures, Total},
};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MovementKind {
    /// Goods came in.
    Receipt,
    /// The shelf was counted.
    Count,
    /// A mistake was put right.
    Adjustment,
    /// Goods were written off, for a reason.
    Loss,
}

/// A movement that no sale made.
#[derive(Debug, Clone)]
pub struct StockMovement {
    pub kind: MovementKind,
    pub change: Quantity,
    pub note: Message,
    pub made_by: Actor,
    pub at: Time,
    /// What a unit was bought for, or was worth when it was lost.
    pub cost: Option<Cost>,
    pub reason: Option<LossReason>,
}

impl StockMovement {
    pub fn new(kind: MovementKind, change: Quantity, note: Message, made_by: &Actor, at: Time) -> Self {
        Self { kind, change, note, made_by: made_by.clone(), at, cost: None, reason: None }
    }

    /// What a movement that has a reason adds to the losses.
    pub fn as_loss(&self) -> Option<Total> {
        let quantity = Quantity(self.change.0.saturating_neg());
        let cost = self.cost.map_or(Money::ZERO, |cost| cost.of(quantity));
        Some(Total { key: name(self.reason?).into(), figures: Figures { quantity, cost, ..Figures::ONE } })
    }

    pub(crate) fn from_row(row: &Row) -> Mapped<Self> {
        Ok(Self {
            kind: row.parsed("kind")?,
            change: row.quantity("change")?,
            note: row.message("note")?,
            made_by: row.actor("made_by")?,
            at: row.time("at")?,
            cost: row.optional_cost("cost")?,
            reason: row.optional_parsed("reason")?,
        })
    }
}

impl Read<'_> {
    pub fn stock_movements(&self, product_id: Uuid, page: Page) -> Result<Listed<StockMovement>> {
        if !self.owns(Owned::Product, product_id)? {
            return Ok(Listed::empty());
        }
        let source = "stock_movements WHERE product_id = ? AND kind IS NOT NULL";
        self.page(source, "seq DESC", &[&product_id], page, StockMovement::from_row)
    }

    /// The movements of a period that have a reason.
    pub fn losses(&self, from: Time, before: Time) -> Result<Vec<StockMovement>> {
        let sql = "SELECT m.* FROM stock_movements m INDEXED BY losses CROSS JOIN products p ON p.id = product_id
                   WHERE reason IS NOT NULL AND at >= ? AND at < ? AND tenant_id = ?";
        self.all(sql, params![Ms(from), Ms(before), self.tenant_id], StockMovement::from_row)
    }

    /// What sales, and the movements that bear `note`, have done to each product's stock since it was last counted.
    pub fn sold_since_count(&self, note: &Message) -> Result<Vec<(Uuid, Quantity)>> {
        let sql = "SELECT product_id, sum(change) AS change FROM stock_movements m JOIN products p ON p.id = product_id
                   WHERE tenant_id = ? AND (sale_id IS NOT NULL OR note = ?)
                   AND seq > (SELECT coalesce(max(seq), 0) FROM stock_movements
                       WHERE product_id = m.product_id AND kind IS NOT NULL AND kind = 'count')
                   GROUP BY product_id HAVING sum(change) <> 0";
        self.all(sql, params![self.tenant_id, Json(note)], |row| Ok((row.get("product_id")?, row.quantity("change")?)))
    }
}
