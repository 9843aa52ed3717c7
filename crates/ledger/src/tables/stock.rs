//! A product's stock is the sum of its movements.

use rusqlite::params;
use sello_core::{Message, actor::Actor, money::Quantity};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    page::{Listed, Page},
    sql::{Columns, Json, Time},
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
    /// Breakage, theft, own use or a mistake.
    Adjustment,
}

/// A movement that no sale made.
#[derive(Debug, Clone)]
pub struct StockMovement {
    pub kind: MovementKind,
    pub change: Quantity,
    pub note: Message,
    pub made_by: Actor,
    pub at: Time,
}

impl Read<'_> {
    pub fn stock_movements(&self, product_id: Uuid, page: Page) -> Result<Listed<StockMovement>> {
        if !self.owns(Owned::Product, product_id)? {
            return Ok(Listed::empty());
        }
        self.page(
            "stock_movements WHERE product_id = ? AND kind IS NOT NULL",
            "seq DESC",
            &[&product_id],
            page,
            |row| {
                Ok(StockMovement {
                    kind: row.parsed("kind")?,
                    change: row.quantity("change")?,
                    note: row.message("note")?,
                    made_by: row.actor("made_by")?,
                    at: row.time("at")?,
                })
            },
        )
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
