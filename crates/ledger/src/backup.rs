//! Copies of the whole ledger, each one file.

use std::{
    fs::{self, File},
    path::Path,
};

use rusqlite::{
    Connection, OpenFlags,
    backup::{Backup, StepResult},
};
use uuid::Uuid;

use crate::{Error, Ledger, Read, Result, Time, Write, connection::MIGRATIONS, sql::first};

const MADE_AT: &str = "backup_made_at";
/// A backup is made in a folder whose name starts like this, with a file in it that is locked while its maker lives.
const UNFINISHED: &str = ".sello-";
const IN_USE: &str = "in-use";

pub(crate) fn format_of(connection: &Connection) -> Result<usize> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}

/// Copies one snapshot while writers carry on. `to` appears whole or not at all, readable by its owner only.
pub(crate) fn copy(source: &Connection, to: &Path, at: Time) -> Result<()> {
    let failed = |error: std::io::Error| Error::Backup(error.to_string());
    let folder = to.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(failed)?;
    Ledger::remove_unfinished_backups(folder);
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
    Write::new(&target).set_setting(Uuid::nil(), MADE_AT, &at)?;
    drop(target);
    file.as_file().sync_all().map_err(failed)?;
    file.persist(to).map_err(|error| failed(error.error))?;
    #[cfg(unix)]
    File::open(folder).and_then(|folder| folder.sync_all()).map_err(failed)?;
    Ok(())
}

impl Ledger {
    pub fn back_up(&self, to: &Path, at: Time) -> Result<()> {
        self.read_long(|db| copy(db.connection, to, at))
    }

    /// Removes what a process that was killed while backing up left in the folder.
    pub fn remove_unfinished_backups(folder: &Path) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for path in entries.filter(|it| it.file_name().to_string_lossy().starts_with(UNFINISHED)).map(|it| it.path()) {
            let is_in_use = File::open(path.join(IN_USE)).is_ok_and(|file| file.try_lock().is_err());
            if !is_in_use {
                // The first release left bare files.
                drop(if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) });
            }
        }
    }

    /// As large as a backup of it.
    pub fn size_in_bytes(&self) -> Result<u64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        self.read(|db| db.one(sql, [], first::<i64>)).map(i64::unsigned_abs)
    }

    /// Checks a backup without changing it, and returns when it was made. For a plain copy of a ledger, that is its last sale.
    pub fn check_backup(path: &Path) -> Result<Time> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let db = Read::new(&connection);
        match format_of(&connection)? {
            0 => return Err(Error::Damaged),
            format if format > MIGRATIONS.len() => return Err(Error::TooNew),
            _ if db.one("PRAGMA integrity_check(1)", [], first::<String>)? != "ok" => return Err(Error::Damaged),
            _ => {}
        }
        let last_sale = db.one("SELECT coalesce(max(sold_at), 0) FROM sales", [], first).map_err(|_| Error::Damaged)?;
        Ok(db.setting(Uuid::nil(), MADE_AT)?.or(Time::from_timestamp_millis(last_sale)).unwrap_or_default())
    }

    /// Copies a checked backup to `to`, and opens the copy.
    pub fn open_copy(backup: &Path, to: &Path) -> Result<Self> {
        copy(&Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_ONLY)?, to, Time::default())?;
        let ledger = Self::open(to)?;
        ledger.write(|tx| tx.clear_setting(Uuid::nil(), MADE_AT)).map(|()| ledger)
    }
}
