//! How each connection to a ledger is set up.

use std::{path::Path, thread, time::Duration};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use crate::{
    error::{Error, Result},
    schema::{FORMAT, format_of},
    threads::blocking,
    writer::LONG_LOG_PAGES,
};

/// How long to wait for another process, such as the command line, to finish its write.
const BUSY_WAIT: Duration = Duration::from_secs(5);
/// SQLite's own wait backs off to 100 ms, and would miss the gaps between the steps of another process's import.
pub(crate) const BUSY_POLL: Duration = Duration::from_millis(1);
/// A sale changes a row or two on each of some fifty pages, and each is logged whole. It holds for new files only.
const PAGE_BYTES: u32 = 2_048;

/// Readies the one connection that writes.
pub(crate) fn connect(mut writer: Connection) -> Result<Connection> {
    tune(&mut writer)?;
    writer.pragma_update(None, "page_size", PAGE_BYTES)?;
    // A commit folds the log into the file only where no task does, as in a command.
    writer.pragma_update(None, "wal_autocheckpoint", 3 * LONG_LOG_PAGES)?;
    writer.execute_batch("PRAGMA journal_size_limit = 52000000")?;
    // NORMAL may undo a commit after a power cut, and so reuse a receipt number.
    writer.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    if format_of(&writer)? > FORMAT { Err(Error::TooNew) } else { Ok(writer) }
}

pub(crate) fn open_reader(path: &Path) -> Result<Connection> {
    let mut reader =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    tune(&mut reader)?;
    // Every commit empties a reader's cache, so a large one would only hold memory.
    reader.execute_batch("PRAGMA cache_size = -256")?;
    Ok(reader)
}

pub(crate) fn tune(connection: &mut Connection) -> Result<()> {
    // Otherwise SQLite plans a statement anew for each value that is bound to it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(256);
    Ok(connection.busy_handler(Some(wait_if_busy))?)
}

pub(crate) fn wait_if_busy(tries: i32) -> bool {
    blocking(|| thread::sleep(BUSY_POLL));
    BUSY_POLL * tries.unsigned_abs() < BUSY_WAIT
}
