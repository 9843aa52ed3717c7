use std::collections::BTreeMap;

use rusqlite::params;
use sello_core::{
    actor::Actor,
    extras::Extra,
    money::{Money, Percent, Quantity},
    offers::Terms,
    pricing::Discount,
    sale::{Customer, GoodsUse},
    tender::Payment,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read, Write},
    sql::{Columns, Json, Ms, Time},
};

/// Something about to be sold, at the price the customer was shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub product_id: Option<Uuid>,
    /// Which of the product's barcodes was scanned, if one was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub barcode: Option<String>,
    pub description: String,
    pub quantity: Quantity,
    pub by_weight: bool,
    /// With its extras.
    pub unit_price: Money,
    /// What it cost before a manager changed that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usual_price: Option<Money>,
    pub tax: Percent,
    pub discount: Option<Discount>,
    /// What a scale's label says that the whole quantity costs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label_price: Option<Money>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<Extra>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Those that were running when it was scanned.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<Terms>,
}

/// The goods that come back in an exchange. Nothing is recorded of them until the basket is paid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TradeIn {
    /// The voucher that will carry their worth from the refund to the sale.
    pub voucher_id: Uuid,
    pub sale_id: Uuid,
    /// By line of that sale.
    pub quantities: BTreeMap<u32, Quantity>,
    pub restock: bool,
    /// With the manager who allowed it.
    pub allowed_by: Actor,
    /// Whom the return invoice names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub customer: Option<Customer>,
}

/// All that is known about a sale before it is paid.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cart {
    pub items: Vec<Item>,
    pub discount: Option<Discount>,
    pub note: String,
    pub customer: Option<Customer>,
    /// Parts of a split payment that are already taken.
    pub part_payments: Vec<Payment>,
    /// A person's or a table's, to find it by when it is parked.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// From the shop's list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub customer_id: Option<Uuid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trade_in: Option<TradeIn>,
    /// The listed customer gets a goods invoice in place of a receipt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub company_invoice: Option<GoodsUse>,
}

impl Cart {
    /// There is nothing to park.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.trade_in.is_none()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Basket {
    /// Changes with every edit, so it names exactly what the cashier saw.
    pub id: Uuid,
    pub cart: Cart,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Parked {
    pub id: Uuid,
    pub cart: Cart,
    pub at: Time,
}

impl Read<'_> {
    pub fn basket(&self, till_id: Uuid) -> Result<Basket> {
        let basket = self.find_of(Owned::Till, till_id, "SELECT id, cart FROM baskets WHERE till_id = ?", |row| {
            Ok(Basket { id: row.get("id")?, cart: row.json("cart")? })
        })?;
        Ok(basket.unwrap_or_default())
    }

    pub fn basket_id(&self, till_id: Uuid) -> Result<Uuid> {
        let sql = "SELECT id FROM baskets WHERE till_id = ?";
        Ok(self.find_of(Owned::Till, till_id, sql, |row| row.get("id"))?.unwrap_or_default())
    }

    /// Oldest first.
    pub fn parked(&self) -> Result<Vec<Parked>> {
        self.all("SELECT * FROM parked_baskets WHERE tenant_id = ? ORDER BY rowid", [self.tenant_id], |row| {
            Ok(Parked { id: row.get("id")?, cart: row.json("cart")?, at: row.time("parked_at")? })
        })
    }
}

impl Write<'_> {
    pub fn save_basket(&self, till_id: Uuid, basket: &Basket) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.run(
            "REPLACE INTO baskets (till_id, id, cart) VALUES (?, ?, ?)",
            params![till_id, basket.id, Json(&basket.cart)],
        )
    }

    pub fn park(&self, parked: &Parked) -> Result<()> {
        let values = params![parked.id, self.tenant_id, Json(&parked.cart), Ms(parked.at)];
        self.run("INSERT INTO parked_baskets (id, tenant_id, cart, parked_at) VALUES (?, ?, ?, ?)", values)
    }

    pub fn unpark(&self, id: Uuid) -> Result<Option<Cart>> {
        let sql = "DELETE FROM parked_baskets WHERE tenant_id = ? AND id = ? RETURNING cart";
        self.find(sql, [self.tenant_id, id], |row| row.json("cart"))
    }
}
