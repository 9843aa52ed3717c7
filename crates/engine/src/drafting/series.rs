//! The tills' number series. A series that was left is never taken up again.

use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

use derive_new::new;
use sello_core::{actor::Agent, audit::AuditEvent, document::Purpose, limits, message, sale::Environment};
use sello_fiscal::Regime;
use sello_ledger::{Computer, Read, Till, Write};
use sello_runtime::{Error, Host, Result, Tx};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::registrar::{goods_invoices_off, start_installation};
use crate::objections::Objections;

const ALLOTMENT: &str = "allotted_series";
const NUMBERING: &str = "numbering";
/// Restores draw from the highest series, so a manager may not choose those.
const SERIES_KEPT_FREE: u32 = 200;
/// A series may be continued from no later than this, which leaves it room to go on.
const LATEST_CONTINUATION: u32 = limits::DOCUMENT_ORDINAL / 10 * 9;
/// Leaves out what is easily misread. Four of these make a million marks.
const MARK_CHARACTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
/// One for practice, one for going live, and two for browser tills. Brazil's 689 series in line last for 170 joinings.
const SERIES_PER_BLOCK: u32 = 4;
/// An earlier home may have given out this many that nobody heard of: three blocks.
const SERIES_UNHEARD_OF: u32 = 3 * SERIES_PER_BLOCK;
const MARK_LENGTH: usize = 4;
const PURPOSES: [Purpose; 4] = [Purpose::Sale, Purpose::NamedSale, Purpose::Refund, Purpose::CompanyInvoice];

#[derive(Clone, Default, Serialize, Deserialize)]
struct SeriesInUse {
    /// The highest series number that any till has had, apart from those that were drawn.
    highest: u32,
    /// Those up to this one were left at a restore or on going live.
    closed: u32,
    /// Tells this installation's series from those of the tenant's others, where the regime marks its series.
    #[serde(default)]
    mark: String,
    /// Those of the kept series that are used up. It is set by the first restore. From then on every new series is
    /// drawn, since the next in line may have been given out in records that this ledger lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    drawn: Option<BTreeSet<u32>>,
}

impl SeriesInUse {
    fn was_drawn(&self, number: u32) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| drawn.contains(&number))
    }
}

#[derive(new)]
pub struct Series {
    regime: &'static dyn Regime,
    host: Arc<dyn Host>,
}

fn in_use(db: &Read) -> Result<SeriesInUse> {
    Ok(db.setting(NUMBERING)?.unwrap_or_default())
}

/// A computer has its own block. One that is or was the home also has what is in nobody's.
fn is_in_line_for(db: &Read, computer_id: Uuid, number: u32) -> Result<bool> {
    let computers = db.computers()?;
    let has_it = |computer: &Computer| computer.series.as_ref().is_some_and(|block| block.contains(&number));
    let may_use = |own: &Computer| has_it(own) || (own.epoch.is_some() && !computers.all().iter().any(has_it));
    Ok(computers.all().is_empty() || computers.get(computer_id).is_some_and(may_use))
}

/// The series that a head office has set aside for the shop, if it shares its tax id with others.
fn allotment(db: &Read) -> Result<Option<RangeInclusive<u32>>> {
    Ok(db.setting(ALLOTMENT)?)
}

fn is_allotted(db: &Read, number: u32) -> Result<bool> {
    Ok(allotment(db)?.is_none_or(|allotted| allotted.contains(&number)))
}

impl Series {
    pub(crate) fn of(&self, db: &Read, till: &Till, purpose: Purpose) -> Result<String> {
        Ok(self.regime.numbering().series(till.series_number, &in_use(db)?.mark, purpose))
    }

    /// Starts an installation, and gives every till a series that this ledger has never used.
    pub fn start_afresh(&self, tx: &Write) -> Result<Vec<Till>> {
        let before = in_use(tx)?;
        tx.set_setting(NUMBERING, &SeriesInUse { closed: before.highest, mark: String::new(), ..before })?;
        if self.regime.numbering().marks_series() && tx.profile()?.environment == Environment::Production {
            self.draw_mark(tx)?;
        }
        start_installation(tx, &*self.host)?;
        // One lot gives the tills neighbouring series. Two such runs meet less often than two scatterings would.
        let lot = self.draw_lot(tx)?;
        tx.tills()?.into_iter().map(|till| self.give_by_lot(tx, till.id, till.name, lot)).collect()
    }

