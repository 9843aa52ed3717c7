//! One tenant in a running process: what it keeps in memory, and how it reaches the ledger.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicU32, AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use sello_core::clock::TrustedClock;
use sello_fiscal::{Regime, Validity};
use sello_ledger::{AuditRecord, Read, Tenant, Till, Time, Write};
use tokio::sync::Notify;
use uuid::Uuid;

use crate::{
    Error, Result,
    admin::sessions::Sessions,
    engine::{
        hangs::Hangs,
        link::LinkState,
        pace::{PACE, Pace},
        timekeeping::CLOCK,
    },
    metrics::Metrics,
    printing::Station,
    shop::Services,
};

const STORAGE_RETRY_GAP: Duration = Duration::from_secs(1);

pub struct Account {
    pub id: Uuid,
    pub regime: &'static dyn Regime,
    pub(crate) services: Arc<Services>,
    pub(crate) clock: Mutex<TrustedClock>,
    pub(crate) link: Mutex<LinkState>,
    pub(crate) hangs: Mutex<Hangs>,
    pub(crate) pace: Mutex<Pace>,
    /// How far the running import has come, in percent.
    pub(crate) import_progress: AtomicU32,
    /// When each unanswered submission ended, on the monotonic clock.
    pub(crate) unanswered: Mutex<BTreeMap<Uuid, Duration>>,
    pub(crate) stations: Mutex<BTreeMap<Uuid, Arc<Station>>>,
    pub(crate) sessions: Mutex<Sessions>,
    pub(crate) metrics: Metrics,
    pub(crate) wake_queue: Notify,
    pub(crate) wake_link: Notify,
    pub(crate) wake_webhooks: Notify,
    claims: Mutex<BTreeSet<Claimed>>,
    version: AtomicU64,
    catalogue_version: AtomicU64,
    changed: Notify,
}

/// Things that only one task at a time may work on.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claimed {
    Document(Uuid),
    Webhook(Uuid),
    IdempotencyKey(String),
    Intent([u8; 32]),
}

pub(crate) struct Claim(Arc<Account>, Claimed);

impl Drop for Claim {
    fn drop(&mut self) {
        let Self(account, claimed) = self;
        account.claims.lock().remove(claimed);
        match claimed {
            Claimed::Document(_) => account.wake_queue.notify_one(),
            Claimed::Webhook(_) => account.wake_webhooks.notify_one(),
            Claimed::IdempotencyKey(_) | Claimed::Intent(_) => account.changed.notify_waiters(),
        }
    }
}

impl Account {
    pub(crate) fn load(services: Arc<Services>, id: Uuid) -> Result<Self> {
        let (tenant, memory, pace) = services
            .ledger
            .read(|db| Ok::<_, Error>((db.tenant(id)?, db.setting(id, CLOCK)?, db.setting(id, PACE)?)))?;
        let regime = sello_fiscal::regime(&tenant.regime)
            .ok_or_else(|| Error::internal(format!("This Sello does not know the regime {}.", tenant.regime)))?;
        let clocks = services.host.clocks();
        Ok(Self {
            id,
            regime,
            clock: Mutex::new(TrustedClock::start(memory, clocks)),
            link: Mutex::default(),
            hangs: Mutex::default(),
            pace: Mutex::new(pace.unwrap_or_default()),
            import_progress: AtomicU32::new(0),
            unanswered: Mutex::default(),
            stations: Mutex::default(),
            sessions: Mutex::default(),
            metrics: Metrics::new(id),
            wake_queue: Notify::new(),
            wake_link: Notify::new(),
            wake_webhooks: Notify::new(),
            claims: Mutex::default(),
            // Starts from the time, so a client's version from an earlier run never matches.
            version: AtomicU64::new(clocks.system.timestamp_millis().unsigned_abs()),
            catalogue_version: AtomicU64::new(clocks.system.timestamp_millis().unsigned_abs()),
            changed: Notify::new(),
            services,
        })
    }

    pub(crate) fn start_workers(self: &Arc<Self>) -> Result<()> {
        self.write(|tx| self.recover(tx, true))?;
        self.spawn(self.clone().watch_link());
        match self.regime.rules().validity {
            Validity::WhenIssued(batching) => self.spawn(self.clone().work_batches(batching)),
            Validity::WhenStamped | Validity::WhenStampedOrOffline => self.spawn(self.clone().work_queue()),
        };
        if self.services.folder.is_some() {
            self.spawn(self.clone().keep_digest());
            self.spawn(self.clone().finish_staging());
        }
        self.spawn(self.clone().deliver_webhooks());
        // Nothing may fail from here on: the caller would start a second set of workers.
        self.start_printers()
            .unwrap_or_else(|error| tracing::error!(tenant_id = %self.id, %error, "the printers did not start"));
        Ok(())
    }

