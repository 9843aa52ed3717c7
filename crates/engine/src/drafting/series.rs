//! The tills' number series. A series that was left is never taken up again.

use std::sync::Arc;

use derive_new::new;
use sello_core::{actor::Agent, audit::AuditEvent, document::Purpose, limits, message, sale::Environment};
use sello_fiscal::Regime;
use sello_ledger::{Read, Till, Write};
use sello_runtime::{Error, Host, Result, Tx};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::registrar::start_installation;
use crate::objections::Objections;

const NUMBERING: &str = "numbering";
/// A restore gives every till a series above all that were used, so a manager may not choose the highest.
const SERIES_KEPT_FREE: u32 = 200;
/// A series may be continued from no later than this, which leaves it room to go on.
const LATEST_CONTINUATION: u32 = limits::DOCUMENT_ORDINAL / 10 * 9;
/// Leaves out what is easily misread. Four of these make a million marks.
const MARK_CHARACTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const MARK_LENGTH: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
struct SeriesInUse {
    /// The highest series number that any till has had.
    highest: u32,
    /// Those up to this one were left at a restore or on going live.
    closed: u32,
    /// Tells this installation's series from those of the tenant's others, where the regime marks its series.
    #[serde(default)]
    mark: String,
}

#[derive(new)]
pub struct Series {
    regime: &'static dyn Regime,
    host: Arc<dyn Host>,
}

fn in_use(db: &Read) -> Result<SeriesInUse> {
    Ok(db.setting(NUMBERING)?.unwrap_or_default())
}

pub fn highest_series(db: &Read) -> Result<u32> {
    Ok(in_use(db)?.highest)
}

impl Series {
    pub(crate) fn of(&self, db: &Read, till: &Till, purpose: Purpose) -> Result<String> {
        Ok(self.regime.numbering().series(till.series_number, &in_use(db)?.mark, purpose))
    }

    /// Starts an installation, and gives every till a series above all that this ledger has used and above
    /// `used_elsewhere`.
    pub fn start_afresh(&self, tx: &Write, used_elsewhere: u32) -> Result<Vec<Till>> {
        let highest = highest_series(tx)?.max(used_elsewhere);
        tx.set_setting(NUMBERING, &SeriesInUse { highest, closed: highest, mark: String::new() })?;
        if self.regime.numbering().marks_series() && tx.profile()?.environment == Environment::Production {
            self.draw_mark(tx)?;
        }
        start_installation(tx, &*self.host)?;
        tx.tills()?.into_iter().map(|till| self.give_next(tx, till.id, till.name)).collect()
    }

    /// Saves the till with a series that no till has had.
    pub fn give_next(&self, tx: &Write, till_id: Uuid, name: String) -> Result<Till> {
        self.give(tx, till_id, name, highest_series(tx)? + 1)
    }

    /// Saves the till with the series that a manager chose for it.
    pub fn give_chosen(&self, tx: &Write, till: Till, number: u32) -> Result<Till> {
        let most = self.regime.rules().highest_series - SERIES_KEPT_FREE;
        if number > most && number != till.series_number {
            return Err(Error::conflict("series_unavailable", message!("series-reserved", most = most)));
        }
        self.give(tx, till.id, till.name, number)
    }

    fn give(&self, tx: &Write, id: Uuid, name: String, series_number: u32) -> Result<Till> {
        let SeriesInUse { highest, closed, mark } = in_use(tx)?;
        let most = self.regime.rules().highest_series;
        let is_taken = tx.tills()?.iter().any(|other| other.id != id && other.series_number == series_number);
        if is_taken || !(closed + 1..=most).contains(&series_number) {
            return Err(Error::conflict(
                "series_unavailable",
                message!("series-unavailable", least = closed + 1, most = most),
            ));
        }
        let series = self.regime.numbering().series(series_number, &mark, Purpose::Sale);
        let till = Till { id, name, series, series_number };
        tx.set_setting(NUMBERING, &SeriesInUse { highest: highest.max(series_number), closed, mark })?;
        tx.save_till(&till)?;
        Ok(till)
    }

    /// A regime that marks its series has no need of a gap, and allows none.
    pub fn may_continue(&self) -> bool {
        !self.regime.numbering().marks_series()
    }

    /// Leaps over numbers that another program has used, and returns the next document's number.
    pub fn continue_from(&self, tx: &Tx, series: &str, next: u32) -> Result<String> {
        if !self.may_continue() {
            return Err(Error::conflict("series_unavailable", message!("series-gap-unlawful")));
        }
        let least = tx.last_ordinal(series)? + 1;
        if !(least..=LATEST_CONTINUATION).contains(&next) {
            return Err(Error::conflict(
                "number_unavailable",
                message!("next-number-out-of-range", least = least, most = LATEST_CONTINUATION),
            ));
        }
        tx.continue_series(series, next)?;
        Objections::change(tx, |objections| objections.note_continued(series, tx.now()))?;
        Ok(self.regime.numbering().number(series, next))
    }

    /// For a series that another installation turns out to use. If the regime marks its series and a till still issues
    /// in this one, every till gets a new mark. Under other regimes a manager has to choose.
    pub(crate) fn leave(&self, tx: &Tx, series: &str) -> Result<()> {
        if !self.regime.numbering().marks_series() || !self.is_current(tx, series)? {
            return Ok(());
        }
        self.draw_mark(tx)?;
        for till in tx.tills()? {
            let moved = self.give(tx, till.id, till.name, till.series_number)?;
            tx.audit(&Agent::Sello.into(), AuditEvent::SeriesLeft { from: till.series, to: moved.series })?;
        }
        Ok(())
    }

    fn is_current(&self, db: &Read, series: &str) -> Result<bool> {
        for till in db.tills()? {
            for purpose in [Purpose::Sale, Purpose::NamedSale, Purpose::Refund] {
                if self.of(db, &till, purpose)? == series {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The series that tills are given from now on carry a new mark.
    fn draw_mark(&self, tx: &Write) -> Result<()> {
        let drawn: [u8; MARK_LENGTH] = self.host.random()?;
        let mark = drawn.iter().map(|byte| char::from(MARK_CHARACTERS[usize::from(*byte) % MARK_CHARACTERS.len()]));
        Ok(tx.set_setting(NUMBERING, &SeriesInUse { mark: mark.collect(), ..in_use(tx)? })?)
    }
}
