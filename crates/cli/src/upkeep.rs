//! Looking after a data folder: backups, restores, checks and the monthly archive.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use sello_shop::{
    BackupPlan, BackupState, DataFolder, DuringPayment, Error, FolderPath, MachineManager, Manager, Parts,
    RestoreRequest, Tenant, Verified,
};

use crate::{
    arguments::{Restore, Stop},
    files,
    terminal::{cell, lines_of, say},
};

pub async fn restore(path: &FolderPath, options: Restore) -> Result<()> {
    let Restore { file, retire, replace_shops, even_if_altered } = options;
    let request =
        RestoreRequest { backup: file, retires: retire, replaces_shops: replace_shops, bears_faults: even_if_altered };
    let told = sello_shop::restore(&Parts::at(path, None).await?, &request).map_err(|error| match &error {
        Error::Conflict { code: "other_shop", .. } => anyhow!("{} If you mean it, add --replace-shops.", cell(error)),
        Error::Conflict { code: "already_running", .. } => anyhow!("{error} Close it, or run `sello stop`."),
        Error::Invalid(invalid) if invalid.code == "altered_backup" => {
            anyhow!("{} If every backup has that fault, add --even-if-altered.", cell(error))
        }
        _ => error.into(),
    })?;
    lines_of(&told).iter().try_for_each(say)?;
    say(format_args!("Restored into {}.", path.display()))
}

pub fn retire(tenant: &Tenant) -> Result<()> {
    if tenant.predecessors.retire(&Manager::command_line())? {
        say(
            "The old computer is retired. What it left unsettled is checked with the authority, and then sent from here.",
        )
    } else {
        say("There is no old computer to retire.")
    }
}

pub fn back_up(path: &FolderPath, file: &Path) -> Result<()> {
    if file.is_dir() {
        bail!("{} is a folder. Name a file in it, such as {}.", file.display(), file.join("sello.db").display());
    }
    sello_shop::back_up_folder(path, file, &MachineManager::command_line())?;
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
    let BackupState { plan, files, is_on_data_drive, .. } = folder.backups.state(&by)?;
    eprintln!(
        "While Sello runs it adds new records to the trail every few seconds, backs up every {} hours, and keeps {}.",
        plan.every_hours, plan.keep
    );
    if is_on_data_drive {
        eprintln!(
            "The backups are on the ledger's own drive, and would be lost with it. Choose another with --folder."
        );
    }
    files.iter().try_for_each(|file| say(file.path.display()))
}

pub fn verify(path: &FolderPath) -> Result<()> {
    let Verified { ledger, chain_heads, gaps, is_copy } =
        sello_shop::verify_folder(path).map_err(|error| anyhow!(lines_of(&[error.message()]).join("\n")))?;
    if !ledger.faults.is_empty() {
        let faults: Vec<_> = ledger.faults.iter().map(cell).collect();
        bail!("The ledger was altered.\n{}", faults.join("\n"));
    }
    let verdict =
        if gaps.is_empty() { "is whole" } else { "is unaltered, but may lack what a restore could not bring back" };
    say(format_args!("The ledger {verdict}. Sales: {}. Chained records: {}.", ledger.sales, ledger.links))?;
    chain_heads.iter().try_for_each(|(id, head)| say(format_args!("Chain head of {id}: {head}")))?;
    if is_copy {
        say("It is a backup or a copy, so it will start as a restore does.")?;
    }
    lines_of(&gaps).iter().try_for_each(say)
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
    files::write(file, &zip.into_inner())
}

pub fn save_support_file(path: &FolderPath, file: &Path) -> Result<()> {
    // A mistyped name must never overwrite a ledger or a backup.
    let is_zip = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let file = &if is_zip { file.to_owned() } else { file.with_added_extension("zip") };
    if !path.is_dir() {
        bail!("There is no data folder at {}. Name it with --data.", path.display());
    }
    files::write(file, &sello_shop::support_file(path, None)?)?;
    say(format_args!("Saved {}.", file.display()))
}

pub async fn stop(path: &FolderPath, Stop { check, force }: Stop) -> Result<()> {
    let during_payment = if force { DuringPayment::StopAnyway } else { DuringPayment::Refuse };
    if !path.is_dir() {
        say(format_args!("There is no data folder at {}, so Sello is not running on it.", path.display()))
    } else if check {
        sello_shop::check_no_payment(path)?;
        say("No payment is under way.")
    } else if sello_shop::stop_running(path, during_payment).await? {
        say("Sello has stopped.")
    } else {
        say(format_args!("Sello is not running on {}.", path.display()))
    }
}