    pub(crate) fn wake_all(&self) {
        self.wake_queue.notify_one();
        self.wake_webhooks.notify_one();
        self.wake_link.notify_one();
        self.catalogue_version.fetch_add(1, Ordering::SeqCst);
        self.announce();
    }

    /// The trusted time.
    pub fn now(&self) -> Time {
        self.clock.lock().now(self.monotonic())
    }

    pub(crate) fn monotonic(&self) -> Duration {
        self.services.host.clocks().monotonic
    }

    pub(crate) fn new_id(&self) -> Result<Uuid> {
        self.services.host.new_id()
    }

    pub fn tenant(&self) -> Result<Tenant> {
        self.read(|db| Ok(db.tenant(self.id)?))
    }

    pub(crate) fn till(&self, db: &Read, id: Option<Uuid>) -> Result<Till> {
        db.till(self.id, id)?.ok_or(Error::NotFound("till"))
    }

    pub fn read<T>(&self, work: impl FnOnce(&Read) -> Result<T>) -> Result<T> {
        self.services.ledger.read(work)
    }

    pub fn read_long<T>(&self, work: impl FnOnce(&Read) -> Result<T>) -> Result<T> {
        self.services.ledger.read_long(work)
    }

    /// Commits, then wakes whoever the commit concerns.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Write) -> Result<T>) -> Result<T> {
        let (value, wakes) = self.services.ledger.write(|tx| work(tx).map(|value| (value, tx.wakes())))?;
        if wakes.queue {
            self.wake_queue.notify_one();
        }
        if wakes.webhooks {
            self.wake_webhooks.notify_one();
        }
        if wakes.printers {
            self.stations.lock().values().for_each(|station| station.wake.notify_one());
        }
        if wakes.catalogue {
            self.catalogue_version.fetch_add(1, Ordering::SeqCst);
        }
        self.announce();
        Ok(value)
    }

    /// As [`Self::write`], but waits for a failing disk: what an authority said must not be dropped.
    pub(crate) async fn persist<T>(&self, work: impl Fn(&Write) -> Result<T>) -> Result<T> {
        loop {
            match self.write(&work) {
                Err(Error::Storage(_)) if self.pause(STORAGE_RETRY_GAP).await => {}
                result => return result,
            }
        }
    }

    pub(crate) fn audit(&self, tx: &Write, actor: &str, action: &str, detail: &str) -> Result<()> {
        let record = AuditRecord { actor: actor.into(), action: action.into(), detail: detail.into(), at: self.now() };
        Ok(tx.add_audit(self.id, &record)?)
    }

    pub(crate) fn claim(self: &Arc<Self>, what: Claimed) -> Option<Claim> {
        let free = self.claims.lock().insert(what.clone());
        free.then(|| Claim(self.clone(), what))
    }

    pub(crate) fn claim_count(&self) -> usize {
        self.claims.lock().len()
    }

    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> tokio::task::JoinHandle<T> {
        self.services.tasks.spawn(task)
    }

    /// Sleeps. Returns false if the shop is stopping.
    pub(crate) async fn pause(&self, time: Duration) -> bool {
        self.rest(&Notify::new(), Some(time)).await
    }

    /// Sleeps until woken, or for at most `time`. Returns false if the shop is stopping.
    pub(crate) async fn rest(&self, wake: &Notify, time: Option<Duration>) -> bool {
        tokio::select! {
            biased;
            () = self.services.stop.cancelled() => false,
            () = wake.notified() => true,
            () = tokio::time::sleep(time.unwrap_or_default()), if time.is_some() => true,
        }
    }

    /// Tells the screens that something they show has changed.
    pub(crate) fn announce(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
        self.changed.notify_waiters();
    }

    /// Grows with every change.
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::SeqCst)
    }

    /// Grows when products change, other than by being sold.
    pub(crate) fn catalogue_version(&self) -> u64 {
        self.catalogue_version.load(Ordering::SeqCst)
    }

    /// Asks `look` after every change until it finds something.
    pub async fn until<T>(&self, mut look: impl FnMut() -> Option<T>) -> T {
        loop {
            let changed = self.changed.notified();
            if let Some(found) = look() {
                return found;
            }
            changed.await;
        }
    }
}
