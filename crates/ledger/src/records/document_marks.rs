//! What is noted about a document beside its state: retries, codes that its regime does not know, and whether its
//! original is in someone's hands.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Write},
    record::Record,
    scope::Scope,
    sql::first,
};

#[derive(Serialize, Deserialize)]
pub(super) struct RetryCounted {
    document_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CodeDrawn {
    document_id: Uuid,
    code: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CodesForgotten {
    document_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HandedOver {
    document_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HandOverForgotten {
    document_id: Uuid,
}

impl Record for RetryCounted {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE documents SET retry_count = retry_count + 1 WHERE id = ?", [self.document_id])
    }

    fn scope(&self) -> Scope {
        Scope::KeeperOfDocument(self.document_id)
    }
}

impl Record for CodeDrawn {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO unlisted_codes (document_id, code, count) VALUES (?, ?, 1)
                   ON CONFLICT DO UPDATE SET count = count + 1";
        tx.run(sql, params![self.document_id, self.code])
    }

    fn scope(&self) -> Scope {
        Scope::KeeperOfDocument(self.document_id)
    }
}

impl Record for CodesForgotten {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM unlisted_codes WHERE document_id = ?", [self.document_id])
    }

    fn scope(&self) -> Scope {
        Scope::KeeperOfDocument(self.document_id)
    }
}

impl Record for HandedOver {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("INSERT OR IGNORE INTO handed_over (document_id) VALUES (?)", [self.document_id])
    }
}

impl Record for HandOverForgotten {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM handed_over WHERE document_id = ?", [self.document_id])
    }
}

impl Write<'_> {
    pub fn count_retry(&self, document_id: Uuid) -> Result<()> {
        self.record_if_owned(Owned::Document, document_id, &RetryCounted { document_id })
    }

    /// Returns how often the document has drawn this code, this time included.
    pub fn count_unlisted_code(&self, document_id: Uuid, code: &str) -> Result<u32> {
        self.require(Owned::Document, document_id)?;
        self.record(&CodeDrawn { document_id, code: code.into() })?;
        self.one(
            "SELECT count FROM unlisted_codes WHERE document_id = ? AND code = ?",
            params![document_id, code],
            first,
        )
    }

    pub fn forget_unlisted_codes(&self, document_id: Uuid) -> Result<()> {
        self.record_if_owned(Owned::Document, document_id, &CodesForgotten { document_id })
    }

    pub fn hand_over(&self, document_id: Uuid) -> Result<()> {
        self.require(Owned::Document, document_id)?;
        self.record(&HandedOver { document_id })
    }

    pub fn forget_hand_over(&self, document_id: Uuid) -> Result<()> {
        self.record_if_owned(Owned::Document, document_id, &HandOverForgotten { document_id })
    }
}
