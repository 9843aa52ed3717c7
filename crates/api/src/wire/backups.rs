//! The plan for backups, and those that were made.

use std::path::PathBuf;

use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_shop::{BackupPlan, BackupState};
use serde::Serialize;
use utoipa::ToSchema;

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

impl Backups {
    pub fn of(BackupState { plan, files, trouble }: BackupState, language: Language) -> Self {
        let files =
            files.into_iter().map(|file| BackupFile { path: file.path, made_at: file.made_at, bytes: file.bytes });
        Self { plan, files: files.collect(), trouble: trouble.map(|trouble| trouble.render(language)) }
    }
}
