//! Whether the backups are working, for every tenant's screens.

use sello_core::{Message, message, sale::Environment};
use sello_fiscal::Notice;
use tokio::sync::watch;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct BackupHealth {
    /// Why the last automatic backup failed, if it did.
    pub copy_trouble: Option<Message>,
    /// The same for the trail.
    pub trail_trouble: Option<Message>,
    pub is_on_data_drive: bool,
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

    pub fn trouble(&self) -> Option<Message> {
        let error = self.copy_trouble.as_ref().or(self.trail_trouble.as_ref())?;
        Some(message!("backups-failing", error = error.clone()))
    }

    pub fn notice(&self, environment: Environment) -> Option<Notice> {
        match self.trouble() {
            Some(trouble) => Some(Notice::warning("backup_failed", trouble)),
            None if self.is_on_data_drive && environment == Environment::Production => {
                Some(Notice::warning("backup_on_data_drive", message!("backups-on-data-drive")))
            }
            None => None,
        }
    }
}
