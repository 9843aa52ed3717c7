//! The one connection that writes. Callers who meet at it share a transaction, and so one flush of the disk.
//!
//! Each has a savepoint of its own, and none returns before the group is flushed or has failed.

use std::{
    mem::ManuallyDrop,
    ops::{Deref, DerefMut},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;
use tokio::sync::Notify;

use crate::{
    error::{Error, Result},
    handles::{Changes, FolderRead, FolderWrite},
    sql::Sql,
    threads::blocking,
    watchers::{Commit, Watchers},
};

/// A group that is this old takes nobody else in, so that its first caller does not wait for ever.
const LONGEST_GROUP: Duration = Duration::from_millis(4);
/// A flush that is quicker than this is not worth handing the thread's other tasks over for.
const QUICK_FLUSH: Duration = Duration::from_millis(2);
/// Some 250 sales that are committed one by one.
pub(crate) const LONG_LOG_PAGES: i64 = 12_000;
const FLUSHES_BETWEEN_LOOKS_AT_LOG: u64 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// Someone is waiting for it, so its group waits only for others like it.
    Now,
    Background,
}

pub(crate) struct Writer {
    desk: Mutex<Desk>,
    /// How many callers are waiting to join a group, and how many of those are urgent.
    joining: AtomicUsize,
    joining_urgently: AtomicUsize,
    /// Tasks queue here and not at the desk, where each would keep a thread.
    turnstile: tokio::sync::Mutex<()>,
    /// Those that can wait queue here first, so that only one of them is ever ahead of a sale.
    back_turnstile: tokio::sync::Mutex<()>,
    pub log_is_long: Notify,
}

struct Desk {
    connection: Connection,
    /// The open transaction, between the turns of two of its callers.
    group: Option<Group>,
    flushes: u64,
    was_flush_quick: bool,
}

struct Group {
    began: Instant,
    urgency: Urgency,
    /// The `seq` in the journal of its first record.
    first_record: Option<i64>,
    watchers: Watchers,
    fate: Arc<Fate>,
}

type Work<'w> = &'w mut dyn FnMut(&FolderWrite) -> bool;

#[derive(Default)]
struct Fate {
    /// Why the group failed, if it did.
    failure: OnceLock<Option<String>>,
    is_known: Notify,
}

/// A caller on its way to the desk, for whom the one before may leave its group open.
struct Joining<'w> {
    writer: &'w Writer,
    urgency: Urgency,
}

/// What a caller's work returned, and the fate of its group unless that was flushed in its own turn.
struct Joined<T, E>(Result<T, E>, Option<Arc<Fate>>);

/// The connection, for one caller. A transaction that this leaves neither flushed nor to the next caller is undone.
pub(crate) struct Turn<'w> {
    writer: &'w Writer,
    desk: MutexGuard<'w, Desk>,
}

impl Writer {
    pub fn new(connection: Connection) -> Self {
        let desk = Desk { connection, group: None, flushes: 0, was_flush_quick: false };
        Self {
            desk: Mutex::new(desk),
            joining: AtomicUsize::new(0),
            joining_urgently: AtomicUsize::new(0),
            turnstile: Default::default(),
            back_turnstile: Default::default(),
            log_is_long: Notify::new(),
        }
    }

    pub fn joining(&self) -> usize {
        self.joining.load(SeqCst)
    }

    pub fn joining_urgently(&self) -> usize {
        self.joining_urgently.load(SeqCst)
    }

