//! The retry queue, as a back office reads it.

use std::sync::Arc;

use chrono::TimeDelta;
use derive_new::new;
use sello_engine::{SharedRejection, shared_rejections};
use sello_ledger::{Entry, EntryStatus, Listed, Page, Read, Webhook};
use sello_runtime::{Clock, Result, Store};

use crate::operator::Viewer;

#[derive(Debug, Clone)]
pub struct QueueEntry {
    pub entry: Entry,
    pub max_attempts: u32,
    /// The oldest subscription, when there is one.
    pub webhook: Option<Webhook>,
}

impl QueueEntry {
    pub(crate) fn read(db: &Read, entry: Entry) -> Result<Self> {
        let max_attempts = db.policy()?.settings.max_attempts;
        Ok(Self { entry, max_attempts, webhook: db.webhooks()?.into_iter().next() })
    }
}

#[derive(new)]
pub struct RetryQueue {
    store: Store,
    clock: Arc<Clock>,
}

impl RetryQueue {
    /// Newest first.
    pub fn entries(&self, status: Option<EntryStatus>, page: Page, _: &Viewer) -> Result<Listed<QueueEntry>> {
        self.store.read(|db| db.entries(status, page)?.try_map(|entry| QueueEntry::read(db, entry)))
    }

    /// Of the entries created or changed in the last 24 hours.
    pub fn recent_counts(&self, _: &Viewer) -> Result<Vec<(EntryStatus, u32)>> {
        let since = self.clock.now() - TimeDelta::hours(24);
        self.store.read(|db| Ok(db.entry_counts_since(since)?))
    }

    pub fn rejections(&self, _: &Viewer) -> Result<Vec<SharedRejection>> {
        self.store.read_long(shared_rejections)
    }
}
