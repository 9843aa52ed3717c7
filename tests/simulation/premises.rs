//! A shop whose ledger is in files, and what can befall those while the till is off.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fastrand::Rng;
use sello_ledger::Ledger;
use sello_shop::{BackupPlan, MachineManager, RestoreRequest, open_ledger, restore};
use tempfile::TempDir;

use crate::{
    doubles::{Double, Sample},
    world::World,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mishap {
    /// Someone restores an old backup over a ledger that is whole.
    Restored,
    /// The folder is copied to another computer, and used there.
    FolderCopied,
    BackupCopiedOver,
    LogDamaged,
    Emptied,
    /// The whole folder is put back to an earlier day.
    FolderPutBack,
    /// A new computer is given a backup and, if that drive is at hand, the trail.
    DiskDied,
}

pub const HARMLESS: [Mishap; 2] = [Mishap::Restored, Mishap::FolderCopied];
/// While a witness survives, nothing is undone or done twice.
pub const WITNESSED: [Mishap; 4] =
    [Mishap::BackupCopiedOver, Mishap::LogDamaged, Mishap::Emptied, Mishap::FolderPutBack];
/// These leave the witnesses behind, or bring back what came before that.
pub const BLINDING: [Mishap; 3] = [Mishap::DiskDied, Mishap::BackupCopiedOver, Mishap::FolderCopied];

impl Mishap {
    pub fn name(self) -> &'static str {
        match self {
            Self::Restored => "restored",
            Self::FolderCopied => "folder_copied",
            Self::BackupCopiedOver => "backup_copied_over",
            Self::LogDamaged => "log_damaged",
            Self::Emptied => "emptied",
            Self::FolderPutBack => "folder_put_back",
            Self::DiskDied => "disk_died",
        }
    }
}

pub struct Premises {
    root: TempDir,
    computers: u32,
    /// Oldest first.
    backups: Vec<PathBuf>,
    /// This computer's data folder on earlier days.
    snapshots: Vec<PathBuf>,
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to)
        } else {
            fs::copy(entry.path(), to).map(drop).unwrap()
        }
    }
}

impl Premises {
    /// With one shop, which backs up to another drive.
    pub fn open(sample: Sample, seed: u64) -> (Self, World) {
        // A flush costs nothing in memory, and no real power goes here.
        let root = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        let mut premises = Self { root, computers: 0, backups: Vec::new(), snapshots: Vec::new() };
        let mut world = World::new(seed);
        *world.double.lock() = Double::of(sample.regime, seed);
        premises.move_to_new_computer(&world);
        premises.start(&mut world);
        sample.open(&world.inspector());
        fs::create_dir(premises.usb()).unwrap();
        let plan = BackupPlan { folder: Some(premises.usb()), ..BackupPlan::default() };
        world.inspector().backups.set_plan(&plan, &MachineManager::command_line()).unwrap();
        (premises, world)
    }

    pub fn data(&self) -> PathBuf {
        self.root.path().join(format!("computer-{}/data", self.computers))
    }

    /// The witnesses of an earlier computer are out of reach.
    pub fn has_changed_computers(&self) -> bool {
        self.computers > 1
    }

    fn usb(&self) -> PathBuf {
        self.root.path().join("usb")
    }

    pub fn plug_backup_drive(&self, is_in: bool) {
        let drawer = self.root.path().join("drawer");
        let _ = if is_in { fs::rename(drawer, self.usb()) } else { fs::rename(self.usb(), drawer) };
    }

    fn move_to_new_computer(&mut self, world: &World) {
        self.computers += 1;
        self.snapshots.clear();
        let witnesses = self.data().with_file_name("witnesses");
        [self.data(), witnesses.clone()].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        let mut state = world.state.lock();
        (state.folder, state.witness_folder) = (Some(self.data()), Some(witnesses));
        state.machine_id = self.computers.to_string();
    }

    /// Keeps a backup and a copy of the whole folder, for a later mishap.
    pub fn keep_copies(&mut self, world: &World) {
        let backup = self.root.path().join(format!("kept/{}.db", self.backups.len()));
        world.ledger.back_up(&backup, world.now()).unwrap();
        let snapshot = backup.with_extension("folder");
        copy_folder(&self.data(), &snapshot);
        self.backups.push(backup);
        self.snapshots.push(snapshot);
    }

    /// Leaves the files as a killed process would: closing the ledger would fold its log in.
    pub fn kill(&self, world: &mut World) {
        let [data, as_killed] = [self.data(), self.root.path().join("as-killed")];
        copy_folder(&data, &as_killed);
        world.ledger = Ledger::in_memory().unwrap();
        fs::remove_dir_all(&data).unwrap();
        fs::rename(as_killed, data).unwrap();
    }

    /// Opens the folder as the program does when it starts.
    pub fn start(&self, world: &mut World) {
        let _ = fs::remove_file(self.data().join("ledger.db-shm"));
        world.ledger = open_ledger(&world.parts()).unwrap().0;
    }

    /// The till is off.
    pub fn suffer(&mut self, mishap: Mishap, world: &World, rng: &mut Rng) {
        let ledger = self.data().join("ledger.db");
        let log = self.data().join("ledger.db-wal");
        let backup = rng.choice(&self.backups).unwrap().clone();
        let request = RestoreRequest { backup: backup.clone(), ..RestoreRequest::default() };
        match mishap {
            Mishap::Restored => drop(restore(&world.parts(), &request).unwrap()),
            Mishap::FolderCopied => {
                let original = self.data();
                self.move_to_new_computer(world);
                copy_folder(&original, &self.data());
            }
            Mishap::BackupCopiedOver => fs::copy(backup, ledger).map(drop).unwrap(),
            Mishap::LogDamaged => {
                let mut bytes = fs::read(&log).unwrap_or_default();
                rng.choice(0..bytes.len()).into_iter().for_each(|at| bytes[at] ^= 1 << rng.u8(..8));
                fs::write(log, bytes).unwrap();
            }
            Mishap::Emptied => {
                self.plug_backup_drive(true);
                fs::write(ledger, "").unwrap();
                // With no backup in its folder yet, the till would ask for one.
                if !self.usb().join("trail").exists() {
                    restore(&world.parts(), &request).unwrap();
                }
            }
            Mishap::FolderPutBack => {
                fs::remove_dir_all(self.data()).unwrap();
                copy_folder(rng.choice(&self.snapshots).unwrap(), &self.data());
            }
            Mishap::DiskDied => {
                self.move_to_new_computer(world);
                restore(&world.parts(), &request).unwrap();
            }
        }
    }
}
