//! Continuous backup: every few seconds, the ledger's new records are added to the trail in the backup folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use derive_new::new;
use parking_lot::Mutex;
use sello_core::{label, message};
use sello_ledger::{FolderRead, Ledger, Statement, Testimony, TrailFile, TrailWriter, Witness, blocking};
use sello_runtime::{Error, Host, Result, Tasks};
use tokio::sync::watch;

use crate::{
    backup_health::BackupHealth,
    disk::Disk,
    folder::{
        backup_plan::{BackupPlan, trail_in},
        backups::{Backups, ends_of_backups},
        location::{Location, Residence},
    },
    folder_path::FolderPath,
};

const GAP: Duration = Duration::from_secs(5);
/// A failed try may have copied the whole ledger, so the next one waits longer, unless it only found no folder.
const GAP_AFTER_TROUBLE: Duration = Duration::from_secs(30);
/// This often the trail is read back, which mends it if it was damaged and drops what no backup needs.
const READ_BACK_GAP: Duration = Duration::from_secs(3_600);

#[derive(new)]
pub(super) struct Trail {
    ledger: Ledger,
    host: Arc<dyn Host>,
    tasks: Tasks,
    disk: Disk,
    data_folder: FolderPath,
    backups: Arc<Backups>,
    health: watch::Sender<BackupHealth>,
    #[new(default)]
    open: Mutex<Option<OpenTrail>>,
}

/// The backup that a trail follows.
#[derive(Clone, Copy)]
enum Base {
    MadeIfNeeded,
    OnlyIfThere,
}

struct OpenTrail {
    backup_folder: PathBuf,
    writer: TrailWriter,
    witness: Witness,
    /// On the monotonic clock.
    opened_at: Duration,
}

impl Trail {
    pub async fn run(self: Arc<Self>) {
        let mut written = None;
        loop {
            let version = self.ledger.version().ok();
            let outcome = if version.is_some() && version == written {
                Ok(())
            } else {
                blocking(|| self.extend(Base::MadeIfNeeded))
            };
            if outcome.is_ok() && self.health.borrow().trail_trouble.is_some() {
                self.backups.look_again();
            }
            BackupHealth::change(&self.health, |health| {
                health.trail_trouble = outcome.as_ref().err().map(Error::message)
            });
            written = version.filter(|_| outcome.is_ok());
            if !self
                .tasks
                .pause(if matches!(outcome, Ok(()) | Err(Error::Invalid(_))) { GAP } else { GAP_AFTER_TROUBLE })
                .await
            {
                break;
            }
        }
    }

    /// Adds the last commits of a process that is stopping. It begins no backup for that.
    pub fn finish(&self) {
        if let Err(error) = self.extend(Base::OnlyIfThere) {
            tracing::warn!(%error, "the trail lacks the last records");
        }
    }

    fn extend(&self, base: Base) -> Result<()> {
        let plan = self.ledger.read(BackupPlan::of)?;
        self.backups.note_drive(&plan)?;
        if self.ledger.read(|db| db.tenant_ids())?.is_empty() {
            return Ok(());
        }
        let backup_folder = plan.folder_for(&self.data_folder);
        let now = self.host.clocks().monotonic;
        let mut slot = self.open.lock();
        if let Some(mut open) = slot.take()
            && open.backup_folder == backup_folder
            && now < open.opened_at + READ_BACK_GAP
            && self.add_batches(&mut open).is_ok()
        {
            *slot = Some(open);
            return Ok(());
        }
        plan.check_folder()?;
        let mut open = self.open_in(backup_folder, base)?;
        self.add_batches(&mut open)?;
        *slot = Some(open);
        Ok(())
    }

    fn open_in(&self, backup_folder: PathBuf, base: Base) -> Result<OpenTrail> {
        let folder = trail_in(&backup_folder);
        let witness = Location::of(&*self.host, &self.data_folder).witness_in(&folder);
        if self.ledger.read(|db| is_behind(db, &witness))? {
            BackupHealth::change(&self.health, |health| health.is_ledger_behind = true);
        }
        self.health.borrow().check_not_behind()?;
        let base = match base {
            Base::MadeIfNeeded => self.backups.end_of_newest_or_new(&backup_folder)?,
            Base::OnlyIfThere => self.backups.end_of_newest(&backup_folder)?,
        };
        let base = base.ok_or(Error::NotFound(label!("noun-backup")))?;
        fs::create_dir_all(&folder).map_err(unwritable)?;
        if let Some(oldest) = ends_of_backups(&backup_folder).min() {
            TrailFile::remove_up_to(&folder, oldest).map_err(unwritable)?;
        }
        let witness = Witness::new(vec![witness]);
        let writer = self.ledger.read(|db| TrailWriter::resume(&folder, base, db))?;
        Ok(OpenTrail { backup_folder, writer, witness, opened_at: self.host.clocks().monotonic })
    }

    fn add_batches(&self, open: &mut OpenTrail) -> Result<()> {
        let end = self.ledger.read(|db| db.last_place())?;
        loop {
            self.disk.check_room_to_spare_at(&open.backup_folder, 0)?;
            let marks = self.ledger.read(|db| open.writer.add_batch(db, self.host.clocks().system))?;
            let Some(marks) = marks else { break };
            open.witness.tell(marks.into_iter().map(Statement::Reached)).map_err(unwritable)?;
            // Tills that never pause must not keep this from ending.
            if open.writer.reached() >= end {
                break;
            }
        }
        open.writer.flush()?;
        open.witness.trim().map_err(unwritable)
    }
}

/// A drive that was away at the start may be the only one to know that the whole computer was put back.
fn is_behind(db: &FolderRead, witness: &Path) -> Result<bool> {
    let outlived = Residence::of(db)?.map(|residence| residence.outlived).unwrap_or_default();
    let tenant_ids = db.tenant_ids()?;
    for mark in Testimony::read(witness).furthest_marks() {
        if tenant_ids.contains(&mark.tenant_id) && !outlived.contains(&mark.node_id) && !db.has_reached(mark)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn unwritable(error: std::io::Error) -> Error {
    Error::Internal(message!("backup-unwritable", error = error.to_string()))
}
