//! Shifts, with their cash movements and reports.

use rusqlite::params;
use sello_core::{actor::Actor, money::Money, report::Report};
use uuid::Uuid;

use crate::{
    error::{Error, Result},
    handles::{Owned, Read},
    page::{Listed, Page},
    sql::{Columns, Time, first},
};

/// A till's setting: how many Z reports it made whose shifts the ledger lacks.
pub(crate) const SKIPPED_Z_NUMBERS: &str = "skipped_z_numbers";

#[derive(Debug, Clone)]
pub struct Shift {
    pub seq: i64,
    pub float: Money,
    pub opened_by: Actor,
    pub opened_at: Time,
}

#[derive(Debug, Clone)]
pub struct CashMovement {
    /// Negative if it was taken out.
    pub amount: Money,
    pub reason: String,
    pub made_by: Actor,
    pub at: Time,
}

impl Read<'_> {
    pub fn open_shift(&self, till_id: Uuid) -> Result<Option<Shift>> {
        let sql = "SELECT * FROM shifts s WHERE seq = (SELECT max(seq) FROM shifts WHERE till_id = ?)
                   AND NOT EXISTS (SELECT 1 FROM reports WHERE shift_seq = s.seq AND z_number IS NOT NULL)";
        self.find_of(Owned::Till, till_id, sql, |row| {
            Ok(Shift {
                seq: row.get("seq")?,
                float: row.money("float")?,
                opened_by: row.actor("opened_by")?,
                opened_at: row.time("opened_at")?,
            })
        })
    }

    fn owns_shift(&self, seq: i64) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM shifts JOIN tills ON id = till_id WHERE tenant_id = ? AND seq = ?)";
        self.one(sql, params![self.tenant_id, seq], first)
    }

    pub(crate) fn require_shift(&self, seq: Option<i64>) -> Result<()> {
        match seq {
            Some(seq) if !self.owns_shift(seq)? => Err(Error::no_such_row()),
            _ => Ok(()),
        }
    }

    /// That of the till's open shift, or else of its next one.
    pub fn next_z_number(&self, till_id: Uuid) -> Result<u32> {
        if !self.owns(Owned::Till, till_id)? {
            return Ok(1);
        }
        let shifts: u32 = self.one("SELECT count(*) FROM shifts WHERE till_id = ?", [till_id], first)?;
        let skipped: u32 = self.till_setting(till_id, SKIPPED_Z_NUMBERS)?.unwrap_or(0);
        Ok(shifts.saturating_add(skipped).saturating_add(self.open_shift(till_id)?.is_none().into()))
    }

    /// Oldest first.
    pub fn cash_movements(&self, shift: &Shift) -> Result<Vec<CashMovement>> {
        if !self.owns_shift(shift.seq)? {
            return Ok(Vec::new());
        }
        self.all("SELECT * FROM cash_movements WHERE shift_seq = ? ORDER BY seq", [shift.seq], |row| {
            Ok(CashMovement {
                amount: row.money("amount")?,
                reason: row.get("reason")?,
                made_by: row.actor("made_by")?,
                at: row.time("at")?,
            })
        })
    }

    /// The sales that were made or reversed in the shift, oldest first.
    pub fn sales_touching(&self, shift: &Shift) -> Result<Vec<Uuid>> {
        if !self.owns_shift(shift.seq)? {
            return Ok(Vec::new());
        }
        let sql = "SELECT id, seq FROM sales WHERE shift_seq = ?1
                   UNION SELECT id, s.seq FROM reversals r JOIN sales s ON id = sale_id WHERE r.shift_seq = ?1 ORDER BY 2";
        self.all(sql, [shift.seq], first)
    }

    pub fn sales_reversed_in(&self, shift: &Shift) -> Result<Vec<Uuid>> {
        if !self.owns_shift(shift.seq)? {
            return Ok(Vec::new());
        }
        self.all("SELECT sale_id FROM reversals WHERE shift_seq = ?", [shift.seq], first)
    }

    /// What the shift's sales, refunds and reversals have left in the drawer.
    pub fn cash_taken(&self, shift: &Shift) -> Result<Money> {
        if !self.owns_shift(shift.seq)? {
            return Ok(Money::ZERO);
        }
        let cash = "coalesce(sum((SELECT coalesce(sum(amount), 0) FROM payments WHERE sale_id = s.id AND method = 'cash') - change), 0)";
        let sql = format!(
            "SELECT (SELECT {cash} FROM sales s WHERE shift_seq = ?1)
                  - (SELECT {cash} FROM reversals r JOIN sales s ON id = r.sale_id WHERE r.shift_seq = ?1)"
        );
        self.one(&sql, [shift.seq], first).map(Money)
    }

    pub fn report(&self, id: Uuid) -> Result<Option<Report>> {
        self.find("SELECT content FROM reports WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], |row| {
            row.json("content")
        })
    }

    pub fn z_reports(&self, page: Page) -> Result<Listed<Report>> {
        self.page("reports WHERE tenant_id = ? AND z_number IS NOT NULL", "seq DESC", &[&self.tenant_id], page, |row| {
            row.json("content")
        })
    }
}
