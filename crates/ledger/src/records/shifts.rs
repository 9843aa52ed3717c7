//! Shifts, with their cash movements and reports.

use sello_core::{actor::Actor, money::Money, report::Report};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    fields::Encoded,
    handles::{Owned, Write},
    new_row::{NewRow, new_row},
    record::Record,
    sql::{Ms, Time},
    tables::shifts::{CashMovement, SKIPPED_Z_NUMBERS, Shift},
};

#[derive(Serialize, Deserialize)]
pub(super) struct ShiftOpened {
    seq: i64,
    till_id: Uuid,
    float: Money,
    opened_by: Encoded<Actor>,
    opened_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CashMoved {
    seq: i64,
    shift_seq: i64,
    amount: Money,
    reason: String,
    made_by: Encoded<Actor>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ReportMade {
    seq: i64,
    id: Uuid,
    shift_seq: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    z_number: Option<u32>,
    content: Encoded<Report>,
}

impl Record for ShiftOpened {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Shifts, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("shifts", self; seq, till_id, float, opened_by, opened_at)]
    }
}

impl Record for CashMoved {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::CashMovements, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("cash_movements", self; seq, shift_seq, amount, reason, made_by, at)]
    }
}

impl Record for ReportMade {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Reports, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("reports", self; seq, id, shift_seq, z_number, content).with("tenant_id", &tenant_id)]
    }
}

impl Write<'_> {
    /// Has the till's Z reports go on after `z_number`, unless they are past it. A till that is not here has none.
    pub fn skip_z_numbers_through(&self, till_id: Uuid, z_number: u32) -> Result<()> {
        let more = z_number.saturating_add(1).saturating_sub(self.next_z_number(till_id)?);
        if more == 0 || !self.owns(Owned::Till, till_id)? {
            return Ok(());
        }
        let skipped: u32 = self.till_setting(till_id, SKIPPED_Z_NUMBERS)?.unwrap_or(0);
        self.set_till_setting(till_id, SKIPPED_Z_NUMBERS, &skipped.saturating_add(more))
    }

    pub fn add_shift(&self, till_id: Uuid, float: Money, by: &Actor, at: Time) -> Result<Shift> {
        self.require(Owned::Till, till_id)?;
        let seq = self.next_seq(Chained::Shifts)?;
        self.record(&ShiftOpened { seq, till_id, float, opened_by: Encoded::new(by)?, opened_at: Ms(at) })?;
        Ok(Shift { seq, float, opened_by: by.clone(), opened_at: at })
    }

    pub fn add_cash_movement(&self, shift: &Shift, movement: &CashMovement) -> Result<()> {
        self.require_shift(Some(shift.seq))?;
        self.record(&CashMoved {
            seq: self.next_seq(Chained::CashMovements)?,
            shift_seq: shift.seq,
            amount: movement.amount,
            reason: movement.reason.clone(),
            made_by: Encoded::new(&movement.made_by)?,
            at: Ms(movement.at),
        })
    }

    pub fn add_report(&self, shift: &Shift, report: &Report) -> Result<()> {
        self.require_shift(Some(shift.seq))?;
        self.record(&ReportMade {
            seq: self.next_seq(Chained::Reports)?,
            id: report.id,
            shift_seq: shift.seq,
            z_number: report.z_number,
            content: Encoded::new(report)?,
        })
    }
}
