//! Where a ledger is at home, and where the witnesses of that place are.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use sello_ledger::{FolderRead, FolderWrite};
use sello_runtime::{Host, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::folder_path::FolderPath;

const RESIDENCE: &str = "residence";

/// One data folder on one computer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Location {
    /// A digest, since a computer's own id is not meant to travel.
    machine: String,
    folder: String,
}

/// What a ledger knows of where it runs.
#[derive(Serialize, Deserialize)]
pub(super) struct Residence {
    pub location: Location,
    /// The nodes that are done with. Their marks no longer show this ledger to be behind.
    pub outlived: BTreeSet<Uuid>,
}

fn short_digest(text: &str) -> String {
    hex::encode(&Sha256::digest(format!("sello {text}"))[..8])
}

impl Location {
    pub fn of(host: &dyn Host, folder: &FolderPath) -> Self {
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_path_buf());
        Self { machine: short_digest(&host.machine_id()), folder: real.to_string_lossy().into_owned() }
    }

    /// Whether it is on the same computer as `here`, and has no ledger any more.
    pub fn is_vacated(&self, here: &Self) -> bool {
        self.machine == here.machine && !Path::new(&self.folder).join(FolderPath::LEDGER).exists()
    }

    /// Its witness in that folder, which may hold those of other locations too.
    pub fn witness_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}{}", FolderPath::WITNESS, short_digest(&format!("{} {}", self.machine, self.folder))))
    }

    /// The witness that stays behind when the data folder is put back to an earlier day.
    pub fn outer_witness(&self, host: &dyn Host) -> Option<PathBuf> {
        host.witness_folder().map(|folder| self.witness_in(&folder))
    }

    /// The witnesses in that folder that are not its own.
    pub fn other_witnesses_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let witnesses = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(FolderPath::WITNESS));
        let mut others: Vec<_> = witnesses.map(|entry| entry.path()).collect();
        others.retain(|path| *path != self.witness_in(folder));
        others.sort();
        others
    }
}

impl Residence {
    /// `None` for a ledger that this release has not run on yet.
    pub fn of(db: &FolderRead) -> Result<Option<Self>> {
        Ok(db.setting(RESIDENCE)?)
    }

    pub fn save(&self, tx: &FolderWrite) -> Result<()> {
        Ok(tx.set_setting(RESIDENCE, self)?)
    }
}
