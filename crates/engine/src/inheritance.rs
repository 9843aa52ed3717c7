//! What a node may do with the documents that it took over from its predecessors.

use std::collections::BTreeSet;

use sello_core::{document::Document, message};
use sello_fiscal::Notice;
use sello_ledger::{Read, Write};
use sello_runtime::{Error, Result};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const INHERITANCE: &str = "inheritance";

/// Documents are named by their `seq`.
#[derive(Default, Serialize, Deserialize)]
pub struct Inheritance {
    pub(crate) hold: Option<Hold>,
    /// Something may have happened to those up to this one that the ledger does not show.
    pub(crate) doubted_through: i64,
    /// The shop's other computers that may have some of that, and have not been heard since.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) unheard: BTreeSet<Uuid>,
}

/// A predecessor may still be sending the documents up to `through`, so they are only queried.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub through: i64,
    /// A manager has said that it is off for good. The process that runs the workers then ends the hold.
    pub is_retired: bool,
}

impl Inheritance {
    pub fn of(db: &Read) -> Result<Self> {
        Ok(db.setting(INHERITANCE)?.unwrap_or_default())
    }

    pub(crate) fn save(&self, tx: &Write) -> Result<()> {
        Ok(tx.set_setting(INHERITANCE, self)?)
    }

    /// Whether another node may be sending it, so that this one must not.
    pub(crate) fn holds(db: &Read, document: &Document) -> Result<bool> {
        if db.keeper_elsewhere(document.sale_id)?.is_some() || db.dismissal()?.is_some() {
            return Ok(true);
        }
        Self::is_of_unretired_predecessor(db, document)
    }

    fn is_of_unretired_predecessor(db: &Read, document: &Document) -> Result<bool> {
        let Some(hold) = Self::of(db)?.hold else { return Ok(false) };
        Ok(db.document_seq(document.id)? <= hold.through)
    }

    pub fn doubts(db: &Read, document: &Document) -> Result<bool> {
        if db.keeper_elsewhere(document.sale_id)?.is_some() {
            return Ok(false);
        }
        Ok(db.is_adopted(document.sale_id)? || db.document_seq(document.id)? <= Self::of(db)?.doubted_through)
    }

    /// Refuses to change a sale that a predecessor may be changing too.
    pub fn check_free(db: &Read, document: &Document) -> Result<()> {
        if Self::is_of_unretired_predecessor(db, document)? {
            return Err(Error::conflict("predecessor_unretired", message!("sale-of-predecessor")));
        }
        Ok(())
    }

    /// One of the working computers that may have records which this one has lost.
    pub fn first_unheard(db: &Read) -> Result<Option<Uuid>> {
        let unheard = Self::of(db)?.unheard;
        Ok(db.computers()?.working().map(|computer| computer.id).find(|id| unheard.contains(id)))
    }

    /// This ledger now has all that the computer has. The home speaks for the others too.
    pub fn note_heard(tx: &Write, computer_id: Uuid) -> Result<()> {
        let mut inheritance = Self::of(tx)?;
        let is_home = tx.computers()?.home().is_some_and(|home| home.id == computer_id);
        inheritance.unheard.retain(|id| *id != computer_id && !is_home);
        inheritance.save(tx)
    }

    pub fn awaits_retirement(&self) -> bool {
        self.hold.is_some_and(|hold| !hold.is_retired)
    }

    pub fn notice(&self) -> Option<Notice> {
        self.awaits_retirement().then(|| Notice::warning("predecessor_unretired", message!("predecessor-unretired")))
    }
}
