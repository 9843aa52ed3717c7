//! Goods that this shop sent to another of its chain, or that are for it.

use sello_core::{cost::Cost, money::Quantity};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Listed, Page, Read, Result, Time, sql::Columns};

/// Both shops and the office have it alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub id: Uuid,
    pub from: NamedShop,
    pub to: NamedShop,
    pub lines: Vec<TransferLine>,
    pub note: String,
    pub sent_at: Time,
    pub received_at: Option<Time>,
    /// The code of what a customer was given, if these are goods that `from` sold and `to` took back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voucher: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct NamedShop {
    pub id: Uuid,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TransferLine {
    /// The product's id at the office.
    pub office_id: Uuid,
    pub name: String,
    pub sent: Quantity,
    pub received: Option<Quantity>,
    /// Of a unit, at the sender.
    pub cost: Option<Cost>,
}

impl Read<'_> {
    pub fn transfer(&self, id: Uuid) -> Result<Option<Transfer>> {
        self.find("SELECT content FROM transfers WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], |row| {
            row.json("content")
        })
    }

    /// First those that this shop has yet to receive, and then newest first.
    pub fn transfers(&self, page: Page) -> Result<Listed<Transfer>> {
        let source = "transfers WHERE tenant_id = ?";
        self.page(source, "is_due DESC, rowid DESC", &[&self.tenant_id], page, |row| row.json("content"))
    }
}
