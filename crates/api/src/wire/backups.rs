//! The plan for backups, and those that were made.

use std::path::PathBuf;

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::language::Language;
use sello_shop::BackupState;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Serialize, ToSchema)]
pub struct Backups {
    pub plan: BackupPlan,
    /// Newest first.
    pub files: Vec<BackupFile>,
    /// Why the last automatic backup failed, if it did.
    pub trouble: Option<String>,
    /// The folder would be lost with the ledger's own drive.
    pub is_on_data_drive: bool,
    /// When the folder's trail was last added to.
    pub trail_written_at: Option<DateTime<Utc>>,
    /// The other drives that are plugged into the machine that holds the ledger.
    #[schema(value_type = Vec<String>)]
    pub drives: Vec<PathBuf>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BackupFile {
    #[schema(value_type = String)]
    pub path: PathBuf,
    pub made_at: DateTime<Utc>,
    pub bytes: u64,
}

impl Backups {
    pub fn of(
        BackupState { plan, files, trouble, is_on_data_drive, trail_written_at, drives }: BackupState,
        language: Language,
    ) -> Self {
        let files =
            files.into_iter().map(|file| BackupFile { path: file.path, made_at: file.made_at, bytes: file.bytes });
        Self {
            plan: plan.into(),
            files: files.collect(),
            trouble: trouble.map(|trouble| trouble.render(language)),
            is_on_data_drive,
            trail_written_at,
            drives,
        }
    }
}

#[derive(Debug, Serialize, Deserialize, ToSchema, o2o)]
#[map_owned(sello_shop::BackupPlan)]
#[serde(deny_unknown_fields)]
pub struct BackupPlan {
    /// On the machine that holds the ledger. Null for `backups` in the data folder.
    #[schema(value_type = Option<String>)]
    folder: Option<PathBuf>,
    every_hours: u32,
    keep: u32,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::BackupPlanChange)]
#[serde(deny_unknown_fields)]
pub struct BackupPlanChange {
    /// Empty for `backups` in the data folder.
    folder: Option<String>,
    every_hours: Option<u32>,
    keep: Option<u32>,
}

#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Rotation)]
pub struct Rotation {
    resealed: u32,
    /// Secrets whose key is not at hand. They are left as they are.
    unreadable: u32,
}
