//! The retry queue, and the outages that it waits out.

use chrono::TimeDelta;
use rusqlite::params;
use sello_core::Message;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    News,
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Write},
    record::Record,
    scope::Author,
    scope::Scope,
    sql::{Ms, Time, first},
    tables::keepers::kept_here,
    tables::{
        counts::TalliedRows,
        entries::{Entry, EntryStatus},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct EntrySaved {
    id: Uuid,
    sale_id: Uuid,
    document_id: Uuid,
    status: Named<EntryStatus>,
    attempt: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_retry_at: Option<Ms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_error: Option<Encoded<Message>>,
    created_at: Ms,
    updated_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EntriesShifted {
    by_ms: i64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EntriesHastened {
    now: Ms,
    latest: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct OutageStarted {
    message: Encoded<Message>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct OutageEnded {
    at: Ms,
}

impl Record for EntrySaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let is_new = tx.one("SELECT NOT EXISTS (SELECT 1 FROM entries WHERE id = ?)", [self.id], first)?;
        tx.run_on_own_row(
            "INSERT INTO entries (id, tenant_id, sale_id, document_id, status, attempt, next_retry_at, last_error,
                                  created_at, updated_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) DO UPDATE
             SET status = ?5, attempt = ?6, next_retry_at = ?7, last_error = ?8, updated_at = ?10 WHERE tenant_id = ?2",
            params![
                self.id,
                tx.tenant_id,
                self.sale_id,
                self.document_id,
                self.status,
                self.attempt,
                self.next_retry_at,
                self.last_error,
                self.created_at,
                self.updated_at,
            ],
        )?;
        if is_new {
            tx.count_one(TalliedRows::Entries)?;
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::Keeper(self.sale_id)
    }

    fn make_way(&mut self, tx: &Write, _: Author) -> Result<()> {
        // Two nodes of one computer may each have queued the document.
        let sql = "UPDATE entries INDEXED BY one_open_entry SET status = 'completed', next_retry_at = NULL
                   WHERE document_id = ? AND status <> 'completed' AND id <> ? AND ? <> 'completed'";
        tx.run(sql, params![self.document_id, self.id, self.status])?;
        let Named(status) = self.status;
        let is_closed = matches!(status, EntryStatus::Completed | EntryStatus::Dead);
        if is_closed && tx.entry(self.id)?.is_none_or(|before| before.status != status) {
            tx.tell(News::EntryClosed { entry_id: self.id });
        }
        // A refund here may have been waiting for it.
        tx.wake(|wakes| wakes.queue |= is_closed);
        Ok(())
    }
}

impl Record for EntriesShifted {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = concat!(
            "UPDATE entries INDEXED BY open_entries SET next_retry_at = next_retry_at + ?1
                   WHERE tenant_id = ?2 AND status <> 'completed' AND ?1 <> 0 AND ",
            kept_here!("sale_id")
        );
        tx.run(sql, params![self.by_ms, tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Local
    }
}

impl Record for EntriesHastened {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = concat!(
            "UPDATE entries INDEXED BY open_entries SET next_retry_at = ?2
                   WHERE tenant_id = ?1 AND status <> 'completed' AND next_retry_at > ?2
                   AND (status = 'pending' OR next_retry_at > ?3) AND ",
            kept_here!("sale_id")
        );
        tx.run(sql, params![tx.tenant_id, self.now, self.latest])
    }

    fn scope(&self) -> Scope {
        Scope::Local
    }
}

impl Record for OutageStarted {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO outages (tenant_id, environment, message, started_at)
                   SELECT id, environment, ?, ? FROM tenants WHERE id = ?";
        tx.run(sql, params![self.message, self.at, tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Local
    }
}

impl Record for OutageEnded {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE outages SET ended_at = max(?, started_at) WHERE tenant_id = ? AND ended_at IS NULL";
        tx.run(sql, params![self.at, tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Local
    }
}

impl Write<'_> {
    pub fn save_entry(&self, entry: &Entry) -> Result<()> {
        self.require(Owned::Sale, entry.sale_id)?;
        self.require(Owned::Document, entry.document_id)?;
        self.wake(|wakes| wakes.queue = true);
        self.record(&EntrySaved {
            id: entry.id,
            sale_id: entry.sale_id,
            document_id: entry.document_id,
            status: Named(entry.status),
            attempt: entry.attempt,
            next_retry_at: entry.next_retry_at.map(Ms),
            last_error: Encoded::optional(&entry.last_error)?,
            created_at: Ms(entry.created_at),
            updated_at: Ms(entry.updated_at),
        })
    }

    pub fn shift_entries(&self, by: TimeDelta) -> Result<()> {
        self.wake(|wakes| wakes.queue = true);
        self.record(&EntriesShifted { by_ms: by.num_milliseconds() })
    }

    /// Makes the waiting entries due. Those that have failed on their own account keep their backoff
    /// unless it ends after `latest`, as after a change of policy or clock.
    pub fn hasten_entries(&self, now: Time, latest: Time) -> Result<()> {
        self.wake(|wakes| wakes.queue = true);
        self.record(&EntriesHastened { now: Ms(now), latest: Ms(latest) })
    }

    /// Starts an outage unless one is open.
    pub fn start_outage(&self, message: &Message, at: Time) -> Result<()> {
        self.record(&OutageStarted { message: Encoded::new(message)?, at: Ms(at) })
    }

    pub fn end_outage(&self, at: Time) -> Result<()> {
        self.record(&OutageEnded { at: Ms(at) })
    }
}
