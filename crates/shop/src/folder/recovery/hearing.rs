//! Hears a data folder's witnesses, and judges whether its ledger may simply carry on.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use sello_core::Message;
use sello_ledger::{Deed, LedgerFile, Mark, Testimony};
use sello_runtime::{Error, Host, Result};
use uuid::Uuid;

use crate::{
    folder::{
        backup_plan::{BackupPlan, files_in, trail_in},
        location::{Location, Residence},
    },
    folder_path::FolderPath,
};

/// Why a ledger must start as a restore does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::folder) enum Trouble {
    /// It has no tenant or is gone, and the folder had a shop.
    Emptied,
    Damaged,
    /// A witness has seen it further on.
    Behind,
    IsBackup,
    /// It is at home elsewhere.
    Copied,
    /// Another computer has taken its shop over.
    Retired,
}

/// This location has an inner, an outer and trailing witnesses: its **own**. The first two are **direct**, since they
/// hear of every commit. Only its own can show the ledger to be behind. Those of other locations say what else was done.
pub(in crate::folder) struct Hearing {
    pub(super) here: Location,
    /// `None` if there is no such file, or it is too damaged to open.
    pub(super) ledger: Option<LedgerFile>,
    pub(super) backup_folders: Vec<PathBuf>,
    /// Why the ledger's file cannot be judged at all, such as that a newer release wrote it.
    obstacle: Option<Message>,
    has_ledger_file: bool,
    has_backups_inside: bool,
    /// This location's in the data folder.
    inner: Testimony,
    /// This location's outside the data folder.
    outer: Testimony,
    /// This location's in the backup folders, which lag by some seconds.
    trailing: Vec<Testimony>,
    /// Other locations' that came with the data folder.
    brought: Vec<Testimony>,
    /// Other locations' in the backup folders.
    strangers: Vec<Testimony>,
    /// The outer one of the place that the ledger is at home in, if that is on this computer and now empty.
    vacated: Option<Testimony>,
}

/// `None` for a file that is missing.
fn look_at(path: &Path) -> sello_ledger::Result<Option<LedgerFile>> {
    let open = || {
        let file = LedgerFile::open(path)?;
        if !file.is_blank() {
            file.any_format().tenant_ids()?;
            file.made_at()?;
            file.node_ids()?;
        }
        Ok(file)
    };
    path.exists().then(open).transpose()
}

/// Whether the ledger may be sound all the same, so that it must not be replaced unasked.
fn is_no_damage(error: &sello_ledger::Error) -> bool {
    error.is_storage_fault() || matches!(error, sello_ledger::Error::TooNew)
}

fn residence_of(ledger: Option<&LedgerFile>) -> Option<Residence> {
    Residence::of(&ledger?.any_format()).ok()?
}

fn plan_in(testimony: &Testimony) -> Option<BackupPlan> {
    serde_json::from_value(testimony.backup_plan.clone()?).ok()
}

impl Hearing {
    /// It also looks in `more_backup_folders`, besides those that the ledger and its witnesses name.
    pub fn hold(host: &dyn Host, folder: &FolderPath, more_backup_folders: &[PathBuf]) -> Self {
        let here = Location::of(host, folder);
        let read_outer = |location: &Location| location.outer_witness(host).map(|file| Testimony::read(&file));
        let read_all = |files: Vec<PathBuf>| files.iter().map(|file| Testimony::read(file)).collect::<Vec<_>>();
        let inner = Testimony::read(&here.witness_in(folder));
        let outer = read_outer(&here).unwrap_or_default();

        let ledger_path = folder.join(FolderPath::LEDGER);
        let own_plan = look_at(&ledger_path).ok().flatten().and_then(|file| BackupPlan::of(&file.any_format()).ok());
        let plans = [plan_in(&outer), plan_in(&inner), own_plan, Some(BackupPlan::default())];
        let planned = plans.iter().flatten().map(|plan| plan.folder_for(folder));
        let mut backup_folders = Vec::new();
        for real in more_backup_folders.iter().cloned().chain(planned).filter_map(|it| dunce::canonicalize(it).ok()) {
            if !backup_folders.contains(&real) {
                backup_folders.push(real);
            }
        }
        let trails: Vec<_> = backup_folders.iter().map(|folder| trail_in(folder)).collect();
        let trailing = read_all(trails.iter().map(|trail| here.witness_in(trail)).collect());

        // After the witnesses, or a running till's next commit would make the ledger look behind.
        let (ledger, obstacle) = match look_at(&ledger_path) {
            Ok(ledger) => (ledger, None),
            Err(error) => (None, is_no_damage(&error).then(|| Error::from(error).message())),
        };
        let former = residence_of(ledger.as_ref()).map(|residence| residence.location);
        Self {
            obstacle,
            has_ledger_file: ledger_path.exists(),
            has_backups_inside: !files_in(&BackupPlan::default().folder_for(folder)).is_empty(),
            brought: read_all(here.other_witnesses_in(folder)),
            strangers: read_all(trails.iter().flat_map(|trail| here.other_witnesses_in(trail)).collect()),
            vacated: former.filter(|former| former.is_vacated(&here)).and_then(|former| read_outer(&former)),
            here,
            ledger,
            backup_folders,
            inner,
            outer,
            trailing,
        }
    }

