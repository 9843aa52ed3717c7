use rusqlite::params;
use sello_core::{
    money::{Money, Percent, Quantity},
    pricing::Discount,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, Json},
};

/// Something about to be sold, at the price the customer was shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub product_id: Option<Uuid>,
    pub description: String,
    pub quantity: Quantity,
    pub by_weight: bool,
    pub unit_price: Money,
    pub tax: Percent,
    pub discount: Option<Discount>,
}

#[derive(Debug, Clone, Default)]
pub struct Basket {
    /// Changes with every edit, so it names exactly what the cashier saw.
    pub id: Uuid,
    pub items: Vec<Item>,
}

impl Read<'_> {
    pub fn basket(&self, till_id: Uuid) -> Result<Basket> {
        let basket = self.find("SELECT id, items FROM baskets WHERE till_id = ?", [till_id], |row| {
            Ok(Basket { id: row.get("id")?, items: row.json("items")? })
        })?;
        Ok(basket.unwrap_or_default())
    }
}

impl Write<'_> {
    pub fn save_basket(&self, till_id: Uuid, basket: &Basket) -> Result<()> {
        self.run("REPLACE INTO baskets VALUES (?, ?, ?)", params![till_id, basket.id, Json(&basket.items)]).map(drop)
    }
}
