//! Backups: copies of the whole ledger, each one file.

use std::path::Path;

use crate::{
    connection::Ledger,
    copy::{copy_to_file, remove_unfinished_copies, size_of},
    error::Result,
    sql::Time,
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
        self.read(|db| size_of(db.connection))
    }
}
