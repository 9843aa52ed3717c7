//! Finding sales, at a cost that does not grow with the ledger.

use std::collections::HashSet;

use rusqlite::params;
use sello_core::text;
use uuid::Uuid;

use crate::{Listed, Page, Read, Result, sql::first};

/// A search counts this far beyond the page that is asked for, and no further.
const COUNTED_AHEAD: u32 = 200;
const DECIDED: &str = "s.id NOT IN (SELECT sale_id FROM undecided_sales)";
const QUEUED: &str =
    "SELECT sale_id FROM entries INDEXED BY open_entries WHERE tenant_id = ?1 AND status <> 'completed'";
const TO_REPAIR: &str = "SELECT sale_id FROM documents INDEXED BY repairs
                         WHERE tenant_id = ?1 AND state ->> '$.stamp.needs_repair' AND state ->> 'state' = 'accepted'";

#[derive(Debug, Clone, Default)]
pub struct SaleFilter {
    /// A whole number, or three or more characters of a number, an item or a customer.
    pub search: String,
    /// Only sales with an entry that is not completed, or a document that the authority wants repaired.
    pub queued: bool,
}

impl Read<'_> {
    /// Sales that have left the counter, newest first. A search sees only what the digest has taken in.
    pub fn sale_ids(&self, tenant_id: Uuid, filter: &SaleFilter, page: Page) -> Result<Listed<Uuid>> {
        let search = filter.search.trim();
        if search.is_empty() && filter.queued {
            let source =
                format!("(SELECT s.id, s.seq FROM ({QUEUED} UNION {TO_REPAIR}) CROSS JOIN sales s ON s.id = sale_id)");
            return self.page(&source, "seq DESC", &[&tenant_id], page, first);
        }
        if search.is_empty() {
            let sql =
                format!("SELECT id FROM sales s WHERE tenant_id = ? AND {DECIDED} ORDER BY seq DESC LIMIT ? OFFSET ?");
            let rows = self.all(&sql, params![tenant_id, page.limit, page.offset], first)?;
            return Ok(Listed { rows, total: self.sale_count(tenant_id)? });
        }
        let found = self.search(
            tenant_id,
            search,
            filter.queued,
            page.offset.saturating_add(page.limit).saturating_add(COUNTED_AHEAD),
        )?;
        let total = found.len() as u32;
        Ok(Listed { rows: found.into_iter().skip(page.offset as usize).take(page.limit as usize).collect(), total })
    }

    pub fn repair_count(&self, tenant_id: Uuid) -> Result<u32> {
        self.one(&format!("SELECT count(*) FROM ({TO_REPAIR})"), [tenant_id], first)
    }

    fn search(&self, tenant_id: Uuid, search: &str, queued: bool, most: u32) -> Result<Vec<Uuid>> {
        let wanted = format!(
            "CROSS JOIN sales s ON s.id = d.sale_id WHERE d.tenant_id = ?1 AND {DECIDED}
             AND (NOT ?3 OR s.id IN ({QUEUED} UNION {TO_REPAIR}))"
        );
        let by_number = format!("SELECT s.id FROM documents d {wanted} AND number = ?2");
        if let Some(id) = self.find(&by_number, params![tenant_id, search, queued], first)? {
            return Ok(vec![id]);
        }
        let by_words = format!(
            "SELECT s.id FROM sale_search CROSS JOIN revisions r ON r.seq = sale_search.rowid
             CROSS JOIN documents d ON d.id = document_id {wanted} AND sale_search MATCH ?2
             ORDER BY sale_search.rowid DESC LIMIT ?4"
        );
        let phrase = format!("\"{}\"", text::fold(search).replace('"', "\"\"").replace('\0', " "));
        let mut ids: Vec<Uuid> = self.all(&by_words, params![tenant_id, phrase, queued, most], first)?;
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        Ok(ids)
    }
}
