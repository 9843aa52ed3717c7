//! Tills and their number series. A series that was left is never taken up again.

use sello_core::{document::Purpose, limits, text};
use sello_fiscal::Regime;
use sello_ledger::{Read, Till, Write};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Account, Error, Result};

/// A restore gives every till a series above all that were used.
const SERIES_KEPT_FREE: u32 = 200;
const NUMBERING: &str = "numbering";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Numbering {
    /// The highest series number that any till has had.
    highest: u32,
    /// Those up to this one were left at a restore or on going live.
    closed: u32,
}

/// What is left out stays as it is.
#[derive(Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TillChange {
    pub name: Option<String>,
    pub series_number: Option<u32>,
}

pub(crate) fn highest_series(db: &Read, tenant_id: Uuid) -> Result<u32> {
    Ok(db.setting::<Numbering>(tenant_id, NUMBERING)?.unwrap_or_default().highest)
}

/// Saves the till with the series `number`, or else with the next one.
pub(super) fn give_series(
    tx: &Write,
    regime: &dyn Regime,
    tenant_id: Uuid,
    (id, name): (Uuid, String),
    number: Option<u32>,
) -> Result<Till> {
    let Numbering { highest, closed } = tx.setting(tenant_id, NUMBERING)?.unwrap_or_default();
    let (series_number, most) = (number.unwrap_or(highest + 1), regime.rules().highest_series);
    let is_taken = tx.tills(tenant_id)?.iter().any(|other| other.id != id && other.series_number == series_number);
    if is_taken || !(closed + 1..=most).contains(&series_number) {
        let message = format!("Choose a series from {} to {most} that no other till has.", closed + 1);
        return Err(Error::conflict("series_unavailable", message));
    }
    let till = Till { id, name, series: regime.series(series_number, Purpose::Sale), series_number };
    tx.set_setting(tenant_id, NUMBERING, &Numbering { highest: highest.max(series_number), closed })?;
    tx.save_till(tenant_id, &till)?;
    Ok(till)
}

impl Account {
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
            self.audit(tx, by, "till_changed", &format!("{}, {}", till.name, till.series)).map(|()| till)
        })
    }

    /// Gives every till a series above all that this ledger has used, and above `used_elsewhere`.
    pub(crate) fn start_fresh_series(&self, tx: &Write, used_elsewhere: u32) -> Result<Vec<Till>> {
        let highest = highest_series(tx, self.id)?.max(used_elsewhere);
        tx.set_setting(self.id, NUMBERING, &Numbering { highest, closed: highest })?;
        self.services.start_installation(tx, self.id)?;
        tx.tills(self.id)?
            .into_iter()
            .map(|till| give_series(tx, self.regime, self.id, (till.id, till.name), None))
            .collect()
    }
}
