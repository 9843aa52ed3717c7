//! Automatic backups of the ledger, made while the tills sell.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use chrono::{NaiveDateTime, TimeDelta};
use derive_new::new;
use sello_core::{Message, label, message};
use sello_ledger::{Ledger, Time};
use sello_runtime::{Error, Host, Result, Tasks};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};

use crate::{
    disk::Disk,
    folder_path::FolderPath,
    operator::{MachineManager, Viewer},
};

const SETTING: &str = "backups";

/// Rotation removes only files that are named like this.
const FILE_NAME: &str = "sello-%Y%m%d-%H%M%S.db";

/// Also the wait after a start, so that the first sales have the disk to themselves.
const CHECK_GAP: Duration = Duration::from_secs(5 * 60);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackupPlan {
    /// On the machine that holds the ledger. Null for `backups` in the data folder.
    pub folder: Option<PathBuf>,
    pub every_hours: u32,
    pub keep: u32,
}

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
}

#[derive(Debug)]
pub struct BackupFile {
    pub path: PathBuf,
    pub made_at: Time,
    pub bytes: u64,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Backups {
    ledger: Ledger,
    host: Arc<dyn Host>,
    tasks: Tasks,
    disk: Disk,
    data_folder: Option<FolderPath>,
    #[new(default)]
    plan_changed: Notify,
    #[new(default)]
    trouble: watch::Sender<Option<Message>>,
}

impl Default for BackupPlan {
    fn default() -> Self {
        Self { folder: None, every_hours: 24, keep: 14 }
    }
}

impl BackupPlan {
    /// A chosen folder is never created: if its drive is unplugged, the backup would land on this disk unnoticed.
    fn check_folder(&self) -> Result<()> {
        match &self.folder {
            Some(folder) if !folder.is_absolute() || !folder.is_dir() => {
                let message = message!("backup-folder-missing", folder = folder.display().to_string());
                Err(Error::invalid("no_backup_folder", message))
            }
            _ => Ok(()),
        }
    }
}

/// Newest first. A folder that cannot be read has none.
fn files_in(folder: &Path) -> Vec<BackupFile> {
    let backup_file = |entry: fs::DirEntry| {
        let made_at = NaiveDateTime::parse_from_str(entry.file_name().to_str()?, FILE_NAME).ok()?.and_utc();
        Some(BackupFile { path: entry.path(), made_at, bytes: entry.metadata().ok()?.len() })
    };
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut files: Vec<_> = entries.flatten().filter_map(backup_file).collect();
    files.sort_by_key(|file| Reverse(file.made_at));
    files
}

impl Backups {
    pub fn state(&self, _: &Viewer) -> Result<BackupState> {
        let plan = self.plan()?;
        Ok(BackupState { files: files_in(&self.folder_of(&plan)?), plan, trouble: self.trouble.borrow().clone() })
    }

    pub fn set_plan(&self, plan: &BackupPlan, _: &MachineManager) -> Result<()> {
        if !(1..=24 * 31).contains(&plan.every_hours) || !(1..=1_000).contains(&plan.keep) {
            return Err(Error::invalid("invalid_backup", message!("backup-schedule-invalid")));
        }
        plan.check_folder()?;
        self.ledger.write(|tx| tx.set_setting(SETTING, plan))?;
        self.plan_changed.notify_one();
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

    /// The master key is never in it.
    pub fn back_up_to(&self, file: &Path, _: &MachineManager) -> Result<()> {
        self.copy_to(file)
    }

    pub fn back_up_now(&self, _: &MachineManager) -> Result<()> {
        self.add_to_planned_folder()
    }

    pub(crate) fn watch_trouble(&self) -> watch::Receiver<Option<Message>> {
        self.trouble.subscribe()
    }

    pub(crate) async fn run(self: Arc<Self>) {
        if let Ok(folder) = self.plan().and_then(|plan| self.folder_of(&plan)) {
            Ledger::remove_unfinished_backups(&folder);
        }
        while self.tasks.rest(self.plan_changed.notified(), Some(CHECK_GAP)).await {
            if let Err(error) = self.back_up_if_due() {
                tracing::error!(%error, "the automatic backup failed");
            }
        }
    }

    fn plan(&self) -> Result<BackupPlan> {
        Ok(self.ledger.read(|db| db.setting(SETTING))?.unwrap_or_default())
    }

    fn data_folder(&self) -> Result<&FolderPath> {
        self.data_folder.as_ref().ok_or(Error::NotFound(label!("noun-data-folder")))
    }

    fn folder_of(&self, plan: &BackupPlan) -> Result<PathBuf> {
        Ok(plan.folder.clone().unwrap_or(self.data_folder()?.join("backups")))
    }

    fn back_up_if_due(&self) -> Result<()> {
        let plan = self.plan()?;
        let now = self.host.clocks().system;
        let recently = now - TimeDelta::hours(plan.every_hours.into())..=now;
        if !files_in(&self.folder_of(&plan)?).iter().any(|file| recently.contains(&file.made_at)) {
            return self.add_to_planned_folder();
        }
        self.note_trouble(plan.check_folder().err().as_ref());
        Ok(())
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
        let (future, past): (Vec<_>, Vec<_>) = files_in(&folder).into_iter().partition(|file| file.made_at > now);
        for old in [future, past].into_iter().flat_map(|files| files.into_iter().skip(plan.keep as usize)) {
            if let Err(error) = fs::remove_file(old.path) {
                tracing::warn!(%error, "an old backup could not be removed");
            }
        }
        Ok(())
    }

    fn copy_to(&self, file: &Path) -> Result<()> {
        if is_part_of(self.data_folder()?, file) {
            return Err(Error::invalid("invalid_backup", message!("backup-onto-shop")));
        }
        self.disk.check_room_to_spare_at(file, self.ledger.size_in_bytes()?)?;
        Ok(self.ledger.back_up(file, self.host.clocks().system)?)
    }

    fn note_trouble(&self, error: Option<&Error>) {
        let trouble = error.map(|error| message!("backups-failing", error = error.message()));
        if *self.trouble.borrow() != trouble {
            self.trouble.send_replace(trouble);
        }
    }
}

/// The file is one of the data folder's own, or SQLite's log beside one.
fn is_part_of(data_folder: &FolderPath, file: &Path) -> bool {
    let (Ok(real_file), Ok(real_folder)) = (file.canonicalize(), data_folder.canonicalize()) else { return false };
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let own_names = [FolderPath::LEDGER, FolderPath::DEMO_AUTHORITY, FolderPath::MASTER_KEY];
    real_file.parent() == Some(&real_folder) && own_names.iter().any(|own| name.starts_with(own))
}
