//! Puts a finished draft in the ledger's place, and keeps the ledger that it replaces.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use sello_ledger::Time;
use sello_runtime::Result;
use tempfile::TempDir;

use crate::folder_path::FolderPath;

/// How the name of each folder starts that keeps a replaced ledger.
pub(super) const REPLACED: &str = "replaced-";
const WORKSHOP: &str = "restoring-";

/// SQLite's own files go last. A ledger that is parted from its log by a crash must be seen to be gone, and not be
/// taken for whole.
const LEDGER_FILES: [&str; 3] = ["ledger.db", "ledger.db-wal", "ledger.db-shm"];

/// On the ledger's disk, so that a draft can be renamed into place.
pub(super) fn new_workshop(folder: &FolderPath) -> Result<TempDir> {
    tempfile::Builder::new().prefix(WORKSHOP).tempdir_in(&**folder).map_err(|error| folder.unusable(&error))
}

/// Removes what a restore that was killed left behind. The caller holds the folder's lock.
pub(super) fn clear_workshops(folder: &FolderPath) {
    let entries = fs::read_dir(&**folder).into_iter().flatten().flatten();
    for left in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(WORKSHOP)) {
        let _ = fs::remove_dir_all(left.path());
    }
}

/// Returns the folder that the replaced ledger is kept in, if there was one.
pub(super) fn swap_in(folder: &FolderPath, draft: &Path, now: Time) -> io::Result<Option<PathBuf>> {
    let present: Vec<_> = LEDGER_FILES.into_iter().filter(|name| folder.join(name).exists()).collect();
    let mut kept = None;
    if !present.is_empty() {
        let prefix = format!("{REPLACED}{}", now.format("%Y%m%d-%H%M%S-"));
        let aside = kept.insert(tempfile::Builder::new().prefix(&prefix).tempdir_in(&**folder)?.keep());
        present.iter().try_for_each(|name| fs::rename(folder.join(name), aside.join(name)))?;
    }
    fs::rename(draft, folder.join(FolderPath::LEDGER))?;
    #[cfg(unix)]
    File::open(&**folder)?.sync_all()?;
    Ok(kept)
}
