//! Looking after a data folder: backups, restores, checks and the monthly archive.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use sello_shop::{BackupPlan, BackupState, DataFolder, FolderPath, MachineManager, Manager, Tenant, Verified};

use crate::terminal::{cell, say};

pub async fn restore(path: &FolderPath, backup: &Path) -> Result<()> {
    for told in sello_shop::restore(path, backup, None).await? {
        say(cell(told))?;
    }
    say(format_args!("Restored into {}.", path.display()))
}

pub fn back_up(folder: &DataFolder, file: &Path) -> Result<()> {
    folder.backups.back_up_to(file, &MachineManager::command_line())?;
    say(format_args!("Backed up to {}.", file.display()))
}

/// Changes what is given, and then shows the plan and its backups.
pub fn plan_backups(
    folder: &DataFolder,
    place: Option<PathBuf>,
    every_hours: Option<u32>,
    keep: Option<u32>,
) -> Result<()> {
    let by = Manager::command_line();
    if place.is_some() || every_hours.is_some() || keep.is_some() {
        let old = folder.backups.state(&by)?.plan;
        let plan = BackupPlan {
            folder: place.map(std::path::absolute).transpose()?.or(old.folder),
            every_hours: every_hours.unwrap_or(old.every_hours),
            keep: keep.unwrap_or(old.keep),
        };
        folder.backups.set_plan(&plan, &MachineManager::command_line())?;
    }
    let BackupState { plan, files, .. } = folder.backups.state(&by)?;
    eprintln!("While Sello runs it backs up every {} hours, and keeps {}.", plan.every_hours, plan.keep);
    files.iter().try_for_each(|file| say(file.path.display()))
}

pub fn verify(folder: &DataFolder) -> Result<()> {
    let Verified { ledger, chain_heads } = folder.verify()?;
    if !ledger.faults.is_empty() {
        let faults: Vec<_> = ledger.faults.iter().map(cell).collect();
        bail!("The ledger was altered.\n{}", faults.join("\n"));
    }
    say(format_args!("The ledger is whole. Sales: {}. Chained records: {}.", ledger.sales, ledger.links))?;
    chain_heads.iter().try_for_each(|(id, head)| say(format_args!("Chain head of {id}: {head}")))
}

pub fn rotate_secrets(folder: &DataFolder) -> Result<()> {
    let rotation = folder.rotate_secrets(&MachineManager::command_line())?;
    say(format_args!("Secrets sealed under the new master key: {}.", rotation.resealed))?;
    if rotation.unreadable > 0 {
        bail!(
            "Secrets whose key is not in this folder: {}. If the desktop app keeps that key in the \
             keychain, rotate there. If it is lost, enter them again under Settings → Credentials.",
            rotation.unreadable
        );
    }
    Ok(())
}

pub fn archive(tenant: &Tenant, month: &str, file: &Path) -> Result<()> {
    let mut zip = io::Cursor::new(Vec::new());
    tenant.archive.write_month(Some(month), &mut zip, &Manager::command_line())?;
    fs::write(file, zip.into_inner()).map_err(|error| anyhow!("{} cannot be written: {error}.", file.display()))
}
