//! Goods between the shops of a chain.

use chrono::{DateTime, Utc};
use sello_ledger::NamedShop;
use sello_shop::link;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::lists::each;

#[derive(Serialize, ToSchema)]
pub struct Transfer {
    id: Uuid,
    from: NamedShop,
    to: NamedShop,
    lines: Vec<TransferLine>,
    /// For returned goods, their receipt's number.
    note: String,
    sent_at: DateTime<Utc>,
    received_at: Option<DateTime<Utc>>,
    /// These are goods that `from` sold and `to` took back.
    is_return: bool,
    /// The code of what the customer was given for them. Only the two shops' managers get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub voucher: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct TransferLine {
    name: String,
    sent: String,
    received: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct StockElsewhere {
    shop: NamedShop,
    stock: String,
    /// When the office last heard from that shop.
    heard_at: DateTime<Utc>,
}

impl From<sello_ledger::Transfer> for Transfer {
    fn from(transfer: sello_ledger::Transfer) -> Self {
        let sello_ledger::Transfer { id, from, to, lines, note, sent_at, received_at, voucher } = transfer;
        Self { id, from, to, lines: each(lines), note, sent_at, received_at, is_return: voucher.is_some(), voucher }
    }
}

impl From<sello_ledger::TransferLine> for TransferLine {
    fn from(line: sello_ledger::TransferLine) -> Self {
        Self { name: line.name, sent: line.sent.to_string(), received: line.received.map(|came| came.to_string()) }
    }
}

impl From<link::StockElsewhere> for StockElsewhere {
    fn from(link::StockElsewhere { shop, stock, heard_at }: link::StockElsewhere) -> Self {
        Self { shop, stock: stock.to_string(), heard_at }
    }
}
