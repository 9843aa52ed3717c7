//! Automatic backups of the ledger, made while the tills sell.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use sello_ledger::Ledger;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Error, Folder, Result, Shop};

const SETTING: &str = "backups";
/// Rotation removes only files that are named like this.
const FILE_NAME: &str = "sello-%Y%m%d-%H%M%S.db";
/// Also the wait after a start, so that the first sales have the disk to themselves.
const CHECK_GAP: Duration = Duration::from_secs(5 * 60);

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BackupPlan {
    /// On the machine that holds the ledger. Null for `backups` in the data folder.
    #[schema(value_type = Option<String>)]
    pub folder: Option<PathBuf>,
    pub every_hours: u32,
    pub keep: u32,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BackupPlanChange {
    /// Empty for `backups` in the data folder.
    pub folder: Option<String>,
    pub every_hours: Option<u32>,
    pub keep: Option<u32>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Backups {
    pub plan: BackupPlan,
    /// Newest first.
    pub files: Vec<BackupFile>,
    /// Why the last automatic backup failed, if it did.
    pub trouble: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BackupFile {
    #[schema(value_type = String)]
    pub path: PathBuf,
    pub made_at: DateTime<Utc>,
    pub bytes: u64,
}

fn files_in(folder: &Path) -> Vec<BackupFile> {
    let mut files: Vec<BackupFile> = (fs::read_dir(folder).into_iter().flatten().flatten())
        .filter_map(|entry| {
            let made_at = NaiveDateTime::parse_from_str(entry.file_name().to_str()?, FILE_NAME).ok()?.and_utc();
            Some(BackupFile { path: entry.path(), made_at, bytes: entry.metadata().ok()?.len() })
        })
        .collect();
    files.sort_by_key(|file| std::cmp::Reverse(file.made_at));
    files
}

/// A chosen folder is never created: if its drive is unplugged, the backup would land on this disk unnoticed.
fn check_folder(plan: &BackupPlan) -> Result<()> {
    match &plan.folder {
        Some(folder) if !folder.is_absolute() || !folder.is_dir() => Err(Error::invalid(
            "no_backup_folder",
            format!(
                "The backup folder {} is not there. Give the whole path of a folder that exists.",
                folder.display()
            ),
        )),
        _ => Ok(()),
    }
}

impl Shop {
    pub fn folder(&self) -> Result<&Folder> {
        self.services.folder.as_ref().ok_or(Error::NotFound("data folder"))
    }

    /// The master key is never in it.
    pub fn back_up_to(&self, file: &Path) -> Result<()> {
        let is_in_data_folder = file.canonicalize().ok().as_deref().and_then(Path::parent)
            == self.folder()?.0.canonicalize().ok().as_deref();
        let is_sellos_own = file.file_name().and_then(|name| name.to_str()).is_some_and(|name| {
            ["ledger.db", "demo-authority.db", "master.key"].iter().any(|own| name.starts_with(own))
        });
        if is_in_data_folder && is_sellos_own {
            return Err(Error::invalid("invalid_backup", "That file is part of the shop itself. Back up to another."));
        }
        self.services.check_room_to_spare(file, self.ledger().size_in_bytes()?)?;
        Ok(self.ledger().back_up(file, self.services.host.clocks().system)?)
    }

    fn backup_plan(&self) -> Result<(BackupPlan, PathBuf)> {
        let plan: Option<BackupPlan> = self.ledger().read(|db| db.setting(Uuid::nil(), SETTING))?;
        let plan = plan.unwrap_or(BackupPlan { folder: None, every_hours: 24, keep: 14 });
        let folder = plan.folder.clone().unwrap_or(self.folder()?.0.join("backups"));
        Ok((plan, folder))
    }

    pub fn backups(&self) -> Result<Backups> {
        let (plan, folder) = self.backup_plan()?;
        Ok(Backups { plan, files: files_in(&folder), trouble: self.services.backup_trouble.lock().clone() })
    }

    pub fn plan_backups(&self, plan: &BackupPlan) -> Result<()> {
        if !(1..=24 * 31).contains(&plan.every_hours) || !(1..=1_000).contains(&plan.keep) {
            return Err(Error::invalid("invalid_backup", "Back up every 1 to 744 hours, and keep 1 to 1000 backups."));
        }
        check_folder(plan)?;
        self.ledger().write(|tx| tx.set_setting(Uuid::nil(), SETTING, plan))?;
        self.services.wake_backups.notify_one();
        Ok(())
    }

    pub fn change_backup_plan(&self, change: BackupPlanChange) -> Result<()> {
        let (old, _) = self.backup_plan()?;
        let typed = |folder: String| Some(folder.trim()).filter(|it| !it.is_empty()).map(PathBuf::from);
        self.plan_backups(&BackupPlan {
            folder: change.folder.map_or(old.folder, typed),
            every_hours: change.every_hours.unwrap_or(old.every_hours),
            keep: change.keep.unwrap_or(old.keep),
        })
    }

    /// Adds one to the planned folder, and only then removes the oldest.
    pub fn back_up_now(&self) -> Result<()> {
        let (plan, folder) = self.backup_plan()?;
        let now = self.services.host.clocks().system;
        let path = folder.join(now.format(FILE_NAME).to_string());
        let made = check_folder(&plan).and_then(|()| self.back_up_to(&path));
        self.note_backup_trouble(made.as_ref().err());
        made?;
        // Either clock may have been the wrong one, so neither kind pushes the other out.
        let (future, past): (Vec<_>, Vec<_>) = files_in(&folder).into_iter().partition(|file| file.made_at > now);
        for old in [future, past].into_iter().flat_map(|files| files.into_iter().skip(plan.keep as usize)) {
            fs::remove_file(old.path)
                .unwrap_or_else(|error| tracing::warn!(%error, "an old backup could not be removed"));
        }
        Ok(())
    }

    fn note_backup_trouble(&self, trouble: Option<&Error>) {
        let trouble = trouble.map(|error| format!("Backups are failing. {error}"));
        if std::mem::replace(&mut *self.services.backup_trouble.lock(), trouble.clone()) != trouble {
            self.announce();
        }
    }

    pub(crate) async fn keep_backups(self) {
        let services = &self.services;
        if let Ok((_, folder)) = self.backup_plan() {
            Ledger::remove_unfinished_backups(&folder);
        }
        while services
            .stop
            .run_until_cancelled(tokio::time::timeout(CHECK_GAP, services.wake_backups.notified()))
            .await
            .is_some()
        {
            let backed_up = self.backups().and_then(|Backups { plan, files, .. }| {
                let (now, gap) = (services.host.clocks().system, TimeDelta::hours(plan.every_hours.into()));
                if files.iter().any(|file| (now - gap..=now).contains(&file.made_at)) {
                    self.note_backup_trouble(check_folder(&plan).err().as_ref());
                    Ok(())
                } else {
                    self.back_up_now()
                }
            });
            backed_up.unwrap_or_else(|error| tracing::error!(%error, "the automatic backup failed"));
        }
    }
}
