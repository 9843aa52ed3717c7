//! The machine's clocks, randomness and disks, which the simulation replaces.

use std::{
    env,
    path::{Path, PathBuf},
};

use sello_core::clock::MachineTime;
use uuid::Uuid;

use crate::error::{Error, Result};

pub trait Host: Send + Sync {
    fn clocks(&self) -> MachineTime;

    fn fill_random(&self, bytes: &mut [u8]) -> Result<()>;

    /// On the disk that holds `path`, if that exists.
    fn free_bytes(&self, path: &Path) -> Option<u64>;

    /// The same for two paths on one drive. `None` if the path is not there.
    fn drive_of(&self, path: &Path) -> Option<String>;

    /// Tells this computer from others. It is empty if the system has none.
    fn machine_id(&self) -> String;

    /// A folder that stays behind when a data folder is copied or put back. It may not exist yet.
    fn witness_folder(&self) -> Option<PathBuf>;
}

impl dyn Host {
    pub fn random<const N: usize>(&self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill_random(&mut bytes)?;
        Ok(bytes)
    }

    pub fn new_id(&self) -> Result<Uuid> {
        let now_ms = self.clocks().system.timestamp_millis().unsigned_abs();
        Ok(uuid::Builder::from_unix_timestamp_millis(now_ms, &self.random()?).into_uuid())
    }

    pub fn new_secret(&self, prefix: &str) -> Result<String> {
        Ok(format!("{prefix}{}", hex::encode(self.random::<24>()?)))
    }

    pub fn jitter(&self) -> Result<fastrand::Rng> {
        Ok(fastrand::Rng::with_seed(u64::from_le_bytes(self.random()?)))
    }
}

/// Its monotonic clock counts sleep, which `std::time::Instant` does not everywhere.
pub struct Machine {
    started: boot_time::Instant,
}

impl Default for Machine {
    fn default() -> Self {
        Self { started: boot_time::Instant::now() }
    }
}

impl Host for Machine {
    fn clocks(&self) -> MachineTime {
        MachineTime { system: chrono::Utc::now(), monotonic: self.started.elapsed() }
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<()> {
        getrandom::fill(bytes).map_err(Error::internal)
    }

    fn free_bytes(&self, path: &Path) -> Option<u64> {
        fs4::available_space(path).ok()
    }

    #[cfg(unix)]
    fn drive_of(&self, path: &Path) -> Option<String> {
        Some(std::os::unix::fs::MetadataExt::dev(&path.metadata().ok()?).to_string())
    }

    #[cfg(not(unix))]
    fn drive_of(&self, path: &Path) -> Option<String> {
        Some(path.canonicalize().ok()?.components().next()?.as_os_str().to_string_lossy().into_owned())
    }

    fn machine_id(&self) -> String {
        machine_uid::get().unwrap_or_default()
    }

    fn witness_folder(&self) -> Option<PathBuf> {
        let chosen = env::var_os("SELLO_WITNESS").filter(|chosen| !chosen.is_empty());
        chosen.map(PathBuf::from).or_else(sello_system::places::witness_folder)
    }
}
