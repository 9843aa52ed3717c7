//! Shifts, with their cash movements and reports.

use rusqlite::params;
use sello_core::{money::Money, report::Report};
use uuid::Uuid;

use crate::{
    Listed, Page, Read, Result, Time, Write,
    journal::Kind,
    sql::{Columns, Json, Ms, first},
};

#[derive(Debug, Clone)]
pub struct Shift {
    pub seq: i64,
    pub float: Money,
    pub opened_by: String,
    pub opened_at: Time,
}

#[derive(Debug, Clone)]
pub struct CashMovement {
    /// Negative if it was taken out.
    pub amount: Money,
    pub reason: String,
    pub made_by: String,
    pub at: Time,
}

impl Read<'_> {
    pub fn open_shift(&self, till_id: Uuid) -> Result<Option<Shift>> {
        let sql = "SELECT * FROM shifts s WHERE seq = (SELECT max(seq) FROM shifts WHERE till_id = ?)
                   AND NOT EXISTS (SELECT 1 FROM reports WHERE shift_seq = s.seq AND z_number IS NOT NULL)";
        self.find(sql, [till_id], |row| {
            Ok(Shift {
                seq: row.get("seq")?,
                float: row.money("float")?,
                opened_by: row.get("opened_by")?,
                opened_at: row.time("opened_at")?,
            })
        })
    }

    pub fn shift_count(&self, till_id: Uuid) -> Result<u32> {
        self.one("SELECT count(*) FROM shifts WHERE till_id = ?", [till_id], first)
    }

    /// Oldest first.
    pub fn cash_movements(&self, shift: &Shift) -> Result<Vec<CashMovement>> {
        self.all("SELECT * FROM cash_movements WHERE shift_seq = ? ORDER BY seq", [shift.seq], |row| {
            Ok(CashMovement {
                amount: row.money("amount")?,
                reason: row.get("reason")?,
                made_by: row.get("made_by")?,
                at: row.time("at")?,
            })
        })
    }

    /// The sales that were made or reversed in the shift, oldest first.
    pub fn sales_touching(&self, shift: &Shift) -> Result<Vec<Uuid>> {
        let sql = "SELECT id, seq FROM sales WHERE shift_seq = ?1
                   UNION SELECT id, s.seq FROM reversals r JOIN sales s ON id = sale_id WHERE r.shift_seq = ?1 ORDER BY 2";
        self.all(sql, [shift.seq], first)
    }

    pub fn sales_reversed_in(&self, shift: &Shift) -> Result<Vec<Uuid>> {
        self.all("SELECT sale_id FROM reversals WHERE shift_seq = ?", [shift.seq], first)
    }

    /// What the shift's sales, refunds and reversals have left in the drawer.
    pub fn cash_taken(&self, shift: &Shift) -> Result<Money> {
        let cash = "coalesce(sum((SELECT coalesce(sum(amount), 0) FROM payments WHERE sale_id = s.id AND method = 'cash') - change), 0)";
        let sql = format!(
            "SELECT (SELECT {cash} FROM sales s WHERE shift_seq = ?1)
                  - (SELECT {cash} FROM reversals r JOIN sales s ON id = r.sale_id WHERE r.shift_seq = ?1)"
        );
        self.one(&sql, [shift.seq], first).map(Money)
    }

    pub fn report(&self, tenant_id: Uuid, id: Uuid) -> Result<Option<Report>> {
        self.find("SELECT content FROM reports WHERE tenant_id = ? AND id = ?", [tenant_id, id], |row| {
            row.json("content")
        })
    }

    pub fn z_reports(&self, tenant_id: Uuid, page: Page) -> Result<Listed<Report>> {
        self.page("reports WHERE tenant_id = ? AND z_number IS NOT NULL", "seq DESC", &[&tenant_id], page, |row| {
            row.json("content")
        })
    }
}

impl Write<'_> {
    pub fn add_shift(&self, tenant_id: Uuid, till_id: Uuid, float: Money, by: &str, at: Time) -> Result<Shift> {
        let values = params![till_id, float.0, by, Ms(at)];
        let seq = self.append(tenant_id, Kind::Shifts, "INSERT INTO shifts VALUES (NULL, ?, ?, ?, ?)", values)?;
        Ok(Shift { seq, float, opened_by: by.to_owned(), opened_at: at })
    }

    pub fn add_cash_movement(&self, tenant_id: Uuid, shift: &Shift, movement: &CashMovement) -> Result<()> {
        let values = params![shift.seq, movement.amount.0, movement.reason, movement.made_by, Ms(movement.at)];
        self.append(tenant_id, Kind::CashMovements, "INSERT INTO cash_movements VALUES (NULL, ?, ?, ?, ?, ?)", values)
            .map(drop)
    }

    pub fn add_report(&self, tenant_id: Uuid, shift: &Shift, report: &Report) -> Result<()> {
        let values = params![report.id, tenant_id, shift.seq, report.z_number, Json(report)];
        self.append(tenant_id, Kind::Reports, "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?)", values).map(drop)
    }
}
