//! The one connection that writes. Callers who meet at it share a transaction, and so one flush of the disk.
//!
//! Each has a savepoint of its own, and none returns before the group is flushed or has failed.

mod fate;
mod turn;

use std::{
    mem::ManuallyDrop,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::Notify;

pub(crate) use self::turn::LONG_LOG_PAGES;
use self::{
    fate::Fate,
    turn::{Desk, Turn, Work},
};
use crate::{
    error::{Error, Result},
    handles::{Changes, FolderWrite},
    threads::blocking,
    watchers::Watchers,
};

/// A group that is this old takes nobody else in, so that its first caller does not wait for ever.
const LONGEST_GROUP: Duration = Duration::from_millis(6);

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

/// A caller on its way to the desk, for whom the one before may leave its group open.
struct Joining<'w> {
    writer: &'w Writer,
    urgency: Urgency,
}

/// What a caller's work returned, and the fate of its group unless that was flushed in its own turn.
struct Joined<T, E>(Result<T, E>, Option<Arc<Fate>>);

impl Writer {
    pub fn new(connection: Connection) -> Self {
        Self {
            desk: Mutex::new(Desk::new(connection)),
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
        Some(Turn { log_is_long: &self.log_is_long, desk })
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
            fate.wait()?;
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
            fate.until_known().await?;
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

    /// The part that is the same for every caller.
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
        group.is_urgent |= urgency == Urgency::Now;
        let awaited = if group.is_urgent { self.joining_urgently() } else { self.joining() };
        if awaited == 0 || group.began.elapsed() > LONGEST_GROUP {
            return turn.flush(group).map(|()| None);
        }
        Ok(Some(turn.desk.group.insert(group).fate.clone()))
    }

    fn turn(&self) -> Turn<'_> {
        let desk = self.desk.try_lock().unwrap_or_else(|| blocking(|| self.desk.lock()));
        Turn { log_is_long: &self.log_is_long, desk }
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
