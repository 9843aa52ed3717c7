//! One tenant's ledger in a running process. A commit knows the trusted time, and wakes whoever it concerns.

use std::{ops::Deref, sync::Arc};

use sello_core::{actor::Actor, audit::AuditEvent};
use sello_ledger::{AuditRecord, Read, TenantLedger, Time, Urgency, Wakes, Write};
use uuid::Uuid;

use crate::{clock::Clock, error::Result, host::Host, signals::Signals};

#[derive(Clone)]
pub struct Store {
    ledger: TenantLedger,
    host: Arc<dyn Host>,
    clock: Arc<Clock>,
    signals: Arc<Signals>,
}

/// A write transaction. It may roll back, so nothing in memory is changed while one is open.
pub struct Tx<'a> {
    write: &'a Write<'a>,
    store: &'a Store,
}

impl Store {
    pub fn new(ledger: TenantLedger, host: Arc<dyn Host>, clock: Arc<Clock>) -> Self {
        let signals = Signals::new(clock.system().timestamp_millis().unsigned_abs());
        Self { ledger, host, clock, signals: Arc::new(signals) }
    }

    pub fn tenant_id(&self) -> Uuid {
        self.ledger.id()
    }

    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    /// It keeps its thread, so `work` must be brief.
    pub fn read<T>(&self, work: impl FnOnce(&Read) -> Result<T>) -> Result<T> {
        self.ledger.read(work)
    }

    /// For a few rows on a sale's path. A write may have to wait for it.
    pub fn glance<T>(&self, work: impl FnOnce(&Read) -> Result<T>) -> Result<T> {
        self.ledger.glance(work)
    }

    /// For work that grows with the ledger.
    pub fn read_long<T>(&self, work: impl FnOnce(&Read) -> Result<T>) -> Result<T> {
        self.ledger.read_long(work)
    }

    /// Commits everything that `work` did, or nothing.
    pub fn write<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let (value, wakes) = self.write_unannounced(|tx| Ok((work(tx)?, tx.wakes())))?;
        self.signals.wake(wakes);
        Ok(value)
    }

    /// The same for what many tasks do at once. None keeps a thread while it waits for the others.
    pub async fn write_in_turn<T>(&self, urgency: Urgency, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let with_wakes = |write: &Write| work(&Tx { write, store: self }).map(|value| (value, write.wakes()));
        let (value, wakes) = self.ledger.write_in_turn(urgency, with_wakes).await?;
        self.signals.wake(wakes);
        Ok(value)
    }

    /// For an edit of an open basket. Unless it makes a record or work too, it leaves nothing else stale.
    pub fn write_to_basket<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let (value, is_basket_alone, wakes) =
            self.write_unannounced(|tx| Ok((work(tx)?, !tx.has_made_records(), tx.wakes())))?;
        if is_basket_alone && wakes == Wakes::default() {
            self.signals.announce_basket();
        } else {
            self.signals.wake(wakes);
        }
        Ok(value)
    }

    /// For what no screen shows and no worker waits for.
    pub fn write_unannounced<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.ledger.write(|write| work(&Tx { write, store: self }))
    }

    /// Runs a long job in commits so short that no sale notices. `step` does a little, and returns whether there is more.
    pub fn write_in_steps(&self, mut step: impl FnMut(&Tx) -> Result<bool>) -> Result<()> {
        self.ledger.write_in_steps(|write| step(&Tx { write, store: self }))
    }
}

impl Tx<'_> {
    /// The trusted time.
    pub fn now(&self) -> Time {
        self.store.clock.now()
    }

    pub fn new_id(&self) -> Result<Uuid> {
        self.store.host.new_id()
    }

    pub fn random<const N: usize>(&self) -> Result<[u8; N]> {
        self.store.host.random()
    }

    pub fn jitter(&self) -> Result<fastrand::Rng> {
        self.store.host.jitter()
    }

    pub fn audit(&self, actor: &Actor, event: AuditEvent) -> Result<()> {
        Ok(self.add_audit(&AuditRecord { actor: actor.clone(), event, at: self.now() })?)
    }
}

impl<'a> Deref for Tx<'a> {
    type Target = Write<'a>;

    fn deref(&self) -> &Write<'a> {
        self.write
    }
}