    /// The same for a successor, which also keeps clear of the series that lost records are known to have `used`.
    pub(crate) fn start_after_restore(&self, tx: &Write, used: &BTreeSet<&str>) -> Result<Vec<Till>> {
        let mut series = in_use(tx)?;
        let name = |number, purpose| self.regime.numbering().series(number, &series.mark, purpose);
        let is_used = |number: &u32| PURPOSES.iter().any(|purpose| used.contains(name(*number, *purpose).as_str()));
        let (kept, in_line): (Vec<u32>, Vec<u32>) =
            (1..=self.regime.rules().highest_series).filter(is_used).partition(|number| *number > self.last_in_line());
        series.highest = in_line.into_iter().fold(series.highest, u32::max);
        series.drawn.get_or_insert_default().extend(kept);
        tx.set_setting(NUMBERING, &series)?;
        self.start_afresh(tx)
    }

    /// Saves the till with a series that no till has had.
    pub fn give_next(&self, tx: &Write, till_id: Uuid, name: String) -> Result<Till> {
        self.give_by_lot(tx, till_id, name, self.draw_lot(tx)?)
    }

    /// The highest series that is not kept for restores.
    fn last_in_line(&self) -> u32 {
        self.regime.rules().highest_series - SERIES_KEPT_FREE
    }

    /// `None` while series are given in line.
    fn draw_lot(&self, db: &Read) -> Result<Option<u32>> {
        in_use(db)?.drawn.map(|_| self.any_kept()).transpose()
    }

    fn any_kept(&self) -> Result<u32> {
        Ok(self.last_in_line() + 1 + self.host.jitter()?.u32(..SERIES_KEPT_FREE))
    }

    /// Only the home counts on freely. Any other computer has its block, and `None` once that is used up.
    fn next_in_line(&self, db: &Read) -> Result<Option<u32>> {
        let next = in_use(db)?.highest + 1;
        if db.is_home()? {
            return Ok(is_allotted(db, next)?.then_some(next));
        }
        let block = db.computers()?.get(db.computer_id()?).and_then(|own| own.series.clone());
        Ok(block.and_then(|mut block| block.find(|number| *number >= next)))
    }

    /// Sets a block aside for a computer that joins as the till. It starts with the till's own series if it can.
    pub fn give_block(&self, tx: &Write, till: &Till) -> Result<RangeInclusive<u32>> {
        let series = in_use(tx)?;
        let mut is_unused = till.series_number == series.highest && tx.keeper_elsewhere(till.id)?.is_none();
        for purpose in PURPOSES {
            is_unused &= tx.last_ordinal(&self.of(tx, till, purpose)?)? == 0;
        }
        let first = match series.drawn {
            Some(_) => series.highest + 1 + SERIES_UNHEARD_OF,
            None => series.highest + u32::from(!is_unused),
        };
        let last = first + SERIES_PER_BLOCK - 1;
        if last > self.last_in_line() || !is_allotted(tx, last)? {
            return Err(Error::conflict("series_unavailable", message!("series-blocks-used-up")));
        }
        tx.set_setting(NUMBERING, &SeriesInUse { highest: last, ..series })?;
        Ok(first..=last)
    }

    /// For a computer that has become the home: it counts on from beyond all that the shop has given out.
    pub fn take_over_line(&self, tx: &Write) -> Result<()> {
        let series = in_use(tx)?;
        let computers = tx.computers()?;
        let of_blocks = computers.all().iter().filter_map(|computer| Some(*computer.series.as_ref()?.end()));
        let of_tills = tx.tills_in_shop()?.into_iter().map(|till| till.series_number);
        let given =
            of_blocks.chain(of_tills).filter(|number| *number <= self.last_in_line()).fold(series.highest, u32::max);
        // Two tills that are promoted unknown to each other then count on from different places.
        let own_id = tx.computer_id()?;
        let older_tills = computers.working().take_while(|it| it.id != own_id).filter(|it| it.epoch.is_none()).count();
        let skipped = SERIES_UNHEARD_OF * (1 + older_tills as u32);
        let highest = self.last_in_line().min(given + skipped).max(series.highest);
        Ok(tx.set_setting(NUMBERING, &SeriesInUse { highest, ..series })?)
    }

