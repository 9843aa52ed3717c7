//! One caller's turn at the connection: beginning a group, working in it, and flushing it.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::MutexGuard;
use rusqlite::Connection;
use tokio::sync::Notify;

use super::fate::Fate;
use crate::{
    error::{Error, Result},
    handles::{Changes, FolderRead, FolderWrite},
    sql::Sql,
    threads::blocking,
    watchers::{Commit, Watchers},
};

/// A flush that is quicker than this is not worth handing the thread's other tasks over for.
const QUICK_FLUSH: Duration = Duration::from_millis(2);
/// Some 250 sales that are committed one by one.
pub(crate) const LONG_LOG_PAGES: i64 = 12_000;
const FLUSHES_BETWEEN_LOOKS_AT_LOG: u64 = 16;

pub(super) struct Desk {
    connection: Connection,
    /// The open transaction, between the turns of two of its callers.
    pub group: Option<Group>,
    flushes: u64,
    was_flush_quick: bool,
}

pub(super) struct Group {
    pub began: Instant,
    /// Someone is waiting for one of its writes.
    pub is_urgent: bool,
    /// The `seq` in the journal of its first record.
    pub first_record: Option<i64>,
    watchers: Watchers,
    pub fate: Arc<Fate>,
}

/// A caller's work, which returns whether it succeeded.
pub(super) type Work<'w> = &'w mut dyn FnMut(&FolderWrite) -> bool;

/// The connection, for one caller. A transaction that this leaves neither flushed nor to the next caller is undone.
pub(crate) struct Turn<'w> {
    pub(super) log_is_long: &'w Notify,
    pub(super) desk: MutexGuard<'w, Desk>,
}

impl Desk {
    pub fn new(connection: Connection) -> Self {
        Self { connection, group: None, flushes: 0, was_flush_quick: false }
    }
}

impl Turn<'_> {
    pub(super) fn begin(&self, watchers: &Watchers) -> Result<Group> {
        self.run_sql("BEGIN IMMEDIATE")?;
        Ok(Group {
            began: Instant::now(),
            is_urgent: false,
            first_record: None,
            watchers: watchers.clone(),
            fate: Arc::default(),
        })
    }

    /// Returns whether the work succeeded.
    pub(super) fn run(&self, group: &mut Group, work: Work) -> bool {
        let changes = Changes::default();
        let has_succeeded = work(&FolderWrite::new(self, &changes));
        if has_succeeded {
            group.first_record = group.first_record.or(changes.first_record.get());
        }
        has_succeeded
    }

    /// Work that fails is undone alone. Returns false if a failing disk has ended the whole transaction.
    pub(super) fn run_in_savepoint(&self, group: &mut Group, work: Work) -> Result<bool> {
        self.run_sql("SAVEPOINT caller")?;
        if !self.run(group, work) {
            if self.is_autocommit() {
                return Ok(false);
            }
            self.run_sql("ROLLBACK TO caller")?;
        }
        self.run_sql("RELEASE caller")?;
        Ok(true)
    }

    pub(super) fn flush(&mut self, group: Group) -> Result<()> {
        let flushed = self.commit(&group);
        if flushed.is_err() {
            self.roll_back();
        }
        group.fate.settle(|| flushed.as_ref().err().map(Error::to_string));
        self.desk.flushes += 1;
        if self.desk.flushes.is_multiple_of(FLUSHES_BETWEEN_LOOKS_AT_LOG) && self.log_pages() > LONG_LOG_PAGES {
            self.log_is_long.notify_one();
        }
        flushed
    }

    fn commit(&mut self, Group { first_record, watchers, .. }: &Group) -> Result<()> {
        let first_record = first_record.filter(|_| watchers.witness.is_some());
        let marks = first_record.map(|first| FolderRead::new(self).marks_between(first, i64::MAX)).transpose()?;
        watchers.pass(Commit::About)?;
        let started = Instant::now();
        if self.desk.was_flush_quick { self.run_sql("COMMIT") } else { blocking(|| self.run_sql("COMMIT")) }?;
        self.desk.was_flush_quick = started.elapsed() < QUICK_FLUSH;
        watchers.pass(Commit::Done)?;
        if let Some(marks) = marks {
            watchers.tell_reached(marks);
        }
        Ok(())
    }

    pub fn log_pages(&self) -> i64 {
        self.one("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get("log")).unwrap_or(0)
    }

    fn roll_back(&self) {
        if !self.is_autocommit() {
            let _ = self.run_sql("ROLLBACK");
        }
    }

    fn run_sql(&self, sql: &str) -> Result<()> {
        Sql::run(&self.desk.connection, sql, []).map(drop)
    }
}

impl Deref for Turn<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.desk.connection
    }
}

impl DerefMut for Turn<'_> {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.desk.connection
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        if self.desk.group.is_none() {
            self.roll_back();
        }
    }
}

impl Drop for Group {
    /// One that was never flushed met a failing disk or a panic in a later caller's work.
    fn drop(&mut self) {
        self.fate.settle(|| Some(Error::Stopped.to_string()));
    }
}
