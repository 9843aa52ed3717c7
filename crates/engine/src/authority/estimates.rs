//! Tells the manager when sales were dated by an estimate that proved far off.

use chrono::TimeDelta;
use sello_core::{actor::Agent, audit::AuditEvent, message};
use sello_fiscal::Notice;
use sello_ledger::{Read, Write};
use sello_runtime::{Result, Tx};
use serde::{Deserialize, Serialize};

const WRONG_ESTIMATES: &str = "wrong_estimates";
/// What authorities commonly allow between a document's time and their own.
const FAR_OFF: TimeDelta = TimeDelta::minutes(5);

#[derive(Serialize, Deserialize)]
struct WrongEstimates {
    sales: u32,
    /// Positive if they were dated too late.
    ahead_s: i64,
}

/// `moved` is how far the authority's time has just put an estimate forward.
pub(crate) fn note_correction(tx: &Tx, moved: TimeDelta) -> Result<()> {
    if moved.abs() <= FAR_OFF {
        return Ok(());
    }
    let sales = tx.trailing_estimates()?;
    if sales > 0 {
        tx.set_setting(WRONG_ESTIMATES, &WrongEstimates { sales, ahead_s: -moved.num_seconds() })?;
        tx.audit(&Agent::Sello.into(), AuditEvent::EstimatesWrong { sales })?;
    }
    Ok(())
}

pub fn notice(db: &Read) -> Result<Option<Notice>> {
    let Some(WrongEstimates { sales, ahead_s }) = db.setting(WRONG_ESTIMATES)? else { return Ok(None) };
    let off = TimeDelta::seconds(ahead_s.abs());
    let hours = off.num_hours() % 24;
    let off = match off.num_days() {
        0 => format!("{hours} h {} min", off.num_minutes() % 60),
        days => format!("{days} d {hours} h"),
    };
    let message = if ahead_s > 0 {
        message!("clock-ran-ahead", span = off, sales = sales)
    } else {
        message!("clock-ran-behind", span = off, sales = sales)
    };
    Ok(Some(Notice::warning("estimates_wrong", message)))
}

pub fn dismiss_notice(tx: &Write) -> Result<()> {
    Ok(tx.clear_setting(WRONG_ESTIMATES)?)
}
