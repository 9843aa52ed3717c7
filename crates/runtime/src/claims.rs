//! Things that only one task at a time may work on.

use std::{collections::BTreeSet, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::Notify;

pub struct Claims<K> {
    held: Mutex<BTreeSet<K>>,
    released: Notify,
    /// The worker that passed over what was claimed, and looks again when a claim ends.
    worker: Option<Arc<Notify>>,
}

/// Lasts until it is dropped.
pub struct Claim<K: Ord> {
    claims: Arc<Claims<K>>,
    key: K,
}

impl<K: Ord + Clone> Claims<K> {
    pub fn new(worker: Option<Arc<Notify>>) -> Arc<Self> {
        Arc::new(Self { held: Mutex::default(), released: Notify::new(), worker })
    }

    /// `None` if another task has it.
    pub fn try_claim(self: &Arc<Self>, key: K) -> Option<Claim<K>> {
        let is_free = self.held.lock().insert(key.clone());
        is_free.then(|| Claim { claims: self.clone(), key })
    }

    /// Waits for any other task that has it.
    pub async fn claim(self: &Arc<Self>, key: K) -> Claim<K> {
        loop {
            let released = self.released.notified();
            if let Some(claim) = self.try_claim(key.clone()) {
                return claim;
            }
            released.await;
        }
    }

    pub fn count(&self) -> usize {
        self.held.lock().len()
    }
}

impl<K: Ord> Claim<K> {
    pub fn key(&self) -> &K {
        &self.key
    }
}

impl<K: Ord> Drop for Claim<K> {
    fn drop(&mut self) {
        self.claims.held.lock().remove(&self.key);
        self.claims.released.notify_waiters();
        if let Some(worker) = &self.claims.worker {
            worker.notify_one();
        }
    }
}
