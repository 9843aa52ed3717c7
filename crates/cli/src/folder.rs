//! Opening the data folder for a command.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;
use sello_shop::{DataFolder, FolderPath, MigrationStep, OnMigration, Parts};

use crate::terminal::lines_of;

/// A small ledger is migrated within this, and so takes one line.
const GAP_BETWEEN_STEPS: Duration = Duration::from_secs(1);

/// Says what a manager has to know, if the ledger had to be recovered.
pub async fn open(path: &FolderPath) -> Result<Arc<DataFolder>> {
    let parts = Parts { on_migration: Some(say_steps()), ..Parts::at(path, None).await? };
    let (folder, told) = sello_shop::open_parts(parts)?;
    lines_of(&told).iter().for_each(|line| eprintln!("{line}"));
    Ok(folder)
}

fn say_steps() -> OnMigration {
    let last_said = Mutex::new(None::<Instant>);
    Arc::new(move |step: MigrationStep| {
        let mut last_said = last_said.lock().unwrap_or_else(PoisonError::into_inner);
        if last_said.is_none_or(|at| at.elapsed() > GAP_BETWEEN_STEPS) {
            eprintln!("{}", sello_shop::migration_message(step));
            *last_said = Some(Instant::now());
        }
    })
}