    /// The highest series that the shop has given in line, and the highest that it ever can. `None` if its series are
    /// marked, and so meet no other shop's.
    pub fn reach(&self, db: &Read) -> Result<Option<(u32, u32)>> {
        Ok((!self.regime.numbering().marks_series()).then_some((in_use(db)?.highest, self.last_in_line())))
    }

    pub fn has_allotment(&self, db: &Read, allotted: &RangeInclusive<u32>) -> Result<bool> {
        Ok(allotment(db)?.as_ref() == Some(allotted))
    }

    /// New series come from `allotted`. If the shop `yields` its earlier ones, this computer's tills leave those now.
    pub fn take_allotment(&self, tx: &Tx, allotted: &RangeInclusive<u32>, yields: bool) -> Result<()> {
        let is_first = allotment(tx)?.is_none();
        let series = in_use(tx)?;
        tx.set_setting(ALLOTMENT, allotted)?;
        tx.set_setting(
            NUMBERING,
            &SeriesInUse { highest: series.highest.max(allotted.start().saturating_sub(1)), ..series },
        )?;
        for till in tx.tills()?.into_iter().filter(|_| yields && is_first) {
            let moved = self.give_next(tx, till.id, till.name)?;
            tx.audit(&Agent::Sello.into(), AuditEvent::SeriesLeft { from: till.series, to: moved.series })?;
        }
        Ok(())
    }

    /// For a shop that leaves its office.
    pub fn drop_allotment(&self, tx: &Write) -> Result<()> {
        Ok(tx.clear_setting(ALLOTMENT)?)
    }

    /// Whether the computer has a right to number documents in the series.
    pub fn is_open_to(&self, db: &Read, computer_id: Uuid, series: &str) -> Result<bool> {
        let Some(number) = self.regime.numbering().series_number_in(series) else { return Ok(false) };
        Ok(number > self.last_in_line() || is_in_line_for(db, computer_id, number)?)
    }

    /// Gives the first free kept series from `lot` on. With no lot, or none of those left, it gives the next in line.
    fn give_by_lot(&self, tx: &Write, till_id: Uuid, name: String, lot: Option<u32>) -> Result<Till> {
        let mut series = in_use(tx)?;
        let kept = series.highest.max(self.last_in_line()) + 1..=self.regime.rules().highest_series;
        let taken: BTreeSet<u32> = tx.tills_in_shop()?.iter().map(|till| till.series_number).collect();
        let free = kept.filter(|number| !series.was_drawn(*number) && !taken.contains(number));
        let in_line = self.next_in_line(tx)?;
        let lot = if lot.is_none() && in_line.is_none() { Some(self.any_kept()?) } else { lot };
        let Some(number) = lot.and_then(|lot| free.min_by_key(|number| (*number < lot, *number))) else {
            return match in_line.filter(|next| !series.was_drawn(*next)) {
                Some(next) => self.give(tx, till_id, name, next),
                None => Err(Error::conflict("series_unavailable", message!("series-used-up"))),
            };
        };
        series.drawn.get_or_insert_default().insert(number);
        tx.set_setting(NUMBERING, &series)?;
        self.give(tx, till_id, name, number)
    }

