//! Where a data folder is, and the locks on it.

use std::{
    fs,
    fs::{File, TryLockError},
    io,
    ops::Deref,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use sello_core::message;
use sello_runtime::{Error, Result};
use sello_system::{places, privacy};

const WORKERS_LOCK: &str = "workers.lock";
/// Looking whether that lock is held takes it for a moment.
const LONGEST_GLANCE: Duration = Duration::from_millis(50);

#[derive(Debug, Clone)]
pub struct FolderPath(PathBuf);

impl FolderPath {
    pub(crate) const LEDGER: &str = "ledger.db";
    pub(crate) const DEMO_AUTHORITY: &str = "demo-authority.db";
    pub(crate) const MASTER_KEY: &str = "master.key";
    /// How the name of every witness starts.
    pub(crate) const WITNESS: &str = "witness-";

    /// `path`, or else the platform's data folder.
    pub fn at(path: Option<PathBuf>) -> Result<Self> {
        let path = path.or_else(places::data_folder);
        path.map(Self).ok_or_else(|| Error::Internal(message!("data-folder-unknown")))
    }

    pub fn has_ledger(&self) -> bool {
        self.join(Self::LEDGER).exists()
    }

    /// Whether a ledger has run in it, even if that is gone.
    pub fn has_witness(&self) -> bool {
        let mut entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.any(|entry| entry.file_name().to_string_lossy().starts_with(Self::WITNESS))
    }

    pub fn create(&self) -> Result<()> {
        privacy::create_folder(&self.0).map_err(|error| self.unusable(&error))
    }

    /// Held by the one process that runs this folder's workers. The system releases it when that process dies.
    pub(crate) fn lock(&self) -> Result<File> {
        let file = self.lock_file(WORKERS_LOCK)?;
        let once_more = |_| {
            thread::sleep(LONGEST_GLANCE);
            file.try_lock()
        };
        match file.try_lock().or_else(once_more) {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::conflict(
                "already_running",
                message!("already-running", folder = self.display().to_string()),
            )),
            Err(TryLockError::Error(error)) => Err(self.unusable(&error)),
        }
    }

    /// Whether a process runs this folder's workers.
    pub(crate) fn is_in_use(&self) -> Result<bool> {
        let file = match File::open(self.join(WORKERS_LOCK)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            opened => opened.map_err(|error| self.unusable(&error))?,
        };
        Ok(matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Held while products or a tax table are staged. It waits for any other such job, also one of another process.
    pub(crate) fn lock_for_long_job(&self) -> Result<File> {
        let file = self.lock_file("imports.lock")?;
        file.lock().map_err(|error| self.unusable(&error))?;
        Ok(file)
    }

    /// It is not emptied, which Windows may refuse while another process has it locked.
    fn lock_file(&self, name: &str) -> Result<File> {
        let opened = File::options().write(true).create(true).truncate(false).open(self.join(name));
        opened.map_err(|error| self.unusable(&error))
    }

    pub(crate) fn unusable(&self, error: &io::Error) -> Error {
        Error::Internal(message!(
            "data-folder-unusable",
            folder = self.display().to_string(),
            error = error.to_string()
        ))
    }
}

impl Deref for FolderPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}
