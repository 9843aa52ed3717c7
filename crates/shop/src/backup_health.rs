//! Whether the backups are working, for every tenant's screens.

use sello_core::{Message, message, sale::Environment};
use sello_fiscal::Notice;
use sello_runtime::{Error, Result};
use tokio::sync::watch;

const LEDGER_BEHIND: &str = "ledger_behind";

#[derive(Clone, Default, PartialEq)]
pub(crate) struct BackupHealth {
    /// Why the last automatic backup failed, if it did.
    pub copy_trouble: Option<Message>,
    /// The same for the trail.
    pub trail_trouble: Option<Message>,
    pub is_on_data_drive: bool,
    /// The backup folder has shown that the ledger is behind its own past. Only a new start puts that right.
    pub is_ledger_behind: bool,
}

impl BackupHealth {
    /// Wakes those who watch it only if it differs.
    pub fn change(health: &watch::Sender<Self>, change: impl FnOnce(&mut Self)) {
        health.send_if_modified(|health| {
            let before = health.clone();
            change(health);
            *health != before
        });
    }

    /// The next number may have been used already.
    pub fn check_not_behind(&self) -> Result<()> {
        if self.is_ledger_behind {
            Err(Error::conflict(LEDGER_BEHIND, message!("ledger-behind-trail")))
        } else {
            Ok(())
        }
    }

    pub fn trouble(&self) -> Option<Message> {
        let error = self.copy_trouble.as_ref().or(self.trail_trouble.as_ref())?;
        Some(message!("backups-failing", error = error.clone()))
    }

    pub fn notice(&self, environment: Environment) -> Option<Notice> {
        if let Err(behind) = self.check_not_behind() {
            return Some(Notice { code: LEDGER_BEHIND, message: behind.message(), blocks: true });
        }
        match self.trouble() {
            Some(trouble) => Some(Notice::warning("backup_failed", trouble)),
            None if self.is_on_data_drive && environment == Environment::Production => {
                Some(Notice::warning("backup_on_data_drive", message!("backups-on-data-drive")))
            }
            None => None,
        }
    }
}
