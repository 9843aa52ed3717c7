//! One computer's turn at something that can be spent only once.

use uuid::Uuid;

use crate::{
    Read, Result,
    row::Row,
    sql::{Mapped, first},
};

#[derive(Debug, Clone, Copy)]
pub struct Hold {
    pub id: Uuid,
    /// A sale, a customer, a gift card or a parked basket.
    pub subject_id: Uuid,
    /// The one that asked.
    pub computer_id: Uuid,
    pub is_granted: bool,
}

pub(super) fn hold(row: &Row) -> Mapped<Hold> {
    Ok(Hold {
        id: row.get("id")?,
        subject_id: row.get("subject_id")?,
        computer_id: row.get("computer_id")?,
        is_granted: row.get("is_granted")?,
    })
}

impl Read<'_> {
    /// Those that have not ended, oldest first.
    pub fn holds(&self) -> Result<Vec<Hold>> {
        self.all("SELECT * FROM holds WHERE tenant_id = ? ORDER BY rowid", [self.tenant_id], hold)
    }

    /// The sales and balances that were spent from without a hold.
    pub fn unheld_subjects(&self) -> Result<Vec<Uuid>> {
        self.all("SELECT subject_id FROM unheld WHERE tenant_id = ?", [self.tenant_id], first)
    }
}
