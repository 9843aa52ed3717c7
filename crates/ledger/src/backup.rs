//! Backups: copies of the whole ledger, each one file.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::{
    connection::Ledger,
    copy::{MADE_AT, copy_to_file, remove_unfinished_copies},
    error::{Error, Result},
    handles::FolderRead,
    schema::{format_of, migrations},
    sql::{Sql, Time, first},
};

impl Ledger {
    pub fn back_up(&self, to: &Path, at: Time) -> Result<()> {
        self.read_long(|db| copy_to_file(db.connection, to, at))
    }

    /// Removes what a process that was killed while backing up left in the folder.
    pub fn remove_unfinished_backups(folder: &Path) {
        remove_unfinished_copies(folder);
    }

    /// As large as a backup of it.
    pub fn size_in_bytes(&self) -> Result<u64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        self.read(|db| db.connection.one(sql, [], first::<i64>)).map(i64::unsigned_abs)
    }

    /// Checks a backup without changing it, and returns when it was made. For a plain copy of a ledger, that is its last sale.
    pub fn check_backup(path: &Path) -> Result<Time> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let db = FolderRead::new(&connection);
        match format_of(&connection)? {
            0 => return Err(Error::Damaged),
            format if format > migrations().len() => return Err(Error::TooNew),
            _ if connection.one("PRAGMA integrity_check(1)", [], first::<String>)? != "ok" => {
                return Err(Error::Damaged);
            }
            _ => {}
        }
        let last_sale =
            connection.one("SELECT coalesce(max(sold_at), 0) FROM sales", [], first).map_err(|_| Error::Damaged)?;
        Ok(db.setting(MADE_AT)?.or(Time::from_timestamp_millis(last_sale)).unwrap_or_default())
    }

    /// Copies a checked backup to `to`, and opens the copy.
    pub fn open_copy(backup: &Path, to: &Path) -> Result<Self> {
        copy_to_file(&Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_ONLY)?, to, Time::default())?;
        let ledger = Self::open(to)?;
        ledger.write(|tx| tx.clear_setting(MADE_AT))?;
        Ok(ledger)
    }
}
