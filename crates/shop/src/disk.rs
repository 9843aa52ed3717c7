//! Keeps room on the disk for sales, and says when it is running out.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use derive_new::new;
use sello_core::message;
use sello_fiscal::Notice;
use sello_runtime::{Error, Host, Result};

/// A sale is refused while there is still room to record what becomes of those before it.
const RESERVE_BYTES: u64 = 16 << 20;

/// What a backup or an import must leave for sales, on top of that: a busy week's.
const LEFT_FOR_SALES_BYTES: u64 = 64 << 20;

/// Weeks of selling, so there is time to act.
const WARNING_BYTES: u64 = 500 << 20;

/// Where Linux and macOS put drives that are plugged in, themselves or in a folder for each user.
const MOUNT_FOLDERS: [&str; 4] = ["/media", "/run/media", "/mnt", "/Volumes"];

#[derive(Clone, new)]
pub(crate) struct Disk {
    host: Arc<dyn Host>,
    /// `None` for a ledger in memory.
    folder: Option<PathBuf>,
}

impl Disk {
    /// `None` if it cannot be told, which stops nothing.
    fn free_bytes(&self) -> Option<u64> {
        self.host.free_bytes(self.folder.as_ref()?)
    }

    pub fn check_room_for_a_sale(&self) -> Result<()> {
        match self.free_bytes() {
            Some(free) if free < RESERVE_BYTES => Err(Error::Storage(message!("disk-is-full"))),
            _ => Ok(()),
        }
    }

    /// For anything that can wait, and goes into the data folder.
    pub fn check_room_to_spare(&self, bytes: u64) -> Result<()> {
        self.folder.as_ref().map_or(Ok(()), |folder| self.check_room_to_spare_at(folder, bytes))
    }

    /// `place` may be on any disk, and need not exist yet.
    pub fn check_room_to_spare_at(&self, place: &Path, bytes: u64) -> Result<()> {
        let needed = bytes + RESERVE_BYTES + LEFT_FOR_SALES_BYTES;
        match place.ancestors().find_map(|folder| self.host.free_bytes(folder)) {
            Some(free) if free < needed => {
                let message = message!("disk-too-full", free = free >> 20, needed = needed.div_ceil(1 << 20));
                Err(Error::conflict("disk_full", message))
            }
            _ => Ok(()),
        }
    }

    /// Whether `place`, which need not exist yet, is on the ledger's drive.
    pub fn also_holds(&self, place: &Path) -> bool {
        let own = self.folder.as_ref().and_then(|folder| self.host.drive_of(folder));
        own.is_some() && own == place.ancestors().find_map(|folder| self.host.drive_of(folder))
    }

    pub fn other_drives(&self) -> Vec<PathBuf> {
        let within = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_drive = |path: &Path| path.parent().is_some_and(|up| self.host.drive_of(up) != self.host.drive_of(path));
        let places = MOUNT_FOLDERS.iter().flat_map(|folder| within(Path::new(folder)));
        let places = places.flat_map(|place| if is_drive(&place) { vec![place] } else { within(&place).collect() });
        let all = places.filter(|it| is_drive(it)).chain(sello_system::places::lettered_drives());
        let mut drives: Vec<_> = all.filter(|it| it.is_dir() && !self.also_holds(it)).collect();
        drives.sort();
        drives
    }

    pub fn notice(&self) -> Option<Notice> {
        let free = self.free_bytes().filter(|free| *free < WARNING_BYTES)?;
        Some(Notice::warning("disk_filling", message!("disk-filling", free = free >> 20)))
    }
}
