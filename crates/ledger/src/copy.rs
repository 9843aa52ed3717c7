//! Copying a ledger of any format into one file.

use std::{fs, fs::File, path::Path};

use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
};

use crate::{
    error::{Error, Result},
    handles::{Changes, FolderWrite},
    sql::Time,
};

/// The folder setting that marks a copy.
pub(crate) const MADE_AT: &str = "backup_made_at";
/// A backup is made in a folder whose name starts like this, with a file in it that is locked while its maker lives.
const UNFINISHED: &str = ".sello-";
const IN_USE: &str = "in-use";

/// Copies one snapshot while writers carry on. `to` appears whole or not at all, readable by its owner only.
pub(crate) fn copy_to_file(source: &Connection, to: &Path, at: Time) -> Result<()> {
    let failed = |error: std::io::Error| Error::Backup(error.to_string());
    let folder = to.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(failed)?;
    remove_unfinished_copies(folder);
    let workshop = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(folder).map_err(failed)?;
    let in_use = File::create(workshop.path().join(IN_USE)).map_err(failed)?;
    in_use.lock().map_err(failed)?;
    let file = tempfile::NamedTempFile::new_in(workshop.path()).map_err(failed)?;
    let mut target = Connection::open(file.path())?;
    if Backup::new(source, &mut target)?.step(-1).map_err(|error| Error::Backup(error.to_string()))? != StepResult::Done
    {
        return Err(Error::Backup("the ledger is busy".into()));
    }
    target.execute_batch("PRAGMA journal_mode = DELETE")?;
    FolderWrite::new(&target, &Changes::default()).set_setting(MADE_AT, &at)?;
    drop(target);
    file.as_file().sync_all().map_err(failed)?;
    file.persist(to).map_err(|error| failed(error.error))?;
    #[cfg(unix)]
    File::open(folder).and_then(|folder| folder.sync_all()).map_err(failed)?;
    Ok(())
}

/// Removes what a process that was killed while backing up left in the folder.
pub(crate) fn remove_unfinished_copies(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for path in entries.filter(|it| it.file_name().to_string_lossy().starts_with(UNFINISHED)).map(|it| it.path()) {
        let is_in_use = File::open(path.join(IN_USE)).is_ok_and(|file| file.try_lock().is_err());
        if !is_in_use {
            // The first release left bare files.
            drop(if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) });
        }
    }
}
