//! A ledger or a backup that is only looked at. It may be of any format, and nothing is written to its disk.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, config::DbConfig};
use url::Url;
use uuid::Uuid;

use crate::{
    checksum,
    connection::Ledger,
    copy::{MADE_AT, copy_pages, copy_to_file, size_of},
    error::{Error, Result},
    handles::FolderRead,
    journal::Place,
    marks::{Deed, Mark},
    schema::{FIRST_FORMAT_WITH_NODES, FORMAT, format_of},
    sql::{Sql, Time, first},
    tuning::tune,
};

/// It shows one snapshot for as long as it lives.
pub struct LedgerFile {
    path: PathBuf,
    connection: Connection,
    format: usize,
}

impl LedgerFile {
    pub fn open(path: &Path) -> Result<Self> {
        match Self::through(path, open_shared(path)) {
            Err(error) if error.is_storage_fault() && path.is_file() => Self::through(path, open_alone(path)),
            opened => opened,
        }
    }

    fn through(path: &Path, connection: Result<Connection>) -> Result<Self> {
        let mut connection = connection?;
        tune(&mut connection)?;
        connection.execute_batch("PRAGMA temp_store = MEMORY; BEGIN")?;
        let format = format_of(&connection)?;
        if format > FORMAT {
            return Err(Error::TooNew);
        }
        Ok(Self { path: path.into(), connection, format })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn format(&self) -> usize {
        self.format
    }

    /// It has no tables, as a file of no bytes has none.
    pub fn is_blank(&self) -> bool {
        self.format == 0
    }

    /// `None` for an earlier format, whose tables are not today's.
    pub fn current(&self) -> Option<FolderRead<'_>> {
        (self.format == FORMAT).then(|| self.any_format())
    }

    /// Only tenants and the folder's settings are stored alike in every format.
    pub fn any_format(&self) -> FolderRead<'_> {
        FolderRead::new(&self.connection)
    }

    /// None if they cannot be read.
    pub fn tenant_ids(&self) -> Vec<Uuid> {
        self.any_format().tenant_ids().unwrap_or_default()
    }

    /// `None` for an earlier format, or a journal that cannot be read.
    pub fn last_place(&self) -> Option<Place> {
        self.current()?.last_place().ok()
    }

    pub fn has_reached(&self, mark: &Mark) -> Result<bool> {
        Ok(self.format >= FIRST_FORMAT_WITH_NODES && self.any_format().has_reached(mark)?)
    }

    /// Those that write its tenants' journals.
    pub fn node_ids(&self) -> Result<Vec<Uuid>> {
        let marks = if self.format >= FIRST_FORMAT_WITH_NODES { self.any_format().marks()? } else { Vec::new() };
        Ok(marks.iter().map(|mark| mark.node_id).collect())
    }

    /// `None` unless it is marked as a backup.
    pub fn made_at(&self) -> Result<Option<Time>> {
        self.any_format().setting(MADE_AT)
    }

    /// Shows `look` each deed that can still be read, with its tenant.
    pub fn walk_deeds(&self, look: impl FnMut(Uuid, Deed) -> Result<()>) -> Result<()> {
        self.any_format().walk_deeds(look)
    }

    /// Fails if the file is not as it was written. A file that has no checksum is checked as far as SQLite can.
    pub fn check_file(&self) -> Result<()> {
        let is_as_written = if checksum::is_present(&self.path) {
            checksum::matches(&self.path).unwrap_or(false)
        } else {
            self.connection.one("PRAGMA integrity_check(1)", [], first::<String>)? == "ok"
        };
        if is_as_written && !self.is_blank() { Ok(()) } else { Err(Error::Damaged) }
    }

    pub fn size_in_bytes(&self) -> Result<u64> {
        size_of(&self.connection)
    }

    pub fn back_up(&self, to: &Path, at: Time) -> Result<()> {
        copy_to_file(&self.connection, to, at)
    }

    /// Copies it to a new file, and opens that as a ledger of today's format that is no backup.
    pub fn copy_as_ledger(&self, to: &Path) -> Result<Ledger> {
        drop(copy_pages(&self.connection, to)?);
        let ledger = Ledger::open_copy(to)?;
        ledger.write(|tx| tx.clear_setting(MADE_AT))?;
        Ok(ledger)
    }
}

fn open_shared(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY;
    match path.canonicalize().ok().filter(|_| checksum::is_present(path)).map(Url::from_file_path) {
        // A backup has no log. One that lies beside it is another ledger's, and must not be played into it.
        Some(Ok(url)) => Ok(Connection::open_with_flags(
            format!("{}?immutable=1", sqlite_uri(&url)),
            flags | OpenFlags::SQLITE_OPEN_URI,
        )?),
        _ => Ok(Connection::open_with_flags(path, flags)?),
    }
}

/// SQLite refuses a host in a URI, and takes a Windows share as part of the path.
fn sqlite_uri(file: &Url) -> String {
    file.host_str().map_or_else(|| file.to_string(), |host| format!("file:////{host}{}", file.path()))
}

/// Readers share a log through a file beside it, for which a full disk has no room. A sole reader needs none.
fn open_alone(path: &Path) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA query_only = ON")?;
    Ok(connection)
}
