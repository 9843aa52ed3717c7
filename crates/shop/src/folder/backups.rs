//! Automatic backups of the ledger, made while the tills sell.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use chrono::TimeDelta;
use derive_new::new;
use parking_lot::Mutex;
use sello_core::{Message, label, message};
use sello_ledger::{Ledger, LedgerFile, Place, Statement, Time, blocking};
use sello_runtime::{Error, Host, Result, Tasks};
use tokio::sync::{Notify, watch};

use crate::{
    backup_health::BackupHealth,
    disk::Disk,
    folder::backup_plan::{BackupFile, BackupPlan, FILE_NAME, files_in, trail_written_at},
    folder_path::FolderPath,
    operator::{MachineManager, Viewer},
};

/// Also the wait after a start, so that the first sales have the disk to themselves.
const CHECK_GAP: Duration = Duration::from_secs(5 * 60);

/// What is left out stays as it is.
#[derive(Debug)]
pub struct BackupPlanChange {
    /// Empty for `backups` in the data folder.
    pub folder: Option<String>,
    pub every_hours: Option<u32>,
    pub keep: Option<u32>,
}

#[derive(Debug)]
pub struct BackupState {
    pub plan: BackupPlan,
    /// Newest first.
    pub files: Vec<BackupFile>,
    /// Why the last automatic backup failed, if it did.
    pub trouble: Option<Message>,
    /// The folder would be lost with the ledger's own drive.
    pub is_on_data_drive: bool,
    /// When the folder's trail was last added to.
    pub trail_written_at: Option<Time>,
    /// The other drives that are plugged in.
    pub drives: Vec<PathBuf>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Backups {
    ledger: Ledger,
    host: Arc<dyn Host>,
    tasks: Tasks,
    disk: Disk,
    data_folder: Option<FolderPath>,
    health: watch::Sender<BackupHealth>,
    #[new(default)]
    wake: Notify,
    /// Held from finding that a backup is needed until it is made.
    #[new(default)]
    turn: Mutex<()>,
    /// The last backup that was read back and found sound.
    #[new(default)]
    sound: Mutex<Option<PathBuf>>,
}

impl Backups {
    pub fn state(&self, _: &Viewer) -> Result<BackupState> {
        let plan = self.plan()?;
        let folder = self.folder_of(&plan)?;
        Ok(BackupState {
            plan,
            files: files_in(&folder),
            trouble: self.health.borrow().trouble(),
            is_on_data_drive: self.disk.also_holds(&folder),
            trail_written_at: trail_written_at(&folder),
            drives: self.disk.other_drives(),
        })
    }

    pub fn set_plan(&self, plan: &BackupPlan, _: &MachineManager) -> Result<()> {
        if !(1..=24 * 31).contains(&plan.every_hours) || !(1..=1_000).contains(&plan.keep) {
            return Err(Error::invalid("invalid_backup", message!("backup-schedule-invalid")));
        }
        plan.check_folder()?;
        self.ledger.write(|tx| plan.save(tx))?;
        self.ledger.tell_witness([Statement::BackupPlan(serde_json::to_value(plan)?)]);
        self.note_drive(plan)?;
        self.look_again();
        Ok(())
    }

    pub fn change_plan(&self, change: BackupPlanChange, by: &MachineManager) -> Result<()> {
        let old = self.plan()?;
        let folder = match change.folder.as_deref().map(str::trim) {
            None => old.folder,
            Some("") => None,
            Some(typed) => Some(typed.into()),
        };
        let every_hours = change.every_hours.unwrap_or(old.every_hours);
        self.set_plan(&BackupPlan { folder, every_hours, keep: change.keep.unwrap_or(old.keep) }, by)
    }

    pub fn back_up_now(&self, _: &MachineManager) -> Result<()> {
        let _turn = blocking(|| self.turn.lock());
        self.add_to_planned_folder()
    }

    /// The same as [`Self::end_of_newest`], but it makes a backup if there is none.
    pub(super) fn end_of_newest_or_new(&self, folder: &Path) -> Result<Option<Place>> {
        let _turn = blocking(|| self.turn.lock());
        if self.end_of_newest(folder)?.is_none() {
            self.add_to_planned_folder()?;
        }
        self.end_of_newest(folder)
    }

