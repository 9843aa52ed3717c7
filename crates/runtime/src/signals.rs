//! How one tenant's workers and screens learn that there is something new.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use sello_ledger::Wakes;
use tokio::sync::{Notify, watch};

pub struct Signals {
    pub queue: Arc<Notify>,
    pub webhooks: Arc<Notify>,
    pub charges: Arc<Notify>,
    pub mail: Notify,
    /// Each printer's worker has a receiver.
    pub printers: watch::Sender<()>,
    version: AtomicU64,
    shop_version: AtomicU64,
    catalogue_version: AtomicU64,
    changed: Notify,
}

impl Signals {
    /// `first_version` must be above any of an earlier run, so that a screen's old version never matches.
    pub(crate) fn new(first_version: u64) -> Self {
        Self {
            queue: Arc::default(),
            webhooks: Arc::default(),
            charges: Arc::default(),
            mail: Notify::new(),
            printers: watch::Sender::new(()),
            version: AtomicU64::new(first_version),
            shop_version: AtomicU64::new(first_version),
            catalogue_version: AtomicU64::new(first_version),
            changed: Notify::new(),
        }
    }

    /// Wakes those workers, and the screens.
    pub fn wake(&self, wakes: Wakes) {
        if wakes.queue {
            self.queue.notify_one();
        }
        if wakes.webhooks {
            self.webhooks.notify_one();
        }
        if wakes.charges {
            self.charges.notify_one();
        }
        if wakes.mail {
            self.mail.notify_one();
        }
        if wakes.printers {
            self.printers.send_replace(());
        }
        if wakes.catalogue {
            self.catalogue_version.fetch_add(1, Ordering::SeqCst);
        }
        self.announce();
    }

    /// Tells the screens that something they show has changed.
    pub fn announce(&self) {
        self.shop_version.fetch_add(1, Ordering::SeqCst);
        self.announce_basket();
    }

    /// The same for a change to an open basket alone.
    pub(crate) fn announce_basket(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
        self.changed.notify_waiters();
    }

    /// Grows with every change.
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::SeqCst)
    }

    /// Grows with every change, other than one to an open basket alone.
    pub fn shop_version(&self) -> u64 {
        self.shop_version.load(Ordering::SeqCst)
    }

    /// Grows when products change, other than by being sold.
    pub fn catalogue_version(&self) -> u64 {
        self.catalogue_version.load(Ordering::SeqCst)
    }

    /// Returns once `holds` does, which is asked after every change.
    pub async fn until(&self, mut holds: impl FnMut() -> bool) {
        loop {
            let changed = self.changed.notified();
            if holds() {
                return;
            }
            changed.await;
        }
    }
}
