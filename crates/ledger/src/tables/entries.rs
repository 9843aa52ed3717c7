//! The retry queue. Its lists are the whole shop's, and the rest is about this computer's part.

use rusqlite::params;
use sello_core::{Message, policy::Backlog};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Ms, Time, first, name},
    tables::counts::TalliedRows,
    tables::keepers::kept_here,
};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum EntryStatus {
    Pending,
    Processing,
    Failed,
    Completed,
    Dead,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: Uuid,
    pub tenant_id: Uuid,
    pub sale_id: Uuid,
    pub document_id: Uuid,
    pub status: EntryStatus,
    pub attempt: u32,
    pub next_retry_at: Option<Time>,
    pub last_error: Option<Message>,
    pub created_at: Time,
    pub updated_at: Time,
}

const HERE: &str = kept_here!("e.sale_id");
const OPEN: &str = concat!(
    "entries e INDEXED BY open_entries WHERE tenant_id = ?1 AND status <> 'completed' AND ",
    kept_here!("e.sale_id")
);
const TROUBLED: &str = concat!(
    "entries e INDEXED BY troubled_entries
     WHERE tenant_id = ?1 AND status <> 'completed' AND (status = 'dead' OR attempt > 0) AND ",
    kept_here!("e.sale_id")
);
const UNSETTLED_INVOICES: &str = "SELECT id FROM documents INDEXED BY unsettled_invoices
    WHERE tenant_id = ?1 AND purpose IN ('company_invoice', 'return_invoice', 'reversal_return')
    AND state ->> 'state' NOT IN ('accepted', 'cancelled', 'void')";
/// A refund waits for its original, and a superseded document for its substitute and for any that replaced that.
const READY: &str = "status <> 'completed' AND status <> 'dead'
    AND NOT EXISTS (SELECT 1 FROM sales s JOIN entries original ON original.sale_id = s.refund_of
                    WHERE s.id = e.sale_id AND original.status <> 'completed')
    AND NOT EXISTS (SELECT 1 FROM documents substitute
                    JOIN documents later ON later.sale_id = substitute.sale_id AND later.seq >= substitute.seq
                    JOIN entries awaited ON awaited.document_id = later.id
                    WHERE substitute.supersedes = e.document_id AND awaited.status <> 'completed')";

/// Whose entries a worker asks for.
#[derive(Debug, Clone, Copy)]
pub enum Sendable {
    Everything,
    GoodsInvoices,
}

impl Sendable {
    fn ready(self) -> String {
        match self {
            Self::Everything => format!("{OPEN} AND {READY}"),
            Self::GoodsInvoices => {
                format!(
                    "entries e INDEXED BY one_open_entry WHERE document_id IN ({UNSETTLED_INVOICES}) AND {HERE} AND {READY}"
                )
            }
        }
    }
}

fn entry(row: &Row) -> Mapped<Entry> {
    Ok(Entry {
        id: row.get("id")?,
        tenant_id: row.get("tenant_id")?,
        sale_id: row.get("sale_id")?,
        document_id: row.get("document_id")?,
        status: row.parsed("status")?,
        attempt: row.get("attempt")?,
        next_retry_at: row.optional_time("next_retry_at")?,
        last_error: row.optional_message("last_error")?,
        created_at: row.time("created_at")?,
        updated_at: row.time("updated_at")?,
    })
}