    /// The connection, with no transaction open.
    pub fn alone(&self) -> Turn<'_> {
        let mut turn = self.turn();
        if let Some(group) = turn.desk.group.take() {
            // Its own callers hear of a failure.
            let _ = turn.flush(group);
        }
        turn
    }

    /// The same, if nobody is writing or about to.
    pub fn if_free(&self) -> Option<Turn<'_>> {
        let desk = self.desk.try_lock().filter(|desk| desk.group.is_none() && self.joining() == 0)?;
        Some(Turn { writer: self, desk })
    }

    /// For long work, which nobody's answer may wait for.
    pub fn commit_alone<T, E: From<Error>>(
        &self,
        watchers: &Watchers,
        work: impl FnOnce(&FolderWrite) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut turn = self.alone();
        let mut group = turn.begin(watchers)?;
        let changes = Changes::default();
        let value = work(&FolderWrite::new(&turn, &changes))?;
        group.first_record = changes.first_record.get();
        turn.flush(group)?;
        Ok(value)
    }

    pub fn commit_in_group<T, E: From<Error>>(
        &self,
        watchers: &Watchers,
        work: impl FnOnce(&FolderWrite) -> Result<T, E>,
    ) -> Result<T, E> {
        let Joined(result, fate) = self.join(Joining::new(self, Urgency::Now), watchers, work)?;
        if let Some(fate) = fate {
            as_result(blocking(|| fate.failure.wait()))?;
        }
        result
    }

    /// The same, but it waits for others without keeping a thread.
    pub async fn queue_for_group<T, E: From<Error>>(
        &self,
        urgency: Urgency,
        watchers: &Watchers,
        work: impl FnOnce(&FolderWrite) -> Result<T, E>,
    ) -> Result<T, E> {
        let joining = Joining::new(self, urgency);
        let behind_sales = if urgency == Urgency::Background { Some(pass(&self.back_turnstile).await) } else { None };
        let turnstile = pass(&self.turnstile).await;
        let Joined(result, fate) = self.join(joining, watchers, work)?;
        drop((turnstile, behind_sales));
        if let Some(fate) = fate {
            as_result(fate.until_known().await)?;
        }
        result
    }

    /// A refusal waits for its group too, since it may rest on what an earlier caller wrote.
    fn join<T, E: From<Error>>(
        &self,
        joining: Joining,
        watchers: &Watchers,
        work: impl FnOnce(&FolderWrite) -> Result<T, E>,
    ) -> Result<Joined<T, E>, E> {
        let mut work = Some(work);
        let mut result = None;
        let mut run = |tx: &FolderWrite| work.take().is_some_and(|work| result.insert(work(tx)).is_ok());
        match (self.join_with(joining, watchers, &mut run), result) {
            (Ok(fate), Some(result)) => Ok(Joined(result, fate)),
            (Ok(_), None) => Err(Error::Stopped.into()),
            (Err(error), _) => Err(error.into()),
        }
    }

    /// The part that is the same for every caller. `work` returns whether it succeeded.
    fn join_with(&self, joining: Joining, watchers: &Watchers, work: Work) -> Result<Option<Arc<Fate>>> {
        let urgency = joining.urgency;
        let mut turn = joining.arrive();
        let (mut group, is_first) = match turn.desk.group.take() {
            Some(group) => (group, false),
            None => (turn.begin(watchers)?, true),
        };
        let is_still_open =
            if is_first { turn.run(&mut group, work) } else { turn.run_in_savepoint(&mut group, work)? };
        if !is_still_open {
            return Ok(None);
        }
        if urgency == Urgency::Now {
            group.urgency = urgency;
        }
        let awaited = if group.urgency == Urgency::Now { self.joining_urgently() } else { self.joining() };
        if awaited == 0 || group.began.elapsed() > LONGEST_GROUP {
            return turn.flush(group).map(|()| None);
        }
        Ok(Some(turn.desk.group.insert(group).fate.clone()))
    }

    fn turn(&self) -> Turn<'_> {
        Turn { writer: self, desk: self.desk.try_lock().unwrap_or_else(|| blocking(|| self.desk.lock())) }
    }
}

/// It lets no other task run if it is free, so a seed of the simulation keeps its course.
async fn pass(turnstile: &tokio::sync::Mutex<()>) -> tokio::sync::MutexGuard<'_, ()> {
    match turnstile.try_lock() {
        Ok(free) => free,
        Err(_) => turnstile.lock().await,
    }
}

impl<'w> Joining<'w> {
    fn new(writer: &'w Writer, urgency: Urgency) -> Self {
        writer.joining.fetch_add(1, SeqCst);
        writer.joining_urgently.fetch_add((urgency == Urgency::Now).into(), SeqCst);
        Self { writer, urgency }
    }

    fn arrive(self) -> Turn<'w> {
        let joining = ManuallyDrop::new(self);
        let turn = joining.writer.turn();
        joining.leave_queue();
        turn
    }

    fn leave_queue(&self) {
        self.writer.joining_urgently.fetch_sub((self.urgency == Urgency::Now).into(), SeqCst);
        self.writer.joining.fetch_sub(1, SeqCst);
    }
}

impl Drop for Joining<'_> {
    /// Its task was dropped in the queue, so it flushes whatever was left open for it.
    fn drop(&mut self) {
        self.leave_queue();
        drop(self.writer.alone());
    }
}

impl Fate {
    fn settle(&self, failure: impl FnOnce() -> Option<String>) {
        self.failure.get_or_init(failure);
        self.is_known.notify_waiters();
    }

    async fn until_known(&self) -> &Option<String> {
        loop {
            let is_known = self.is_known.notified();
            if let Some(failure) = self.failure.get() {
                return failure;
            }
            is_known.await;
        }
    }
}

fn as_result(failure: &Option<String>) -> Result<()> {
    failure.clone().map_or(Ok(()), |cause| Err(Error::GroupFailed(cause)))
}

impl Turn<'_> {
    fn begin(&self, watchers: &Watchers) -> Result<Group> {
        self.run_sql("BEGIN IMMEDIATE")?;
        Ok(Group {
            began: Instant::now(),
            urgency: Urgency::Background,
            first_record: None,
            watchers: watchers.clone(),
            fate: Arc::default(),
        })
    }

    /// Returns whether the work succeeded.
    fn run(&self, group: &mut Group, work: Work) -> bool {
        let changes = Changes::default();
        let has_succeeded = work(&FolderWrite::new(self, &changes));
        if has_succeeded {
            group.first_record = group.first_record.or(changes.first_record.get());
        }
        has_succeeded
    }

    /// Work that fails is undone alone. Returns false if a failing disk has ended the whole transaction.
    fn run_in_savepoint(&self, group: &mut Group, work: Work) -> Result<bool> {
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

    fn flush(&mut self, group: Group) -> Result<()> {
        let flushed = self.commit(&group);
        if flushed.is_err() {
            self.roll_back();
        }
        group.fate.settle(|| flushed.as_ref().err().map(Error::to_string));
        self.desk.flushes += 1;
        if self.desk.flushes.is_multiple_of(FLUSHES_BETWEEN_LOOKS_AT_LOG) && self.log_pages() > LONG_LOG_PAGES {
            self.writer.log_is_long.notify_one();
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
