//! Asking for a hold, granting it and giving it back. Each travels as any record does, so a grant comes after all that
//! its owner had seen spent, and a release after all that its holder spent.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Result, Write, record::Record, scope::Author};

#[derive(Serialize, Deserialize)]
pub(super) struct HoldAsked {
    id: Uuid,
    subject_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HoldGranted {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HoldReleased {
    id: Uuid,
}

/// The holder has put a parked basket on one of its tills.
#[derive(Serialize, Deserialize)]
pub(super) struct BasketTaken {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SpentUnheld {
    subject_id: Uuid,
}

impl Record for HoldAsked {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO holds (id, tenant_id, subject_id, computer_id, is_granted) VALUES (?, ?, ?, ?, false)";
        tx.run(sql, [self.id, tx.tenant_id, self.subject_id, tx.writer()?.0])
    }
}

impl Record for HoldGranted {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE holds SET is_granted = true WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }
}

impl Record for HoldReleased {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM holds WHERE id = ? AND computer_id = ?", [self.id, tx.writer()?.0])
    }
}

impl Record for BasketTaken {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.unpark(self.id)?;
        // Every hold on it ends, so that not even its holder takes it twice.
        tx.run("DELETE FROM holds WHERE tenant_id = ? AND subject_id = ?", [tx.tenant_id, self.id])
    }
}

impl Record for SpentUnheld {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.watch_for_overdraft(self.subject_id)
    }
}

impl Write<'_> {
    pub fn ask_for_hold(&self, id: Uuid, subject_id: Uuid) -> Result<()> {
        self.record(&HoldAsked { id, subject_id })
    }

    pub fn grant_hold(&self, id: Uuid) -> Result<()> {
        self.record(&HoldGranted { id })
    }

    /// For one of this computer's, granted or not.
    pub fn release_hold(&self, id: Uuid) -> Result<()> {
        self.record(&HoldReleased { id })
    }

    /// For one that is parked on another computer.
    pub fn note_basket_taken(&self, id: Uuid) -> Result<()> {
        self.record(&BasketTaken { id })
    }

    pub fn note_spent_unheld(&self, subject_id: Uuid) -> Result<()> {
        self.record(&SpentUnheld { subject_id })
    }

    /// A computer's turns ended when it was retired, so others may have spent what its last records spend.
    pub(super) fn watch_if_retired(&self, subject_id: Uuid, author: Author) -> Result<()> {
        if author.is_retired { self.watch_for_overdraft(subject_id) } else { Ok(()) }
    }

    fn watch_for_overdraft(&self, subject_id: Uuid) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO unheld (tenant_id, subject_id) VALUES (?, ?)";
        self.run(sql, params![self.tenant_id, subject_id])
    }
}
