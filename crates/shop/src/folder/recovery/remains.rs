//! Everything in reach that may hold records of a folder's shops.

use std::{cmp::Reverse, fs};

use sello_ledger::{Deed, FolderRead, LedgerFile, Source, TrailFile};
use sello_runtime::Result;
use uuid::Uuid;

use super::{hearing::Hearing, swap::REPLACED};
use crate::folder::backup_plan::{files_in, trail_in};
use crate::folder_path::FolderPath;

pub(super) struct Remains<'h> {
    /// The ledger that is being replaced, if it is of these shops.
    pub present: Option<&'h LedgerFile>,
    /// The backup that someone asked for.
    chosen: Option<&'h LedgerFile>,
    /// The newest sound backup of each line of history, and then the ledgers that earlier restores replaced, newest first.
    others: Vec<LedgerFile>,
    /// The other backups, newest first. They have no record that those above lack.
    pub spares: Vec<LedgerFile>,
    /// Oldest first.
    pub trails: Vec<TrailFile>,
}

impl<'h> Remains<'h> {
    /// With no `tenant_ids`, any shop's will do.
    pub fn gather(
        hearing: &'h Hearing,
        folder: &FolderPath,
        tenant_ids: &[Uuid],
        chosen: Option<&'h LedgerFile>,
    ) -> Self {
        let is_theirs =
            |file: &LedgerFile| file.tenant_ids().iter().any(|id| tenant_ids.is_empty() || tenant_ids.contains(id));
        let mut backups: Vec<_> = hearing.backup_folders.iter().flat_map(|folder| files_in(folder)).collect();
        backups.sort_by_key(|file| Reverse(file.made_at));
        let mut others: Vec<LedgerFile> = Vec::new();
        let mut spares = Vec::new();
        for backup in backups.iter().filter_map(|file| LedgerFile::open(&file.path).ok()).filter(is_theirs) {
            let is_surpassed = chosen.into_iter().chain(&others).any(|newer| surpasses(newer, &backup));
            if is_surpassed || backup.check_file().is_err() {
                spares.push(backup);
            } else {
                others.push(backup);
            }
        }
        others.extend(replaced_ledgers(folder).filter(is_theirs));
        let trails = hearing.backup_folders.iter().flat_map(|folder| TrailFile::all_in(&trail_in(folder))).collect();
        let present = hearing.ledger.as_ref().filter(|it| is_theirs(it));
        Self { present, chosen, others, spares, trails }
    }

    pub fn ledgers(&self) -> impl Iterator<Item = &LedgerFile> {
        self.present.into_iter().chain(self.chosen).chain(&self.others)
    }

    /// Those that follow the line which the shop has been on come first.
    pub fn sources(&self) -> Vec<Source<'_>> {
        let trails = self.trails.iter().rev().map(Source::Trail);
        self.present
            .map(Source::Ledger)
            .into_iter()
            .chain(trails)
            .chain(self.chosen.into_iter().chain(&self.others).map(Source::Ledger))
            .collect()
    }
}

/// A backup of an earlier format has no place in the journal, so it goes by its date.
fn surpasses(newer: &LedgerFile, backup: &LedgerFile) -> bool {
    match (newer.current(), backup.last_place()) {
        (Some(db), Some(place)) => db.has_passed(place).unwrap_or(false),
        _ => newer.made_at().ok() >= backup.made_at().ok(),
    }
}

/// Newest first.
fn replaced_ledgers(folder: &FolderPath) -> impl Iterator<Item = LedgerFile> {
    let entries = fs::read_dir(&**folder).into_iter().flatten().flatten();
    let kept = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(REPLACED));
    let mut paths: Vec<_> = kept.map(|entry| entry.path().join(FolderPath::LEDGER)).collect();
    paths.sort();
    paths.into_iter().rev().filter_map(|path| LedgerFile::open(&path).ok())
}

/// Whether `db` has every record of the file.
pub(super) fn is_within(file: &LedgerFile, db: &FolderRead) -> Result<bool> {
    Ok(file.last_place().map(|place| db.has_passed(place)).transpose()? == Some(true))
}

/// What the file shows to have been done and `db` does not, each with its tenant.
pub(super) fn deeds_lacking(file: &LedgerFile, db: &FolderRead) -> Result<Vec<(Uuid, Deed)>> {
    let mut lacking = Vec::new();
    if !is_within(file, db)? {
        file.walk_deeds(|tenant_id, deed| {
            if !db.tenant(tenant_id).shows_deed(&deed)? {
                lacking.push((tenant_id, deed));
            }
            Ok(())
        })?;
    }
    Ok(lacking)
}
