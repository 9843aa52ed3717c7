//! The ledger that is to take the present one's place: a verified copy, with all that could be replayed onto it.

use std::{cmp::Reverse, collections::BTreeSet};

use derive_new::new;
use sello_core::{Message, message};
use sello_ledger::{Ledger, LedgerFile, Place, Source, Time};
use sello_runtime::{Error, Result};
use tempfile::TempDir;

use super::{
    hearing::Hearing,
    remains::{Remains, deeds_lacking, is_within},
    swap::{new_workshop, swap_in},
};
use crate::{disk::Disk, folder::verification::verify, folder_path::FolderPath};

pub(super) struct Draft {
    pub ledger: Ledger,
    /// When the backup that it began as was made, if it began as one.
    pub made_at: Option<Time>,
    /// It has all that can be read of the present ledger.
    pub has_present: bool,
    /// The first thing that `verify` finds wrong with it, where that was borne.
    pub fault: Option<String>,
    /// Dropped after the ledger, and removed then.
    workshop: TempDir,
    /// How many of the present ledger's documents it lacks.
    undone: usize,
    /// How many it lacks of those that this folder's own witnesses saw issued.
    unseen: usize,
    documents: i64,
}

/// Whether a base may be one in which `verify` finds faults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Faults {
    Refused,
    Borne,
}

#[derive(new)]
pub(super) struct Drafter<'r> {
    folder: &'r FolderPath,
    disk: Disk,
    hearing: &'r Hearing,
    remains: &'r Remains<'r>,
}

impl Draft {
    /// Makes it the folder's ledger, and adds to what is `told` where the old one went. No ledger may be open.
    pub fn put_in_place(self, folder: &FolderPath, now: Time, mut told: Vec<Message>) -> Result<Vec<Message>> {
        let Self { ledger, workshop, .. } = self;
        if !ledger.fold_log()? {
            return Err(Error::internal("the restored ledger is busy"));
        }
        drop(ledger);
        let kept =
            swap_in(folder, &workshop.path().join(FolderPath::LEDGER), now).map_err(|it| folder.unusable(&it))?;
        told.extend(kept.map(|kept| message!("replaced-ledger-kept", folder = kept.display().to_string())));
        Ok(told)
    }

    /// Two lines of history cannot be joined, so where it has forked this chooses. It undoes nothing that the shop
    /// can see now, prefers what was done here to a copy's doings, and beyond that keeps the most documents.
    fn merit(&self) -> impl Ord + use<> {
        (Reverse(self.undone), Reverse(self.unseen), self.documents, self.has_present)
    }
}

impl Drafter<'_> {
    /// The best that can be made from `base`, or from another ledger of the same shops that is on another line.
    pub fn best_from(&self, base: &LedgerFile, faults: Faults) -> Result<Draft> {
        let sources = self.remains.sources();
        let mut best = self.draft(base, &sources, faults)?;
        let has_all = |draft: &Draft, file: &LedgerFile| draft.ledger.read(|db| is_within(file, db));
        let tenant_ids = base.tenant_ids();
        for other in self.remains.ledgers().filter(|other| other.path() != base.path()) {
            if tenant_ids.iter().all(|id| other.tenant_ids().contains(id)) && !has_all(&best, other)? {
                best = Self::better(best, self.draft(other, &sources, Faults::Refused))?;
            }
        }
        for trail in &self.remains.trails {
            if let Some(fork) = best.ledger.read(|db| trail.parts_from(db))?
                && let Some(earlier) = self.base_before(fork, &best)?
            {
                let branch_first = [&[Source::Trail(trail)], &sources[..]].concat();
                best = Self::better(best, self.draft(earlier, &branch_first, faults))?;
            }
        }
        Ok(best)
    }

    /// A ledger or backup of the draft's own line that ends no later than `fork`.
    fn base_before(&self, fork: Place, draft: &Draft) -> Result<Option<&LedgerFile>> {
        for file in self.remains.ledgers().chain(&self.remains.spares) {
            if file.last_place().is_some_and(|end| end <= fork) && draft.ledger.read(|db| is_within(file, db))? {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    fn better(best: Draft, other: Result<Draft>) -> Result<Draft> {
        match other {
            Ok(other) if other.merit() > best.merit() => Ok(other),
            Ok(_) | Err(Error::Invalid(_)) => Ok(best),
            // There is no room to try another line, and this one undoes nothing.
            Err(Error::Conflict { code: "disk_full", .. }) if best.has_present => Ok(best),
            Err(error) => Err(error),
        }
    }

    /// The error is `Invalid` if the base is at fault.
    fn draft(&self, base: &LedgerFile, sources: &[Source], faults: Faults) -> Result<Draft> {
        base.check_file().map_err(|_| damaged(base))?;
        self.disk.check_room_to_spare(base.size_in_bytes()?)?;
        let workshop = new_workshop(self.folder)?;
        let ledger = base.copy_as_ledger(&workshop.path().join(FolderPath::LEDGER)).map_err(|error| match error {
            error if error.is_storage_fault() || matches!(error, sello_ledger::Error::Backup(_)) => error.into(),
            _ => damaged(base),
        })?;
        let found = ledger.read(verify).map_err(|_| damaged(base))?.ledger.faults;
        if let Some(fault) = found.first().filter(|_| faults == Faults::Refused) {
            let message = message!("backup-altered", path = base.path().display().to_string(), fault = fault);
            return Err(Error::invalid("altered_backup", message));
        }

        let base_end = ledger.read(|db| db.last_place())?;
        ledger.catch_up(sources)?;
        let mut undone = 0;
        let mut has_present = false;
        if let Some(present) = self.remains.present {
            ledger.take_unrecorded(present, base_end)?;
            undone = ledger.read(|db| deeds_lacking(present, db))?.iter().filter_map(|(_, deed)| deed.issued()).count();
            has_present = present.path() == base.path() || ledger.read(|db| is_within(present, db))?;
        }
        let mut unseen = BTreeSet::new();
        for mark in self.hearing.own().flat_map(|testimony| &testimony.marks) {
            for deed in mark.deeds.iter().filter(|deed| deed.issued().is_some()) {
                if !ledger.read(|db| db.tenant(mark.tenant_id).shows_deed(deed))? {
                    unseen.insert(deed);
                }
            }
        }
        let documents = ledger.read(|db| db.document_count())?;
        Ok(Draft {
            made_at: base.made_at()?,
            ledger,
            has_present,
            fault: found.into_iter().next(),
            workshop,
            undone,
            unseen: unseen.len(),
            documents,
        })
    }
}

fn damaged(base: &LedgerFile) -> Error {
    Error::invalid("invalid_backup", message!("backup-damaged", path = base.path().display().to_string()))
}
