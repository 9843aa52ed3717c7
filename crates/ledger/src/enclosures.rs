//! How a row keeps the document, request or reply that its record encloses. No hash depends on it.
//!
//! Each is deflated. A request is deflated against its document's newest revision, so the bytes that they share are kept once.

use rusqlite::params;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    handles::Read,
    new_row::NewRow,
    packing::{deflate, inflate},
    row::Row,
    sql::{Mapped, name},
};

/// Shorter ones gain nothing.
const SHORTEST_DEFLATED: usize = 200;

/// The bytes in a row's `column`, which the flag in `is_deflated` goes with.
pub(crate) fn unpacked(row: &Row, column: &str, is_deflated: &str, dictionary: &[u8]) -> Mapped<Option<Vec<u8>>> {
    let stored: Option<Vec<u8>> = row.get(column)?;
    match stored {
        Some(bytes) if row.get(is_deflated)? => {
            inflate(&bytes, dictionary).map(Some).ok_or(rusqlite::types::FromSqlError::InvalidType.into())
        }
        plain => Ok(plain),
    }
}

/// That of a row of `revisions`.
pub(crate) fn content(row: &Row) -> Mapped<Vec<u8>> {
    Ok(unpacked(row, "content", "is_deflated", &[])?.unwrap_or_default())
}

/// That of a row of `replies`.
pub(crate) fn reply_body(row: &Row) -> Mapped<Option<Vec<u8>>> {
    unpacked(row, "body", "is_deflated", &[])
}

/// That of a row of [`REQUESTS`].
pub(crate) fn request_body(row: &Row) -> Mapped<Vec<u8>> {
    let dictionary = unpacked(row, "shared", "is_shared_deflated", &[])?.unwrap_or_default();
    Ok(unpacked(row, "body", "is_deflated", &dictionary)?.unwrap_or_default())
}

/// Each request with the content that it shares bytes with.
pub(crate) const REQUESTS: &str = "(SELECT q.*, r.content AS shared, r.is_deflated AS is_shared_deflated
                                    FROM requests q LEFT JOIN revisions r ON r.seq = q.revision_seq)";

impl Read<'_> {
    /// Adds the enclosure to the first row of its record. `document_id` is that of a request about one document.
    pub(crate) fn enclose<'r>(
        &self,
        row: NewRow<'r>,
        column: &'r str,
        enclosure: &[u8],
        document_id: Option<uuid::Uuid>,
    ) -> Result<NewRow<'r>> {
        if enclosure.len() < SHORTEST_DEFLATED {
            return Ok(row.with(column, &enclosure));
        }
        let sql =
            "SELECT seq, content, is_deflated FROM revisions WHERE document_id = ? ORDER BY revision DESC LIMIT 1";
        let with_seq = |row: &Row| Ok((row.get::<_, i64>("seq")?, content(row).unwrap_or_default()));
        let newest = document_id.map(|id| self.find(sql, params![id], with_seq)).transpose()?.flatten();
        let (revision_seq, dictionary) = newest.filter(|(_, content)| !content.is_empty()).unzip();
        let Some(deflated) = deflate(enclosure, dictionary.as_deref().unwrap_or_default()) else {
            return Ok(row.with(column, &enclosure));
        };
        let row = row.with(column, &deflated.as_slice()).with("is_deflated", &true);
        Ok(if revision_seq.is_some() { row.with("revision_seq", &revision_seq) } else { row })
    }

    /// `None` if the row has none, is missing, or cannot be inflated.
    pub(crate) fn enclosure(&self, Anchor(table, seq): Anchor) -> Result<Option<Vec<u8>>> {
        let source = if table == Chained::Requests { REQUESTS } else { name(table) };
        let found = self.find(&format!("SELECT * FROM {source} WHERE seq = ?"), [seq], |row| {
            Ok(match table {
                Chained::Revisions => content(row).ok(),
                Chained::Requests => request_body(row).ok(),
                _ => reply_body(row).ok().flatten(),
            })
        })?;
        Ok(found.flatten())
    }
}
