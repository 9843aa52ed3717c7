//! The practice terminal's own records. What is dated in the future stays unseen until then, and happens even if this
//! process dies first.

use chrono::{DateTime, Utc};
use rusqlite::{OptionalExtension, params};
use rust_decimal::Decimal;
use serde::Serialize;
use uuid::Uuid;

use super::{
    Terminal, TerminalFaults,
    wire::{Fate, Order, Payment},
};
use crate::error::Error;

pub(crate) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS terminals (shop_id BLOB PRIMARY KEY, faults TEXT NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS card_payments (
        serial INTEGER PRIMARY KEY, shop_id BLOB NOT NULL, order_id BLOB NOT NULL, amount INTEGER NOT NULL,
        decimals INTEGER NOT NULL, started_at_ms INTEGER NOT NULL, decided_at_ms INTEGER NOT NULL, fate TEXT NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS card_payments_by_order ON card_payments (shop_id, order_id);
    CREATE TABLE IF NOT EXISTS card_refunds (serial INTEGER NOT NULL, amount INTEGER NOT NULL, at_ms INTEGER NOT NULL) STRICT;
    CREATE INDEX IF NOT EXISTS card_refunds_by_payment ON card_refunds (serial);";

/// One time that the terminal took money, as it sees that.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Taken {
    /// The id that the till gave.
    pub charge_id: Uuid,
    pub amount: String,
    pub refunded: String,
    /// All of it was refunded.
    pub reversed: bool,
}

struct Row {
    order_id: Uuid,
    decimals: u32,
    payment: Payment,
}

impl Terminal<'_> {
    pub fn faults(self) -> Result<TerminalFaults, Error> {
        let file = self.authority.file.lock();
        let mut select = file.prepare_cached("SELECT faults FROM terminals WHERE shop_id = ?")?;
        let stored: Option<String> = select.query_row([self.shop], |row| row.get(0)).optional()?;
        Ok(serde_json::from_str(stored.as_deref().unwrap_or("{}"))?)
    }

    pub fn set_faults(self, faults: &TerminalFaults) -> Result<(), Error> {
        let stored = serde_json::to_string(faults)?;
        let sql = "REPLACE INTO terminals (shop_id, faults) VALUES (?, ?)";
        self.authority.file.lock().execute(sql, params![self.shop, stored])?;
        self.authority.terminal_dice.lock().remove(&self.shop);
        Ok(())
    }

    /// Oldest first.
    pub fn taken(self, now: DateTime<Utc>) -> Result<Vec<Taken>, Error> {
        let approved = self.rows(None, now)?.into_iter().filter(|row| row.payment.fate == Fate::Approved);
        let taken = approved.map(|Row { order_id, decimals, payment }| {
            let show = |amount| Decimal::try_new(amount, decimals).unwrap_or_default().to_string();
            Taken {
                charge_id: order_id,
                amount: show(payment.amount),
                refunded: show(payment.refunded),
                reversed: payment.refunded >= payment.amount,
            }
        });
        Ok(taken.collect())
    }

    /// Those of one order, or all. Oldest first.
    pub(super) fn payments(self, order_id: Option<Uuid>, now: DateTime<Utc>) -> Result<Vec<Payment>, Error> {
        Ok(self.rows(order_id, now)?.into_iter().map(|row| row.payment).collect())
    }

    pub(super) fn start(self, order: &Order, at: DateTime<Utc>, until: DateTime<Utc>, fate: Fate) -> Result<(), Error> {
        self.authority.file.lock().execute(
            "INSERT INTO card_payments (shop_id, order_id, amount, decimals, started_at_ms, decided_at_ms, fate)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![
                self.shop,
                order.id,
                order.amount,
                order.decimals,
                at.timestamp_millis(),
                until.timestamp_millis(),
                serde_json::to_value(fate)?
            ],
        )?;
        Ok(())
    }

    pub(super) fn decide(self, serial: i64, fate: Fate, now: DateTime<Utc>) -> Result<(), Error> {
        let sql = "UPDATE card_payments SET fate = ?, decided_at_ms = ? WHERE serial = ?";
        self.authority
            .file
            .lock()
            .execute(sql, params![serde_json::to_value(fate)?, now.timestamp_millis(), serial])?;
        Ok(())
    }

    pub(super) fn refund(self, serial: i64, amount: i64, at: DateTime<Utc>) -> Result<(), Error> {
        let sql = "INSERT INTO card_refunds (serial, amount, at_ms) VALUES (?, ?, ?)";
        self.authority.file.lock().execute(sql, [serial, amount, at.timestamp_millis()])?;
        Ok(())
    }

    fn rows(self, order_id: Option<Uuid>, now: DateTime<Utc>) -> Result<Vec<Row>, Error> {
        let file = self.authority.file.lock();
        let of_order = if order_id.is_some() { "order_id = ?3" } else { "?3 IS NULL" };
        let mut select = file.prepare_cached(&format!(
            "SELECT *, iif(decided_at_ms <= ?2, fate, '\"waiting\"') AS fate_by_now,
                    (SELECT coalesce(sum(amount), 0) FROM card_refunds WHERE serial = p.serial AND at_ms <= ?2) AS refunded
             FROM card_payments p WHERE shop_id = ?1 AND started_at_ms <= ?2 AND {of_order} ORDER BY serial"
        ))?;
        let rows = select.query_and_then(params![self.shop, now.timestamp_millis(), order_id], |row| {
            let payment = Payment {
                serial: row.get("serial")?,
                fate: serde_json::from_value(row.get("fate_by_now")?)?,
                amount: row.get("amount")?,
                refunded: row.get("refunded")?,
                started_at: DateTime::from_timestamp_millis(row.get("started_at_ms")?).unwrap_or_default(),
            };
            Ok(Row { order_id: row.get("order_id")?, decimals: row.get("decimals")?, payment })
        })?;
        rows.collect()
    }
}
