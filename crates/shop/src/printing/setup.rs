//! Which printer a till has.

use sello_core::message;
use sello_ledger::Read;
use sello_receipt::{Profile, link::PrinterLink};
use sello_runtime::{Error, Result, Tx};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const PRINTER: &str = "printer";
/// The link at which the till's printer has given a status.
const GIVES_STATUS: &str = "printer_gives_status";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Printer {
    pub link: PrinterLink,
    pub profile: Profile,
    /// A cash drawer is plugged into it.
    pub drawer: bool,
}

/// What is left out stays as it is.
#[derive(Debug)]
pub struct PrinterChange {
    pub link: Option<PrinterLink>,
    pub profile: Option<Profile>,
    pub drawer: Option<bool>,
}

impl Printer {
    pub(crate) fn of_till(db: &Read, till_id: Uuid) -> Result<Option<Self>> {
        Ok(db.till_setting(till_id, PRINTER)?)
    }

    /// The same, for what cannot be done without one.
    pub(crate) fn needed_at(db: &Read, till_id: Uuid) -> Result<Self> {
        Self::of_till(db, till_id)?.ok_or_else(|| Error::conflict("no_printer", message!("no-printer")))
    }

    pub(super) fn save(self, tx: &Tx, till_id: Uuid) -> Result<()> {
        self.profile.check()?;
        Ok(tx.set_till_setting(till_id, PRINTER, &Self { link: self.link.checked()?, ..self })?)
    }

    pub(super) fn remove(tx: &Tx, till_id: Uuid) -> Result<()> {
        tx.clear_till_setting(till_id, PRINTER)?;
        Ok(tx.clear_till_working_setting(till_id, GIVES_STATUS)?)
    }

    pub(super) fn has_given_status(&self, db: &Read, till_id: Uuid) -> Result<bool> {
        Ok(db.till_working_setting::<PrinterLink>(till_id, GIVES_STATUS)?.as_ref() == Some(&self.link))
    }

    pub(super) fn note_status_given(&self, tx: &Tx, till_id: Uuid) -> Result<()> {
        Ok(tx.set_till_working_setting(till_id, GIVES_STATUS, &self.link)?)
    }
}
