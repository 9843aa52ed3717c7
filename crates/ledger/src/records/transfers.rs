//! Goods on their way between two shops. Their stock movements are records of their own.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Result, Transfer, Write, fields::Encoded, record::Record, scope::Scope};

#[derive(Serialize, Deserialize)]
pub(super) struct TransferSaved {
    id: Uuid,
    is_due: bool,
    content: Encoded<Transfer>,
}

impl Record for TransferSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO transfers (tenant_id, id, is_due, content) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET is_due = ?3, content = ?4";
        tx.run(sql, params![tx.tenant_id, self.id, self.is_due, self.content])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Write<'_> {
    pub fn save_transfer(&self, transfer: &Transfer) -> Result<()> {
        let is_due = transfer.to.id == self.tenant_id && transfer.received_at.is_none();
        self.record(&TransferSaved { id: transfer.id, is_due, content: Encoded::new(transfer)? })
    }
}
