//! Keeps the trusted clock across restarts, and tells the manager when its estimate proved far off.

use chrono::TimeDelta;
use sello_core::clock::ClockMemory;
use sello_fiscal::Notice;
use sello_ledger::{Read, Write};
use serde::{Deserialize, Serialize};

use crate::{Account, Result};

pub(crate) const CLOCK: &str = "clock";
const WRONG_ESTIMATES: &str = "wrong_estimates";
/// What authorities commonly allow between a document's time and their own.
const FAR_OFF: TimeDelta = TimeDelta::minutes(5);

#[derive(Serialize, Deserialize)]
struct WrongEstimates {
    sales: u32,
    /// Positive if they were dated too late.
    ahead_s: i64,
}

impl Account {
    pub(super) fn remember_clock(&self, tx: &Write) -> Result<()> {
        let memory = self.clock.lock().memory(self.services.host.clocks());
        let kept: Option<ClockMemory> = tx.setting(self.id, CLOCK)?;
        if let Some(memory) = memory.filter(|memory| kept.is_none_or(|kept| memory.differs_from(&kept))) {
            tx.set_setting(self.id, CLOCK, &memory)?;
        }
        Ok(())
    }

    /// The system clock may be put right while no reply comes, which makes the kept offset wrong for the next start.
    pub(super) fn follow_system_clock(&self) -> Result<()> {
        let memory = self.clock.lock().memory(self.services.host.clocks());
        let kept: Option<ClockMemory> = self.read(|db| Ok(db.setting(self.id, CLOCK)?))?;
        if memory.zip(kept).is_some_and(|(memory, kept)| memory.has_jumped_from(&kept)) {
            self.write(|tx| self.remember_clock(tx))?;
        }
        Ok(())
    }

    /// `moved` is how far the authority's time has just put an estimate forward.
    pub(super) fn note_wrong_estimates(&self, tx: &Write, moved: TimeDelta) -> Result<()> {
        let sales = if moved.abs() > FAR_OFF { tx.trailing_estimates(self.id)? } else { 0 };
        if sales > 0 {
            tx.set_setting(self.id, WRONG_ESTIMATES, &WrongEstimates { sales, ahead_s: -moved.num_seconds() })?;
            self.audit(tx, "Sello", "estimates_wrong", &sales.to_string())?;
        }
        Ok(())
    }

    pub(crate) fn clock_notice(&self, db: &Read) -> Result<Option<Notice>> {
        let Some(WrongEstimates { sales, ahead_s }) = db.setting(self.id, WRONG_ESTIMATES)? else { return Ok(None) };
        let off = TimeDelta::seconds(ahead_s.abs());
        let (days, hours, minutes) = (off.num_days(), off.num_hours() % 24, off.num_minutes() % 60);
        let off = if days > 0 { format!("{days} d {hours} h") } else { format!("{hours} h {minutes} min") };
        let message = if ahead_s > 0 {
            format!(
                "While the authority was out of reach, the till's clock ran {off} ahead. Sales that are dated by it: {sales}. Set the computer's clock, and tell your accountant."
            )
        } else {
            format!(
                "While the authority was out of reach, the till's clock ran {off} behind. Sales that are dated by it: {sales}. Set the computer's clock, and tell your accountant."
            )
        };
        Ok(Some(Notice::warning("estimates_wrong", message)))
    }

    pub fn dismiss_clock_notice(&self) -> Result<()> {
        self.write(|tx| Ok(tx.clear_setting(self.id, WRONG_ESTIMATES)?))
    }
}
