//! Tills and their number series. A series that was left is never taken up again.

use sello_core::{document::Purpose, limits, sale::Environment, text};
use sello_fiscal::Regime;
use sello_ledger::{Read, Till, Write};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Account, Error, Result, engine::objections::Objections, shop::Services};

/// A restore gives every till a series above all that were used.
const SERIES_KEPT_FREE: u32 = 200;
const NUMBERING: &str = "numbering";
/// Leaves out what is easily misread. Four of these make a million marks.
const MARK_CHARACTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const MARK_LENGTH: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Numbering {
    /// The highest series number that any till has had.
    highest: u32,
    /// Those up to this one were left at a restore or on going live.
    closed: u32,
    /// Tells this installation's series from those of the taxpayer's others, where the regime marks its series.
    #[serde(default)]
    mark: String,
}

/// What is left out stays as it is.
#[derive(Default, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TillChange {
    pub name: Option<String>,
    pub series_number: Option<u32>,
    /// The number that its series continues from, where another program has used those before it.
    pub next_number: Option<u32>,
}

fn numbering(db: &Read, tenant_id: Uuid) -> Result<Numbering> {
    Ok(db.setting(tenant_id, NUMBERING)?.unwrap_or_default())
}

pub(crate) fn highest_series(db: &Read, tenant_id: Uuid) -> Result<u32> {
    Ok(numbering(db, tenant_id)?.highest)
}

/// Saves the till with the series `number`, or else with the next one.
pub(super) fn give_series(
    tx: &Write,
    regime: &dyn Regime,
    tenant_id: Uuid,
    (id, name): (Uuid, String),
    number: Option<u32>,
) -> Result<Till> {
    let Numbering { highest, closed, mark } = numbering(tx, tenant_id)?;
    let (series_number, most) = (number.unwrap_or(highest + 1), regime.rules().highest_series);
    let is_taken = tx.tills(tenant_id)?.iter().any(|other| other.id != id && other.series_number == series_number);
    if is_taken || !(closed + 1..=most).contains(&series_number) {
        let message = format!("Choose a series from {} to {most} that no other till has.", closed + 1);
        return Err(Error::conflict("series_unavailable", message));
    }
    let till = Till { id, name, series: regime.series(series_number, &mark, Purpose::Sale), series_number };
    tx.set_setting(tenant_id, NUMBERING, &Numbering { highest: highest.max(series_number), closed, mark })?;
    tx.save_till(tenant_id, &till)?;
    Ok(till)
}

impl Services {
    /// The series that tills are given from now on carry a new mark.
    pub(super) fn draw_series_mark(&self, tx: &Write, tenant_id: Uuid) -> Result<()> {
        let drawn: [u8; MARK_LENGTH] = self.host.random()?;
        let mark = drawn.iter().map(|byte| char::from(MARK_CHARACTERS[usize::from(*byte) % MARK_CHARACTERS.len()]));
        Ok(tx.set_setting(tenant_id, NUMBERING, &Numbering { mark: mark.collect(), ..numbering(tx, tenant_id)? })?)
    }
}

impl Account {
    pub(crate) fn series_of(&self, db: &Read, till: &Till, purpose: Purpose) -> Result<String> {
        let mark = if self.regime.rules().marks_series { numbering(db, self.id)?.mark } else { String::new() };
        Ok(self.regime.series(till.series_number, &mark, purpose))
    }

    pub fn add_till(&self, name: &str) -> Result<Till> {
        let name = text::required("till's name", name, limits::NAME_CHARS)?;
        self.write(|tx| {
            let count = tx.tills(self.id)?.len();
            if count >= limits::TILLS_PER_TENANT {
                return Err(Error::conflict("too_many_tills", format!("A shop has at most {count} tills.")));
            }
            give_series(tx, self.regime, self.id, (self.new_id()?, name), None)
        })
    }

    pub fn change_till(&self, id: Uuid, change: &TillChange, by: &str) -> Result<Till> {
        self.write(|tx| {
            let old = self.till(tx, Some(id))?;
            let name = text::required("till's name", change.name.as_ref().unwrap_or(&old.name), limits::NAME_CHARS)?;
            let most = self.regime.rules().highest_series - SERIES_KEPT_FREE;
            if change.series_number.is_some_and(|number| number > most && number != old.series_number) {
                let message = format!("Choose a series up to {most}. Those above it are kept for restores.");
                return Err(Error::conflict("series_unavailable", message));
            }
            let till =
                give_series(tx, self.regime, self.id, (id, name), change.series_number.or(Some(old.series_number)))?;
            let place = match change.next_number {
                Some(next) => self.continue_series(tx, &till.series, next)?,
                None => till.series.clone(),
            };
            self.audit(tx, by, "till_changed", &format!("{}, {place}", till.name)).map(|()| till)
        })
    }

    /// Returns the next document's number.
    fn continue_series(&self, tx: &Write, series: &str, next: u32) -> Result<String> {
        if self.regime.rules().marks_series {
            return Err(Error::conflict(
                "series_unavailable",
                "This tax regime allows no gap in a series. Choose another series.",
            ));
        }
        // Room is left for the series to go on.
        let (least, most) = (tx.last_ordinal(self.id, series)? + 1, limits::DOCUMENT_ORDINAL / 10 * 9);
        if !(least..=most).contains(&next) {
            return Err(Error::conflict("number_unavailable", format!("Choose a number from {least} to {most}.")));
        }
        tx.continue_series(self.id, series, next)?;
        Objections::change(tx, self.id, |objections| objections.note_continued(series, self.now()))?;
        Ok(self.regime.number(series, next))
    }

    /// If a till still issues in `series`, which another installation turns out to use, every till gets a new mark.
    pub(crate) fn leave_series(&self, tx: &Write, series: &str) -> Result<()> {
        let tills = tx.tills(self.id)?;
        let mut is_current = false;
        for purpose in [Purpose::Sale, Purpose::NamedSale, Purpose::Refund] {
            for till in &tills {
                is_current |= self.series_of(tx, till, purpose)? == series;
            }
        }
        if !is_current {
            return Ok(());
        }
        self.services.draw_series_mark(tx, self.id)?;
        for till in tills {
            let moved = give_series(tx, self.regime, self.id, (till.id, till.name), Some(till.series_number))?;
            self.audit(tx, "Sello", "series_left", &format!("{} → {}", till.series, moved.series))?;
        }
        Ok(())
    }

    /// Gives every till a series above all that this ledger has used, and above `used_elsewhere`.
    pub(crate) fn start_fresh_series(&self, tx: &Write, used_elsewhere: u32) -> Result<Vec<Till>> {
        let highest = highest_series(tx, self.id)?.max(used_elsewhere);
        tx.set_setting(self.id, NUMBERING, &Numbering { highest, closed: highest, mark: String::new() })?;
        if self.regime.rules().marks_series && tx.tenant(self.id)?.environment == Environment::Production {
            self.services.draw_series_mark(tx, self.id)?;
        }
        self.services.start_installation(tx, self.id)?;
        tx.tills(self.id)?
            .into_iter()
            .map(|till| give_series(tx, self.regime, self.id, (till.id, till.name), None))
            .collect()
    }
}
