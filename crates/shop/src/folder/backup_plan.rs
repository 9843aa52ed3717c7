//! When backups are made, and what a backup folder holds.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use chrono::NaiveDateTime;
use sello_core::message;
use sello_ledger::{FolderRead, FolderWrite, Time};
use sello_runtime::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::folder_path::FolderPath;

const SETTING: &str = "backups";

/// Rotation removes only files that are named like this.
pub(super) const FILE_NAME: &str = "sello-%Y%m%d-%H%M%S.db";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackupPlan {
    /// On the machine that holds the ledger. Null for `backups` in the data folder.
    pub folder: Option<PathBuf>,
    pub every_hours: u32,
    pub keep: u32,
}

#[derive(Debug)]
pub struct BackupFile {
    pub path: PathBuf,
    pub made_at: Time,
    pub bytes: u64,
}

impl Default for BackupPlan {
    fn default() -> Self {
        Self { folder: None, every_hours: 24, keep: 14 }
    }
}

impl BackupPlan {
    pub(crate) fn of(db: &FolderRead) -> Result<Self> {
        Ok(db.setting(SETTING)?.unwrap_or_default())
    }

    pub(super) fn save(&self, tx: &FolderWrite) -> Result<()> {
        Ok(tx.set_setting(SETTING, self)?)
    }

    pub(crate) fn folder_for(&self, data_folder: &FolderPath) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| data_folder.join("backups"))
    }

    /// A chosen folder is never created: if its drive is unplugged, the backup would land on this disk unnoticed.
    pub(super) fn check_folder(&self) -> Result<()> {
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
pub(crate) fn files_in(folder: &Path) -> Vec<BackupFile> {
    let backup_file = |entry: fs::DirEntry| {
        let made_at = NaiveDateTime::parse_from_str(entry.file_name().to_str()?, FILE_NAME).ok()?.and_utc();
        Some(BackupFile { path: entry.path(), made_at, bytes: entry.metadata().ok()?.len() })
    };
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut files: Vec<_> = entries.flatten().filter_map(backup_file).collect();
    files.sort_by_key(|file| Reverse(file.made_at));
    files
}

/// Where a backup folder keeps the trail, and the witnesses of those who write it.
pub(super) fn trail_in(backup_folder: &Path) -> PathBuf {
    backup_folder.join("trail")
}

pub(super) fn trail_written_at(backup_folder: &Path) -> Option<Time> {
    let files = fs::read_dir(trail_in(backup_folder)).ok()?.flatten();
    files.filter_map(|file| file.metadata().ok()?.modified().ok()).max().map(Time::from)
}
