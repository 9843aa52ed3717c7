//! The codes that a document has drawn and its regime does not know.

use rusqlite::params;
use uuid::Uuid;

use crate::{error::Result, handles::Write, sql::first};

impl Write<'_> {
    /// Returns how often the document has drawn this code, this time included.
    pub fn count_unlisted_code(&self, document_id: Uuid, code: &str) -> Result<u32> {
        let sql = "INSERT INTO unlisted_codes (document_id, code, count) VALUES (?, ?, 1)
                   ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count";
        self.one(sql, params![document_id, code], first)
    }

    pub fn forget_unlisted_codes(&self, document_id: Uuid) -> Result<()> {
        self.run("DELETE FROM unlisted_codes WHERE document_id = ?", [document_id])
    }
}
