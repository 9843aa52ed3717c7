//! Changes many products at once, all or none, while no sale waits for it.

use std::{fs::File, sync::Arc};

use derive_new::new;
use parking_lot::{Mutex, MutexGuard};
use sello_core::{Message, message};
use sello_ledger::{MovementKind, StagedProduct, Time, Variant, blocking};
use sello_runtime::{Error, Result, Store, Tasks, Tx};
use uuid::Uuid;

use crate::{disk::Disk, folder_path::FolderPath, operator::Manager};

/// How many products are read and worked out between two turns at the writer.
pub(crate) const STAGED_AT_ONCE: usize = 1_000;

/// How often a change is worked out anew because someone edited a product meanwhile.
const TRIES: u32 = 3;

/// Rolls the switch back, so that it spends no idempotency key.
const OUTDATED: &str = "staging_outdated";

type Switch<'a> = Box<dyn FnOnce(&Tx) -> Result<()> + 'a>;

/// A change that has been worked out and staged.
pub(crate) struct Staged<'a, T> {
    result: T,
    on_switch: Option<Switch<'a>>,
}

impl<'a, T> Staged<'a, T> {
    /// `on_switch` runs in the commit that makes the change count, and may still refuse it.
    pub fn then(result: T, on_switch: impl FnOnce(&Tx) -> Result<()> + 'a) -> Self {
        Self { result, on_switch: Some(Box::new(on_switch)) }
    }

    /// Nothing is changed after all.
    pub fn nothing(result: T) -> Self {
        Self { result, on_switch: None }
    }
}

/// What the stock movements of a change are recorded as.
pub(crate) struct Cause {
    pub kind: MovementKind,
    pub note: Message,
    /// It may change what the head office manages.
    pub is_offices: bool,
}

impl Cause {
    /// A file's stock is a count, and so overtakes that of an open stocktake.
    pub fn import() -> Self {
        Self { kind: MovementKind::Count, note: message!("stock-note-import"), is_offices: false }
    }

    /// For a change that moves no stock.
    pub fn none() -> Self {
        Self { kind: MovementKind::Adjustment, note: Message::verbatim(""), is_offices: false }
    }
}

#[derive(new)]
pub(crate) struct Staging {
    store: Store,
    tasks: Tasks,
    disk: Disk,
    folder: Option<FolderPath>,
    /// A shop with no folder has no file to lock, and its jobs must take turns too.
    #[new(default)]
    turn: Mutex<()>,
}

/// What is staged here is seen by nobody until it is switched live.
pub(crate) struct Stager<'a> {
    staging: &'a Staging,
    is_current: bool,
    is_offices: bool,
    /// The time of its stock movements.
    pub at: Time,
}

impl Stager<'_> {
    pub fn add(&mut self, products: &[StagedProduct]) -> Result<()> {
        let at = self.at;
        self.stage_each(products, |tx, product| Ok(tx.stage(product, at)?))
    }

    /// Each product with what it becomes a variant of, or with `None` if it stops being one.
    pub fn add_variants(&mut self, variants: &[(Uuid, Option<Variant>)]) -> Result<()> {
        self.stage_each(variants, |tx, (id, variant)| Ok(tx.stage_variant(*id, variant.as_ref())?))
    }

    /// Does nothing once a product has been edited elsewhere, since the whole change is then worked out again.
    fn stage_each<T>(&mut self, all: &[T], stage: impl Fn(&Tx, &T) -> Result<()>) -> Result<()> {
        if all.is_empty() || !self.is_current {
            return Ok(());
        }
        self.staging.disk.check_room_to_spare(0)?;
        let mut all = all.iter();
        self.staging.store.write_in_steps(|tx| {
            self.staging.check_not_stopping()?;
            self.is_current = tx.is_staging_current()?;
            let Some(one) = all.next().filter(|_| self.is_current) else { return Ok(false) };
            if self.is_offices { tx.for_office(|| stage(tx, one)) } else { stage(tx, one) }?;
            Ok(true)
        })
    }
}

impl Staging {
    /// `work_out` reads the catalogue and stages what should differ.
    pub fn change_catalogue<'a, T>(
        &self,
        cause: &Cause,
        by: &Manager,
        mut work_out: impl FnMut(&mut Stager) -> Result<Staged<'a, T>>,
    ) -> Result<T> {
        blocking(|| {
            let _only_one = self.turn_for_long_job()?;
            let outcome = (0..TRIES).find_map(|_| self.stage_and_switch(cause, by, &mut work_out).transpose());
            // What is live counts already, so this cannot fail the change. The next one, or the next start, carries on.
            if let Err(error) = self.clear() {
                tracing::warn!(%error, "staged products are left for later");
            }
            outcome.unwrap_or_else(|| Err(Error::conflict("catalogue_busy", message!("import-overtaken"))))
        })
    }

    /// After a crash in the middle of a change.
    pub async fn finish_last_change(self: Arc<Self>) {
        let finished = blocking(|| {
            if !self.has_staged()? {
                return Ok(());
            }
            let _only_one = self.turn_for_long_job()?;
            self.clear()
        });
        if let Err(error) = finished {
            tracing::warn!(%error, "staged products are left for later");
        }
    }

    pub(super) fn turn_for_long_job(&self) -> Result<(MutexGuard<'_, ()>, Option<File>)> {
        Ok((self.turn.lock(), self.folder.as_ref().map(FolderPath::lock_for_long_job).transpose()?))
    }

    /// `None` if a product was edited meanwhile.
    fn stage_and_switch<'a, T>(
        &self,
        cause: &Cause,
        by: &Manager,
        work_out: impl FnOnce(&mut Stager) -> Result<Staged<'a, T>>,
    ) -> Result<Option<T>> {
        self.clear()?;
        let mut at = Time::default();
        self.store.write_in_steps(|tx| {
            at = tx.now();
            tx.open_staging(cause.kind, &cause.note, by.actor(), at)?;
            Ok(false)
        })?;
        let Staged { result, on_switch } =
            work_out(&mut Stager { staging: self, is_current: true, is_offices: cause.is_offices, at })?;
        let Some(on_switch) = on_switch else { return Ok(Some(result)) };
        let switched = self.store.write(|tx| {
            if !tx.is_staging_current()? {
                return Err(Error::conflict(OUTDATED, message!("import-overtaken")));
            }
            tx.switch_staging_live()?;
            on_switch(tx)
        });
        match switched {
            Ok(()) => Ok(Some(result)),
            Err(Error::Conflict { code: OUTDATED, .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Folds what is live into the catalogue, or drops what never was.
    fn clear(&self) -> Result<()> {
        if !self.has_staged()? {
            return Ok(());
        }
        self.store.write_in_steps(|tx| {
            self.check_not_stopping()?;
            Ok(tx.clear_next_staged()?)
        })
    }

    fn has_staged(&self) -> Result<bool> {
        self.store.read(|db| Ok(db.has_staging()? && db.is_home()?))
    }

    fn check_not_stopping(&self) -> Result<()> {
        if self.tasks.is_stopping() { Err(Error::Internal(message!("stopping"))) } else { Ok(()) }
    }
}