impl Read<'_> {
    pub fn entry(&self, id: Uuid) -> Result<Option<Entry>> {
        self.find("SELECT * FROM entries WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], entry)
    }

    pub fn open_entry(&self, document_id: Uuid) -> Result<Option<Entry>> {
        let sql = "SELECT * FROM entries INDEXED BY one_open_entry WHERE tenant_id = ? AND document_id = ? AND status <> 'completed'";
        self.find(sql, [self.tenant_id, document_id], entry)
    }

    /// Oldest first.
    pub fn open_entries(&self) -> Result<Vec<Entry>> {
        self.all(&format!("SELECT * FROM {OPEN} ORDER BY seq"), [self.tenant_id], entry)
    }

    /// The oldest `most` entries that are due by `now`.
    pub fn due_entries(&self, of: Sendable, now: Time, most: u32) -> Result<Vec<Entry>> {
        let sql = format!("SELECT * FROM {} AND next_retry_at <= ?2 ORDER BY seq LIMIT ?3", of.ready());
        self.all(&sql, params![self.tenant_id, Ms(now), most], entry)
    }

    /// When the next entry falls due after `now`.
    pub fn next_due(&self, of: Sendable, now: Time) -> Result<Option<Time>> {
        let sql = format!("SELECT min(next_retry_at) AS due FROM {} AND next_retry_at > ?2", of.ready());
        self.one(&sql, params![self.tenant_id, Ms(now)], |row| row.optional_time("due"))
    }

    /// The first `most` entries that are not dead, in the order in which their newest records were made.
    pub fn entries_to_batch(&self, most: u32) -> Result<Vec<Entry>> {
        let sql = format!(
            "SELECT * FROM {OPEN} AND status <> 'dead'
             ORDER BY (SELECT max(seq) FROM revisions WHERE document_id = e.document_id) LIMIT ?2"
        );
        self.all(&sql, params![self.tenant_id, most], entry)
    }

    pub fn open_count(&self) -> Result<u32> {
        Ok(self.find("SELECT entries FROM queue_depths WHERE tenant_id = ?", [self.tenant_id], first)?.unwrap_or(0))
    }

    /// How many entries each keeper has that are not completed. `None` is this computer.
    pub fn open_counts(&self) -> Result<Vec<(Option<Uuid>, u32)>> {
        let sql = "SELECT (SELECT computer_id FROM keepers k WHERE k.id = sale_id AND NOT is_here), count(*)
                   FROM entries INDEXED BY open_entries WHERE tenant_id = ? AND status <> 'completed' GROUP BY 1";
        self.all(sql, [self.tenant_id], |row| row.tuple())
    }

    /// Of all the shop's computers.
    pub fn open_count_in_shop(&self) -> Result<u32> {
        Ok(self.open_counts()?.into_iter().map(|(_, count)| count).sum())
    }

    pub fn entries(&self, status: Option<EntryStatus>, page: Page) -> Result<Listed<Entry>> {
        let values = params![self.tenant_id, status.map(name)];
        let left_out = match status {
            None => 0,
            Some(EntryStatus::Completed) => self.open_count_in_shop()?,
            Some(_) => {
                let source =
                    "entries INDEXED BY open_entries WHERE tenant_id = ? AND status <> 'completed' AND status = ?";
                return self.page(source, "seq DESC", values, page, entry);
            }
        };
        let sql =
            "SELECT * FROM entries INDEXED BY entries_by_tenant WHERE tenant_id = ? AND status = coalesce(?, status)
                   ORDER BY seq DESC LIMIT ? OFFSET ?";
        let rows = self.all(sql, &*[values, params![page.limit, page.offset]].concat(), entry)?;
        Ok(Listed { rows, total: self.count_of(TalliedRows::Entries)?.saturating_sub(left_out) })
    }

    pub fn entry_counts_since(&self, since: Time) -> Result<Vec<(EntryStatus, u32)>> {
        let sql = "SELECT status, count(*) FROM entries WHERE tenant_id = ? AND updated_at >= ? GROUP BY status";
        self.all(sql, params![self.tenant_id, Ms(since)], |row| Ok((row.parsed("status")?, row.get(1)?)))
    }

    pub fn dead_count(&self) -> Result<u32> {
        self.one(&format!("SELECT count(*) FROM {TROUBLED} AND status = 'dead'"), [self.tenant_id], first)
    }

    /// Entries that may not die, and have used up their attempts.
    pub fn overdue_count(&self, max_attempts: u32) -> Result<u32> {
        let sql = format!("SELECT count(*) FROM {TROUBLED} AND status <> 'dead' AND attempt >= ?2");
        self.one(&sql, params![self.tenant_id, max_attempts], first)
    }

    /// The view `queueing` says which sales count.
    pub fn backlog(&self, now: Time) -> Result<Backlog> {
        let sql = "SELECT coalesce((SELECT sales FROM queue_depths WHERE tenant_id = ?1), 0),
                          (SELECT min(since) FROM queued_sales WHERE tenant_id = ?1 AND since IS NOT NULL) AS oldest";
        self.one(sql, [self.tenant_id], |row| {
            let age_s = row.optional_time("oldest")?.map_or(0, |oldest| (now - oldest).num_seconds());
            Ok(Backlog { depth: row.get(0)?, oldest_age_s: age_s.clamp(0, u32::MAX.into()) as u32 })
        })
    }
}
