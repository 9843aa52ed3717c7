//! Puts a backup in the ledger's place.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use chrono::Utc;
use sello_core::{Message, message};
use sello_ledger::{Ledger, Time};
use sello_runtime::{Error, Result};

use crate::{
    folder::{data_folder::DataFolder, parts::Parts, starting_over::start_over},
    folder_path::FolderPath,
    operator::MachineManager,
    vault::store::KeyStore,
};

const DRAFT: &str = "ledger.db.restoring";

/// Holds the path of a backup that the next start restores.
const ASKED_FOR: &str = "restore-at-start";

/// SQLite's own files go first: a log without its ledger would be played into the new one.
const LEDGER_FILES: [&str; 3] = ["ledger.db-shm", "ledger.db-wal", "ledger.db"];

/// Returns what the manager has to know.
pub async fn restore(folder: &FolderPath, backup: &Path, keychain: Option<Box<dyn KeyStore>>) -> Result<Vec<Message>> {
    let made_at = check_backup(backup)?;
    folder.create()?;
    let _only_one_here = folder.lock()?;
    let mut told = prepare_draft(folder, backup, made_at, keychain).await?;
    if folder.has_ledger() {
        let kept = set_ledger_aside(folder).map_err(|error| folder.unusable(&error))?;
        told.push(message!("replaced-ledger-kept", folder = kept.display().to_string()));
    }
    put_draft_in_place(folder).map_err(|error| folder.unusable(&error))?;
    Ok(told)
}

/// A running till cannot swap its own ledger, so it checks the backup and leaves the rest to its next start.
/// Returns when the backup was made.
pub fn restore_at_start(folder: &FolderPath, backup: &Path, _: &MachineManager) -> Result<Time> {
    let made_at = check_backup(backup)?;
    let path = backup.canonicalize().map_err(|error| folder.unusable(&error))?;
    fs::write(folder.join(ASKED_FOR), serde_json::to_vec(&path)?).map_err(|error| folder.unusable(&error))?;
    Ok(made_at)
}

/// The backup that was asked for, once. It stays asked for while another process runs on the folder.
pub fn take_restore_request(folder: &FolderPath) -> Option<PathBuf> {
    let request = fs::read(folder.join(ASKED_FOR)).ok()?;
    folder.lock().ok()?;
    fs::remove_file(folder.join(ASKED_FOR)).ok()?;
    serde_json::from_slice(&request).ok()
}

/// Returns when it was made.
fn check_backup(backup: &Path) -> Result<Time> {
    Ledger::check_backup(backup).map_err(|error| {
        let path = backup.display().to_string();
        let message = match error {
            _ if !backup.is_file() => message!("file-missing", path = path),
            sello_ledger::Error::TooNew => message!("backup-too-new", path = path),
            _ => message!("backup-damaged", path = path),
        };
        Error::invalid("invalid_backup", message)
    })
}

/// Copies the backup beside the ledger, and makes each of its tenants safe to start.
async fn prepare_draft(
    folder: &FolderPath,
    backup: &Path,
    made_at: Time,
    keychain: Option<Box<dyn KeyStore>>,
) -> Result<Vec<Message>> {
    for ending in ["-wal", "-shm"] {
        let _ = fs::remove_file(folder.join(format!("{DRAFT}{ending}")));
    }
    // A ledger that no longer opens is the usual reason for a restore.
    let replaced = folder.has_ledger().then(|| Ledger::open(&folder.join(FolderPath::LEDGER)).ok()).flatten();
    let draft =
        DataFolder::new(Parts::around(Ledger::open_copy(backup, &folder.join(DRAFT))?, folder, keychain).await?);
    // A keychain that stays locked is no reason to give the restore up: a new key then goes to a file.
    let _ = draft.services().vault.prepare();
    let mut told = Vec::new();
    for tenant_id in draft.tenant_ids()? {
        let replaced = replaced.as_ref().map(|ledger| ledger.of_tenant(tenant_id));
        told.push(start_over(&*draft.tenant(tenant_id)?, draft.services(), replaced, made_at)?);
    }
    draft.services().ledger.fold_log()?;
    Ok(told)
}

/// Returns the folder that it is kept in.
fn set_ledger_aside(folder: &FolderPath) -> io::Result<PathBuf> {
    let prefix = Utc::now().format("replaced-%Y%m%d-%H%M%S-").to_string();
    let kept = tempfile::Builder::new().prefix(&prefix).tempdir_in(&**folder)?.keep();
    for name in LEDGER_FILES.iter().filter(|name| folder.join(name).exists()) {
        fs::rename(folder.join(name), kept.join(name))?;
    }
    Ok(kept)
}

fn put_draft_in_place(folder: &FolderPath) -> io::Result<()> {
    for name in LEDGER_FILES {
        let _ = fs::remove_file(folder.join(name));
    }
    fs::rename(folder.join(DRAFT), folder.join(FolderPath::LEDGER))?;
    #[cfg(unix)]
    File::open(&**folder)?.sync_all()?;
    Ok(())
}
