//! Which documents' originals are in someone's hands.

use uuid::Uuid;

use crate::{Read, Result, Write, sql::first};

impl Read<'_> {
    pub fn was_handed_over(&self, document_id: Uuid) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM handed_over WHERE document_id = ?)", [document_id], first)
    }
}

impl Write<'_> {
    pub fn hand_over(&self, document_id: Uuid) -> Result<()> {
        self.run("INSERT OR IGNORE INTO handed_over (document_id) VALUES (?)", [document_id]).map(drop)
    }

    pub fn forget_hand_over(&self, document_id: Uuid) -> Result<()> {
        self.run("DELETE FROM handed_over WHERE document_id = ?", [document_id]).map(drop)
    }
}