    pub fn trouble(&self) -> Result<Option<Trouble>> {
        if let Some(obstacle) = &self.obstacle {
            return Err(Error::Internal(obstacle.clone()));
        }
        let Some(ledger) = self.ledger.as_ref().filter(|ledger| !ledger.tenant_ids().is_empty()) else {
            return Ok(self.trouble_without_tenants());
        };
        let tenant_ids = ledger.tenant_ids();
        let awaited = self.awaited_marks();
        // Witnesses that know none of its tenants are of a shop that was here before.
        if awaited.iter().any(|mark| tenant_ids.contains(&mark.tenant_id)) && !has_reached_all(ledger, &awaited)? {
            return Ok(Some(Trouble::Behind));
        }
        if ledger.made_at()?.is_some() {
            return Ok(Some(Trouble::IsBackup));
        }
        let is_at_home = match residence_of(Some(ledger)) {
            Some(residence) if residence.location == self.here => !self.has_moved_away(),
            Some(_) => self.was_moved_here(ledger)?,
            None => true,
        };
        let is_retired = ledger.node_ids()?.into_iter().any(|node_id| self.was_retired_elsewhere(node_id));
        Ok(if is_at_home { is_retired.then_some(Trouble::Retired) } else { Some(Trouble::Copied) })
    }

    fn trouble_without_tenants(&self) -> Option<Trouble> {
        if self.has_ledger_file && self.ledger.is_none() {
            return Some(Trouble::Damaged);
        }
        let had_shop = if residence_of(self.ledger.as_ref()).is_some() {
            !self.awaited_marks().is_empty()
        } else {
            let is_shown_inside = self.brought.iter().chain([&self.inner]).any(|it| !it.marks.is_empty());
            // A whole folder that is gone was removed on purpose, and a new shop may begin in its place.
            is_shown_inside || (self.has_ledger_file && (self.has_backups_inside || !self.outer.marks.is_empty()))
        };
        had_shop.then_some(Trouble::Emptied)
    }

    fn was_moved_here(&self, ledger: &LedgerFile) -> Result<bool> {
        let Some(former) = self.vacated.as_ref().filter(|former| !former.has_moved_away) else { return Ok(false) };
        let marks = self.not_outlived(former.furthest_marks());
        Ok(!marks.is_empty() && has_reached_all(ledger, &marks)?)
    }

    pub(super) fn has_moved_away(&self) -> bool {
        self.outer.has_moved_away
    }

    pub(super) fn was_retired_elsewhere(&self, node_id: Uuid) -> bool {
        let mut deeds = self.strangers.iter().flat_map(|it| &it.marks).flat_map(|mark| &mark.deeds);
        deeds.any(|deed| matches!(deed, Deed::NodesRetired(nodes) if nodes.contains(&node_id)))
    }

    pub(super) fn own(&self) -> impl Iterator<Item = &Testimony> {
        [&self.inner, &self.outer].into_iter().chain(&self.trailing)
    }

    fn not_outlived<'m>(&self, mut marks: Vec<&'m Mark>) -> Vec<&'m Mark> {
        let outlived = residence_of(self.ledger.as_ref()).map(|residence| residence.outlived).unwrap_or_default();
        marks.retain(|mark| !outlived.contains(&mark.node_id));
        marks
    }

    /// How far each node came that ran here, by each witness.
    pub(super) fn own_marks(&self) -> Vec<&Mark> {
        self.own().flat_map(Testimony::furthest_marks).collect()
    }

    /// Those of them that the ledger ought to have reached.
    pub(super) fn awaited_marks(&self) -> Vec<&Mark> {
        self.not_outlived(self.own_marks())
    }

    /// Whether a witness that is told of every commit has seen the tenant, and is itself behind no other.
    pub(super) fn has_seen_all_of(&self, tenant_id: Uuid) -> bool {
        let direct: Vec<&Mark> = [&self.inner, &self.outer].into_iter().flat_map(Testimony::furthest_marks).collect();
        let is_seen = |mark: &Mark| direct.iter().any(|it| it.node_id == mark.node_id && it.position >= mark.position);
        direct.iter().any(|mark| mark.tenant_id == tenant_id) && self.awaited_marks().into_iter().all(is_seen)
    }

    /// How far the direct witnesses have seen the tenant come.
    pub(super) fn furthest_position_of(&self, tenant_id: Uuid) -> Option<i64> {
        let marks = self.inner.marks.iter().chain(&self.outer.marks);
        marks.filter(|mark| mark.tenant_id == tenant_id).map(|mark| mark.position).max()
    }

    /// The folder that was chosen for backups here, if its drive is not plugged in.
    pub(super) fn absent_backup_folder(&self) -> Option<PathBuf> {
        self.backup_plan()?.folder.filter(|folder| !trail_in(folder).is_dir() && files_in(folder).is_empty())
    }

    /// What any witness has seen, wherever it was done.
    pub(super) fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.own().chain(&self.brought).chain(&self.strangers).chain(&self.vacated).flat_map(|it| &it.marks)
    }

    /// The one that a witness was told of last.
    pub(super) fn last_tenant(&self) -> Option<Uuid> {
        let mut witnesses = [&self.outer, &self.inner].into_iter().chain(&self.brought);
        witnesses.find_map(|it| it.marks.last()).map(|mark| mark.tenant_id)
    }

    /// The newest that was made here.
    pub(super) fn backup_plan(&self) -> Option<BackupPlan> {
        plan_in(&self.outer).or_else(|| plan_in(&self.inner))
    }

    pub fn into_own_nodes(self) -> BTreeSet<Uuid> {
        self.own_marks().iter().map(|mark| mark.node_id).collect()
    }

    pub fn into_ledger(self) -> Option<LedgerFile> {
        self.ledger
    }
}

fn has_reached_all(ledger: &LedgerFile, marks: &[&Mark]) -> Result<bool> {
    for mark in marks {
        match ledger.has_reached(mark) {
            Ok(true) => {}
            Ok(false) | Err(sello_ledger::Error::Damaged) => return Ok(false),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(true)
}