    /// Where the folder's newest backup of this ledger ends.
    pub(super) fn end_of_newest(&self, folder: &Path) -> Result<Option<Place>> {
        for place in ends_of_backups(folder) {
            if self.ledger.read(|db| db.has_passed(place))? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Has the worker see whether a backup is due.
    pub(super) fn look_again(&self) {
        self.wake.notify_one();
    }

    pub(super) fn note_drive(&self, plan: &BackupPlan) -> Result<()> {
        let is_on_data_drive = self.disk.also_holds(&self.folder_of(plan)?);
        BackupHealth::change(&self.health, |health| health.is_on_data_drive = is_on_data_drive);
        Ok(())
    }

    pub(crate) async fn run(self: Arc<Self>) {
        if let Ok(folder) = self.plan().and_then(|plan| self.folder_of(&plan)) {
            Ledger::remove_unfinished_backups(&folder);
        }
        while self.tasks.rest(self.wake.notified(), Some(CHECK_GAP)).await {
            if let Err(error) = self.back_up_if_due() {
                tracing::error!(%error, "the automatic backup failed");
            }
        }
    }

    fn plan(&self) -> Result<BackupPlan> {
        self.ledger.read(BackupPlan::of)
    }

    fn data_folder(&self) -> Result<&FolderPath> {
        self.data_folder.as_ref().ok_or(Error::NotFound(label!("noun-data-folder")))
    }

    fn folder_of(&self, plan: &BackupPlan) -> Result<PathBuf> {
        Ok(plan.folder_for(self.data_folder()?))
    }

    fn back_up_if_due(&self) -> Result<()> {
        if self.ledger.read(|db| db.tenant_ids())?.is_empty() {
            return Ok(());
        }
        let plan = self.plan()?;
        let folder = self.folder_of(&plan)?;
        let recent = || {
            let now = self.host.clocks().system;
            let recently = now - TimeDelta::hours(plan.every_hours.into())..=now;
            self.own_files_in(&folder).into_iter().find(|file| recently.contains(&file.made_at)).map(|file| file.path)
        };
        // Before the turn is taken, since the trail may be waiting for it.
        let damaged = recent().filter(|file| !self.is_sound(file));
        let _turn = blocking(|| self.turn.lock());
        if recent() == damaged {
            return self.add_to_planned_folder();
        }
        self.note_trouble(plan.check_folder().err().as_ref());
        Ok(())
    }

    /// Each backup is read back once in a run.
    fn is_sound(&self, file: &Path) -> bool {
        let mut sound = self.sound.lock();
        if sound.as_deref() != Some(file) && blocking(|| LedgerFile::open(file)?.check_file()).is_ok() {
            *sound = Some(file.into());
        }
        sound.as_deref() == Some(file)
    }

    /// Adds a backup, and only then removes the oldest.
    fn add_to_planned_folder(&self) -> Result<()> {
        let plan = self.plan()?;
        let folder = self.folder_of(&plan)?;
        let now = self.host.clocks().system;
        let made = plan.check_folder().and_then(|()| self.copy_to(&folder.join(now.format(FILE_NAME).to_string())));
        self.note_trouble(made.as_ref().err());
        made?;
        // Either clock may have been the wrong one, so neither kind pushes the other out.
        let (future, past): (Vec<_>, Vec<_>) =
            self.own_files_in(&folder).into_iter().partition(|file| file.made_at > now);
        for old in [future, past].into_iter().flat_map(|files| files.into_iter().skip(plan.keep as usize)) {
            if let Err(error) = fs::remove_file(old.path) {
                tracing::warn!(%error, "an old backup could not be removed");
            }
        }
        Ok(())
    }

    /// Leaves out those that have records which this ledger lacks. They are a copy's, or all that is left of those records.
    fn own_files_in(&self, folder: &Path) -> Vec<BackupFile> {
        let is_own = |file: &BackupFile| match LedgerFile::open(&file.path).ok().and_then(|it| it.last_place()) {
            Some(place) => self.ledger.read(|db| db.has_passed(place)).unwrap_or(false),
            None => true,
        };
        blocking(|| files_in(folder).into_iter().filter(is_own).collect())
    }

    fn copy_to(&self, file: &Path) -> Result<()> {
        self.disk.check_room_to_spare_at(file, self.ledger.size_in_bytes()?)?;
        Ok(self.ledger.back_up(file, self.host.clocks().system)?)
    }

    fn note_trouble(&self, error: Option<&Error>) {
        BackupHealth::change(&self.health, |health| health.copy_trouble = error.map(Error::message));
    }
}

/// Newest first, of those that can be read and that a trail can follow.
pub(super) fn ends_of_backups(folder: &Path) -> impl Iterator<Item = Place> {
    let opened = files_in(folder).into_iter().filter_map(|file| LedgerFile::open(&file.path).ok());
    opened.filter(|backup| !backup.tenant_ids().is_empty()).filter_map(|backup| backup.last_place())
}
