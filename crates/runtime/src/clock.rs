//! A tenant's trusted clock in a running process.

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use parking_lot::Mutex;
use sello_core::clock::{ClockMemory, TrustedClock};
use sello_ledger::{Read, Time, Write};

use crate::{error::Result, host::Host};

const MEMORY: &str = "clock";

pub struct Clock {
    host: Arc<dyn Host>,
    trusted: Mutex<TrustedClock>,
}

impl Clock {
    /// Carries on from what the last run remembered.
    pub fn resume(db: &Read, host: Arc<dyn Host>) -> Result<Self> {
        let trusted = TrustedClock::start(db.working_setting(MEMORY)?, host.clocks());
        Ok(Self { host, trusted: Mutex::new(trusted) })
    }

    pub fn now(&self) -> Time {
        self.dated().0
    }

    /// The time, and whether that is an estimate because the authority has not been heard from since the start.
    pub fn dated(&self) -> (Time, bool) {
        let trusted = *self.trusted.lock();
        (trusted.now(self.monotonic()), trusted.is_estimate())
    }

    pub fn is_estimate(&self) -> bool {
        self.trusted.lock().is_estimate()
    }

    /// Never jumps, and counts sleep.
    pub fn monotonic(&self) -> Duration {
        self.host.clocks().monotonic
    }

    /// The machine's own time, for what is compared with other machines' and never reaches a document.
    pub fn system(&self) -> Time {
        self.host.clocks().system
    }

    /// Zero for a moment that has passed, or for none.
    pub fn time_until(&self, moment: Option<Time>) -> Duration {
        moment.and_then(|moment| (moment - self.now()).to_std().ok()).unwrap_or_default()
    }

    /// How far the machine's clock runs ahead of the trusted one.
    pub fn drift(&self) -> TimeDelta {
        let clocks = self.host.clocks();
        self.trusted.lock().drift(clocks)
    }

    /// See [`TrustedClock::learn`].
    pub fn learn(&self, authority: Time, sent: Duration, received: Duration, slack: Duration) -> TimeDelta {
        self.trusted.lock().learn(authority, sent, received, slack)
    }

    /// Stores what the next start needs, if that has changed enough to matter.
    pub fn remember(&self, tx: &Write) -> Result<()> {
        let Some(memory) = self.memory() else { return Ok(()) };
        let stored: Option<ClockMemory> = tx.working_setting(MEMORY)?;
        if stored.is_none_or(|stored| memory.differs_from(&stored)) {
            tx.set_working_setting(MEMORY, &memory)?;
        }
        Ok(())
    }

    /// Whether someone has set the machine's clock since the offset was stored, which makes it wrong for the next start.
    pub fn is_memory_outdated(&self, db: &Read) -> Result<bool> {
        let stored: Option<ClockMemory> = db.working_setting(MEMORY)?;
        Ok(self.memory().zip(stored).is_some_and(|(memory, stored)| memory.has_jumped_from(&stored)))
    }

    fn memory(&self) -> Option<ClockMemory> {
        let clocks = self.host.clocks();
        self.trusted.lock().memory(clocks)
    }
}
