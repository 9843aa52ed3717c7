//! Copying a ledger of any format into one file.

use std::{fs, fs::File, path::Path};

use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
};
use sello_system::files;

use crate::{
    checksum,
    error::{Error, Result},
    handles::{Changes, FolderWrite},
    sql::{Sql, Time, first},
};

/// The folder setting that marks a copy.
pub(crate) const MADE_AT: &str = "backup_made_at";
/// A backup is made in a folder whose name starts like this, with a file in it that is locked while its maker lives.
const UNFINISHED: &str = ".sello-";
const IN_USE: &str = "in-use";

/// Backs one snapshot up while writers carry on. `to` appears whole or not at all, and on Unix for its owner only.
pub(crate) fn copy_to_file(source: &Connection, to: &Path, at: Time) -> Result<()> {
    let failed = |error: std::io::Error| Error::Backup(error.to_string());
    let folder = files::folder_of(to);
    fs::create_dir_all(folder).map_err(failed)?;
    remove_unfinished_copies(folder);
    let workshop = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(folder).map_err(failed)?;
    let in_use = File::create(workshop.path().join(IN_USE)).map_err(failed)?;
    in_use.lock().map_err(failed)?;
    let file = tempfile::NamedTempFile::new_in(workshop.path()).map_err(failed)?;
    let target = copy_pages(source, file.path())?;
    FolderWrite::new(&target, &Changes::default()).set_setting(MADE_AT, &at)?;
    drop(target);
    checksum::add(file.path()).map_err(failed)?;
    files::put_in_place(file, to).map_err(failed)
}

/// Returns the copy, which is one file with no log.
pub(crate) fn copy_pages(source: &Connection, to: &Path) -> Result<Connection> {
    let mut target = Connection::open(to)?;
    let step = Backup::new(source, &mut target)?.step(-1).map_err(|error| match Error::from(error) {
        Error::Damaged => Error::Damaged,
        error => Error::Backup(error.to_string()),
    })?;
    if step != StepResult::Done {
        return Err(Error::Backup("the ledger is busy".into()));
    }
    target.execute_batch("PRAGMA journal_mode = DELETE")?;
    Ok(target)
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

pub(crate) fn size_of(ledger: &Connection) -> Result<u64> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    ledger.one(sql, [], first::<i64>).map(i64::unsigned_abs)
}
