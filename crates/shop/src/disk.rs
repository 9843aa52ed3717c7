//! Keeps room on the disk for sales, and says when it is running out.

use std::path::Path;

use sello_fiscal::Notice;

use crate::{Error, Result, shop::Services};

/// A sale is refused while there is still room to record what becomes of those before it.
const RESERVE_BYTES: u64 = 16 << 20;
/// What a backup or an import must leave for sales, on top of that: a busy week's.
const LEFT_FOR_SALES_BYTES: u64 = 64 << 20;
/// Weeks of selling, so there is time to act.
const WARNING_BYTES: u64 = 500 << 20;

impl Services {
    /// `None` if it cannot be told, which stops nothing.
    fn free_bytes(&self) -> Option<u64> {
        self.host.free_bytes(&self.folder.as_ref()?.0)
    }

    pub(crate) fn check_room_for_a_sale(&self) -> Result<()> {
        match self.free_bytes() {
            Some(free) if free < RESERVE_BYTES => Err(Error::Storage("the disk is full".into())),
            _ => Ok(()),
        }
    }

    /// For anything that can wait. `place` may be on any disk.
    pub(crate) fn check_room_to_spare(&self, place: &Path, bytes: u64) -> Result<()> {
        let needed = bytes + RESERVE_BYTES + LEFT_FOR_SALES_BYTES;
        let Some(free) = place.ancestors().find_map(|it| self.host.free_bytes(it)).filter(|free| *free < needed) else {
            return Ok(());
        };
        let (free, needed) = (free >> 20, needed.div_ceil(1 << 20));
        let message = format!("The disk has {free} MB free, and this needs {needed} MB. Free some space.");
        Err(Error::conflict("disk_full", message))
    }

    pub(crate) fn disk_notice(&self) -> Option<Notice> {
        let free = self.free_bytes().filter(|free| *free < WARNING_BYTES)? >> 20;
        let message =
            format!("The disk is filling up: {free} MB are left. Sales stop when it is full, so free some space now.");
        Some(Notice::warning("disk_filling", message))
    }
}
