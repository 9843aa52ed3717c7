//! This process's working copies of what each chain manages. PostgreSQL has the truth, and a copy in doubt is dropped.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;
use sello_ledger::{Edition, blocking};
use sello_shop::{Bookmark, Master, NewChain, Tenant};
use sqlx::{PgConnection, PgPool};
use tokio::sync::{OwnedMutexGuard, Semaphore};
use uuid::Uuid;

use crate::{chains::Chain, fault::Result, items};

pub(crate) struct Masters {
    slots: Mutex<BTreeMap<Uuid, Arc<Slot>>>,
    /// Whoever may wait for a turn with a connection in hand has one of these, so that a long import drains no pool.
    pub waiting_room: Semaphore,
}

#[derive(Default)]
struct Slot {
    /// Whoever changes the copy, or brings it up to date, has this.
    turn: Arc<tokio::sync::Mutex<()>>,
    copy: Mutex<Option<WorkingCopy>>,
}

#[derive(Clone)]
struct WorkingCopy {
    master: Arc<Master>,
    settings: NewChain,
    edition: Edition,
}

/// The sole use of a chain's copy in this process. Take it before the chain's lock, and never the other way round.
pub(crate) struct Turn {
    slot: Arc<Slot>,
    chain_id: Uuid,
    _guard: OwnedMutexGuard<()>,
}

/// A change that is being made on the copy. Unless it is confirmed, the copy goes with it.
pub(crate) struct Edit {
    turn: Turn,
    copy: WorkingCopy,
    start: Bookmark,
    is_confirmed: bool,
}

impl Masters {
    pub fn new(most_waiting: usize) -> Self {
        Self { slots: Mutex::default(), waiting_room: Semaphore::new(most_waiting) }
    }

    fn slot(&self, chain_id: Uuid) -> Arc<Slot> {
        self.slots.lock().entry(chain_id).or_default().clone()
    }

    pub async fn turn(&self, chain_id: Uuid) -> Turn {
        let slot = self.slot(chain_id);
        Turn { _guard: slot.turn.clone().lock_owned().await, slot, chain_id }
    }

    /// It has at least the edition that `chain` names.
    pub async fn to_read(&self, pool: &PgPool, chain: &Chain) -> Result<Arc<Tenant>> {
        let present = self.slot(chain.id).copy.lock().clone();
        if let Some(copy) = present.filter(|copy| copy.edition == chain.edition) {
            return Ok(copy.master.tenant.clone());
        }
        // Those who wait for a turn have a connection already, so whoever has the turn needs none.
        let _seat = self.waiting_room.acquire().await;
        let mut db = pool.acquire().await?;
        let turn = self.turn(chain.id).await;
        let chain = Chain::read(&mut *db, chain.id).await?;
        Ok(turn.catch_up(&mut db, &chain).await?.master.tenant.clone())
    }
}

impl Turn {
    pub async fn edit(self, tx: &mut PgConnection) -> Result<Edit> {
        let chain = Chain::locked(tx, self.chain_id).await?;
        let copy = self.catch_up(tx, &chain).await?;
        Ok(Edit { start: copy.master.bookmark()?, turn: self, copy, is_confirmed: false })
    }

    async fn catch_up(&self, db: &mut PgConnection, chain: &Chain) -> Result<WorkingCopy> {
        let mut present = self.slot.copy.lock().clone().filter(|copy| copy.settings == chain.settings);
        if let Some(WorkingCopy { edition, .. }) = present
            && !items::is_known(db, chain.id, edition.last_item).await?
        {
            present = None;
        }
        let mut last_item = present.as_ref().map_or(0, |copy| copy.edition.last_item);
        let mut changed = Vec::new();
        while last_item < chain.edition.last_item {
            let mut page = items::page(db, chain.id, last_item, None).await?;
            changed.append(&mut page.items);
            last_item = if page.has_more { page.last_item } else { chain.edition.last_item };
        }
        self.slot.copy.lock().take();
        let master =
            present.map_or_else(|| Master::new(chain.id, &chain.settings).map(Arc::new), |it| Ok(it.master))?;
        master.adopt(changed)?;
        let copy = WorkingCopy { master, settings: chain.settings.clone(), edition: chain.edition };
        Ok(self.slot.copy.lock().insert(copy).clone())
    }
}

impl Edit {
    pub fn master(&self) -> &Master {
        &self.copy.master
    }

    /// Puts what has changed in the copy into the transaction. Returns whether anything has.
    pub async fn store(&mut self, tx: &mut PgConnection) -> Result<bool> {
        let changed = blocking(|| self.copy.master.changes_since(self.start))?;
        if !changed.is_empty() {
            self.copy.edition = items::store(tx, self.turn.chain_id, &changed).await?;
        }
        Ok(!changed.is_empty())
    }

    /// The transaction has committed, or nothing has changed.
    pub fn confirm(mut self) {
        self.is_confirmed = true;
    }
}

impl Drop for Edit {
    fn drop(&mut self) {
        *self.turn.slot.copy.lock() = self.is_confirmed.then(|| self.copy.clone());
    }
}