    /// Saves the till with the series that a manager chose for it.
    pub fn give_chosen(&self, tx: &Write, till: Till, number: u32) -> Result<Till> {
        let most = self.last_in_line();
        if number > most && number != till.series_number {
            return Err(Error::conflict("series_unavailable", message!("series-reserved", most = most)));
        }
        if number != till.series_number && !is_allotted(tx, number)? {
            return Err(Error::conflict("series_unavailable", message!("series-not-allotted")));
        }
        // A lower one may have been used by a computer whose last records are lost.
        let is_new = tx.is_home()? && number > in_use(tx)?.highest;
        let block = tx.computers()?.get(tx.computer_id()?).and_then(|own| own.series.clone());
        let is_its_own = is_new || number == till.series_number || block.is_some_and(|block| block.contains(&number));
        if tx.has_company()? && !is_its_own {
            return Err(Error::conflict("series_unavailable", message!("series-of-another-computer")));
        }
        self.give(tx, till.id, till.name, number)
    }

    fn give(&self, tx: &Write, id: Uuid, name: String, series_number: u32) -> Result<Till> {
        let before = in_use(tx)?;
        let closed = before.closed;
        let most = self.regime.rules().highest_series;
        let is_taken = tx.tills_in_shop()?.iter().any(|other| other.id != id && other.series_number == series_number);
        if is_taken || !(closed + 1..=most).contains(&series_number) {
            return Err(Error::conflict(
                "series_unavailable",
                message!("series-unavailable", least = closed + 1, most = most),
            ));
        }
        let series = self.regime.numbering().series(series_number, &before.mark, Purpose::Sale);
        let till = Till { id, name, series, series_number };
        if !before.was_drawn(series_number) {
            tx.set_setting(NUMBERING, &SeriesInUse { highest: before.highest.max(series_number), ..before })?;
        }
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

    /// The same for the till's goods invoices.
    pub fn continue_invoices_from(&self, tx: &Tx, till: &Till, next: u32) -> Result<String> {
        self.regime.goods_invoicing().ok_or_else(goods_invoices_off)?;
        self.continue_from(tx, &self.of(tx, till, Purpose::CompanyInvoice)?, next)
    }

    /// For a series that another installation turns out to use. If the regime marks its series and a till still issues
    /// in this one, every till gets a new mark. Under other regimes a manager has to choose, unless it was drawn.
    pub(crate) fn leave(&self, tx: &Tx, series: &str) -> Result<()> {
        if !self.regime.numbering().marks_series() {
            return self.draw_again(tx, series);
        }
        if !self.is_current(tx, series)? {
            return Ok(());
        }
        self.draw_mark(tx)?;
        for till in tx.tills()? {
            let moved = self.give(tx, till.id, till.name, till.series_number)?;
            tx.audit(&Agent::Sello.into(), AuditEvent::SeriesLeft { from: till.series, to: moved.series })?;
        }
        Ok(())
    }

    /// Moves the till on that drew a series which turns out to be in use.
    pub(crate) fn draw_again(&self, tx: &Tx, series: &str) -> Result<()> {
        let now = in_use(tx)?;
        let has_drawn_it = |till: &Till| now.was_drawn(till.series_number) && self.issues_in(till, &now, series);
        for till in tx.tills()?.into_iter().filter(has_drawn_it) {
            let moved = self.give_next(tx, till.id, till.name)?;
            tx.audit(&Agent::Sello.into(), AuditEvent::SeriesLeft { from: till.series, to: moved.series })?;
        }
        Ok(())
    }

    fn is_current(&self, db: &Read, series: &str) -> Result<bool> {
        let now = in_use(db)?;
        Ok(db.tills()?.iter().any(|till| self.issues_in(till, &now, series)))
    }

    fn issues_in(&self, till: &Till, now: &SeriesInUse, series: &str) -> bool {
        PURPOSES.iter().any(|purpose| self.regime.numbering().series(till.series_number, &now.mark, *purpose) == series)
    }

    /// The series that tills are given from now on carry a new mark.
    fn draw_mark(&self, tx: &Write) -> Result<()> {
        let drawn: [u8; MARK_LENGTH] = self.host.random()?;
        let mark = drawn.iter().map(|byte| char::from(MARK_CHARACTERS[usize::from(*byte) % MARK_CHARACTERS.len()]));
        Ok(tx.set_setting(NUMBERING, &SeriesInUse { mark: mark.collect(), ..in_use(tx)? })?)
    }
}
