//! Puts a finished draft in the ledger's place, and keeps the ledger that it replaces.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use sello_ledger::Time;
use sello_runtime::Result;
use sello_system::files;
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

/// Returns the folder that the replaced ledger is kept in, if there was one. After an error, that ledger is in its place.
pub(super) fn swap_in(folder: &FolderPath, draft: &Path, now: Time) -> io::Result<Option<PathBuf>> {
    let present: Vec<_> = LEDGER_FILES.into_iter().filter(|name| folder.join(name).exists()).collect();
    let mut kept = None;
    let mut moves = Vec::new();
    if !present.is_empty() {
        let prefix = format!("{REPLACED}{}", now.format("%Y%m%d-%H%M%S-"));
        let aside = kept.insert(tempfile::Builder::new().prefix(&prefix).tempdir_in(&**folder)?.keep());
        moves.extend(present.iter().map(|name| (folder.join(name), aside.join(name))));
    }
    moves.push((draft.into(), folder.join(FolderPath::LEDGER)));
    move_all_or_none(&moves).inspect_err(|_| drop(kept.as_ref().map(fs::remove_dir)))?;
    files::flush_folder(folder)?;
    Ok(kept)
}

/// On Windows another program can hold any one of the files for good.
fn move_all_or_none(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = files::rename(from, to) {
            moves[..done].iter().rev().try_for_each(|(from, to)| files::rename(to, from))?;
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_that_fails_part_way_leaves_the_ledger_with_its_log() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = FolderPath::at(Some(scratch.path().into())).unwrap();
        LEDGER_FILES.iter().for_each(|name| fs::write(folder.join(name), name).unwrap());
        assert!(swap_in(&folder, &folder.join("no-such-draft"), Time::default()).is_err());
        assert_eq!(LEDGER_FILES.map(|name| fs::read_to_string(folder.join(name)).unwrap()), LEDGER_FILES);
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), LEDGER_FILES.len());
    }
}
