//! Changes many products at once, all or none, while no sale waits for it.

use std::{fs::File, sync::Arc};

use sello_ledger::{StagedProduct, blocking};

use crate::{Account, Error, Folder, Result};

/// How many products are read and worked out between two turns at the writer.
pub(super) const STAGED_AT_ONCE: usize = 1_000;
/// How often a change is worked out anew because someone edited a product meanwhile.
const TRIES: u32 = 3;
/// Rolls the switch back, so that it spends no idempotency key.
const OUTDATED: &str = "staging_outdated";

/// A change that has been worked out and staged.
pub(super) struct Staged<T> {
    pub result: T,
    /// The action and detail for the audit log. With `None`, nothing is changed after all.
    pub record_as: Option<(&'static str, String)>,
}

/// What is staged here is seen by nobody until it is switched live.
pub(super) struct Stage<'a> {
    account: &'a Account,
    is_current: bool,
}

impl Stage<'_> {
    /// Does nothing once a product has been edited elsewhere, since the whole change is then worked out again.
    pub fn add(&mut self, products: &[StagedProduct]) -> Result<()> {
        let Account { id, services, .. } = self.account;
        if products.is_empty() || !self.is_current {
            return Ok(());
        }
        if let Some(folder) = &services.folder {
            services.check_room_to_spare(&folder.0, 0)?;
        }
        let mut products = products.iter();
        services.ledger.write_in_steps(|tx| {
            self.account.check_not_stopping()?;
            self.is_current = tx.is_staging_current(*id)?;
            let Some(product) = products.next().filter(|_| self.is_current) else { return Ok(false) };
            tx.stage(*id, product)?;
            Ok(true)
        })
    }
}

impl Account {
    /// `work_out` reads the catalogue and stages what should differ.
    pub(super) fn change_catalogue<T>(
        &self,
        by: &str,
        mut work_out: impl FnMut(&mut Stage) -> Result<Staged<T>>,
    ) -> Result<T> {
        blocking(|| {
            let _only_one = self.turn_for_long_job()?;
            let outcome = (0..TRIES).find_map(|_| self.stage_and_switch(by, &mut work_out).transpose());
            // What is live counts already, so this cannot fail the change. The next one, or the next start, carries on.
            self.clear_staging().unwrap_or_else(|error| tracing::warn!(%error, "staged products are left for later"));
            let busy = "Products kept being edited meanwhile, so nothing was changed. Try again when that has stopped.";
            outcome.unwrap_or_else(|| Err(Error::conflict("catalogue_busy", busy)))
        })
    }

    /// `None` if a product was edited meanwhile.
    fn stage_and_switch<T>(
        &self,
        by: &str,
        work_out: impl FnOnce(&mut Stage) -> Result<Staged<T>>,
    ) -> Result<Option<T>> {
        self.clear_staging()?;
        let note = self.tenant()?.language.say("Import");
        self.services.ledger.write_in_steps(|tx| tx.open_staging(self.id, &note, by, self.now()).map(|()| false))?;
        let Staged { result, record_as } = work_out(&mut Stage { account: self, is_current: true })?;
        let Some((action, detail)) = record_as else { return Ok(Some(result)) };
        let switched = self.write(|tx| {
            if !tx.is_staging_current(self.id)? {
                return Err(Error::conflict(OUTDATED, ""));
            }
            tx.switch_staging_live(self.id)?;
            self.audit(tx, by, action, &detail)
        });
        match switched {
            Err(Error::Conflict { code: OUTDATED, .. }) => Ok(None),
            switched => switched.map(|()| Some(result)),
        }
    }

    /// Folds what is live into the catalogue, or drops what never was.
    fn clear_staging(&self) -> Result<()> {
        if !self.read(|db| Ok(db.has_staging(self.id)?))? {
            return Ok(());
        }
        self.services.ledger.write_in_steps(|tx| {
            self.check_not_stopping()?;
            Ok(tx.clear_next_staged(self.id)?)
        })
    }

    /// After a crash in the middle of a change.
    pub(crate) async fn finish_staging(self: Arc<Self>) {
        let finished = blocking(|| {
            if !self.read(|db| Ok(db.has_staging(self.id)?))? {
                return Ok(());
            }
            let _only_one = self.turn_for_long_job()?;
            self.clear_staging()
        });
        finished.unwrap_or_else(|error: Error| tracing::warn!(%error, "staged products are left for later"));
    }

    /// Waits for any other, also one of another process.
    pub(super) fn turn_for_long_job(&self) -> Result<Option<File>> {
        self.services.folder.as_ref().map(Folder::lock_for_long_job).transpose()
    }

    fn check_not_stopping(&self) -> Result<()> {
        if self.services.stop.is_cancelled() { Err(Error::internal("Sello is stopping.")) } else { Ok(()) }
    }
}
