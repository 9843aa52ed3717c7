//! Which documents' originals are in someone's hands.

use uuid::Uuid;

use crate::{error::Result, handles::Read, sql::first};

impl Read<'_> {
    pub fn was_handed_over(&self, document_id: Uuid) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM handed_over JOIN documents ON id = document_id WHERE tenant_id = ? AND id = ?)";
        self.one(sql, [self.tenant_id, document_id], first)
    }
}
