//! Things that only one task at a time may work on.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::Notify;

pub struct Claims<K> {
    /// Each with whether the worker is to hear of its end.
    held: Mutex<BTreeMap<K, bool>>,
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
        match self.held.lock().entry(key.clone()) {
            Entry::Occupied(mut held) => {
                held.insert(true);
                None
            }
            Entry::Vacant(free) => {
                free.insert(true);
                Some(Claim { claims: self.clone(), key })
            }
        }
    }

    /// The same as [`Self::claim`] for what the worker has never seen. Its end wakes the worker only if that has passed over it.
    pub async fn claim_new(self: &Arc<Self>, key: K) -> Claim<K> {
        if let Entry::Vacant(free) = self.held.lock().entry(key.clone()) {
            free.insert(false);
            return Claim { claims: self.clone(), key };
        }
        self.claim(key).await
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
        let is_worker_told = self.claims.held.lock().remove(&self.key) == Some(true);
        self.claims.released.notify_waiters();
        if is_worker_told && let Some(worker) = &self.claims.worker {
            worker.notify_one();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn the_end_of_a_new_claim_wakes_only_a_worker_that_passed_over_it() {
        let worker = Arc::new(Notify::new());
        let claims = Claims::new(Some(worker.clone()));
        let is_woken = async || tokio::time::timeout(Duration::ZERO, worker.notified()).await.is_ok();
        drop(claims.claim_new(1).await);
        assert!(!is_woken().await);

        let claim = claims.claim_new(2).await;
        assert!(claims.try_claim(2).is_none());
        drop(claim);
        assert!(is_woken().await);
    }
}
