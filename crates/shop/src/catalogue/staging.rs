//! Changes many products at once, all or none, while no sale waits for it.

use std::{fs::File, sync::Arc};

use derive_new::new;
use sello_core::{audit::AuditEvent, extras::ExtraSet, message};
use sello_ledger::{Offer, StagedProduct, blocking};
use sello_runtime::{Error, Result, Store, Tasks};

use crate::{
    catalogue::{shelves, targets},
    disk::Disk,
    folder_path::FolderPath,
    operator::Manager,
};

/// How many products are read and worked out between two turns at the writer.
pub(super) const STAGED_AT_ONCE: usize = 1_000;

/// How often a change is worked out anew because someone edited a product meanwhile.
const TRIES: u32 = 3;

/// Rolls the switch back, so that it spends no idempotency key.
const OUTDATED: &str = "staging_outdated";

/// A change that has been worked out and staged.
pub(super) struct Staged<T> {
    pub result: T,
    /// With `None`, nothing is changed after all.
    pub record_as: Option<AuditEvent>,
    /// The old and the new name of a category whose products all move.
    pub renames: Option<(String, String)>,
}

#[derive(new)]
pub(crate) struct Staging {
    store: Store,
    tasks: Tasks,
    disk: Disk,
    folder: Option<FolderPath>,
}

/// What is staged here is seen by nobody until it is switched live.
pub(super) struct Stager<'a> {
    staging: &'a Staging,
    is_current: bool,
}

impl Stager<'_> {
    /// Does nothing once a product has been edited elsewhere, since the whole change is then worked out again.
    pub fn add(&mut self, products: &[StagedProduct]) -> Result<()> {
        if products.is_empty() || !self.is_current {
            return Ok(());
        }
        self.staging.disk.check_room_to_spare(0)?;
        let mut products = products.iter();
        self.staging.store.write_in_steps(|tx| {
            self.staging.check_not_stopping()?;
            self.is_current = tx.is_staging_current()?;
            let Some(product) = products.next().filter(|_| self.is_current) else { return Ok(false) };
            tx.stage(product)?;
            Ok(true)
        })
    }
}

impl Staging {
    /// `work_out` reads the catalogue and stages what should differ.
    pub(super) fn change_catalogue<T>(
        &self,
        by: &Manager,
        mut work_out: impl FnMut(&mut Stager) -> Result<Staged<T>>,
    ) -> Result<T> {
        blocking(|| {
            let _only_one = self.turn_for_long_job()?;
            let outcome = (0..TRIES).find_map(|_| self.stage_and_switch(by, &mut work_out).transpose());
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

    pub(super) fn turn_for_long_job(&self) -> Result<Option<File>> {
        self.folder.as_ref().map(FolderPath::lock_for_long_job).transpose()
    }

    /// `None` if a product was edited meanwhile.
    fn stage_and_switch<T>(
        &self,
        by: &Manager,
        work_out: impl FnOnce(&mut Stager) -> Result<Staged<T>>,
    ) -> Result<Option<T>> {
        self.clear()?;
        self.store.write_in_steps(|tx| {
            tx.open_staging(&message!("stock-note-import"), by.actor(), tx.now())?;
            Ok(false)
        })?;
        let Staged { result, record_as, renames } = work_out(&mut Stager { staging: self, is_current: true })?;
        let Some(event) = record_as else { return Ok(Some(result)) };
        let switched = self.store.write(|tx| {
            if !tx.is_staging_current()? {
                return Err(Error::conflict(OUTDATED, message!("import-overtaken")));
            }
            tx.switch_staging_live()?;
            if let Some((old, new)) = &renames {
                shelves::rename_category(tx, old, new)?;
                targets::rename_category::<Offer>(tx, old, new)?;
                targets::rename_category::<ExtraSet>(tx, old, new)?;
            }
            tx.audit(by.actor(), event)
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
        self.store.read(|db| Ok(db.has_staging()?))
    }

    fn check_not_stopping(&self) -> Result<()> {
        if self.tasks.is_stopping() { Err(Error::Internal(message!("stopping"))) } else { Ok(()) }
    }
}
