//! The master key in the system's keychain.

use std::{fs, io};

use keyring::Entry;
use sello_shop::{FolderPath, KeyStore};

/// Names the entry. It is kept in the folder, so a folder that is moved keeps its key.
const NAME_FILE: &str = "keychain-entry";

pub struct Keychain(pub FolderPath);

fn with_entry<T>(name: &str, call: impl FnOnce(Entry) -> keyring::Result<T>) -> io::Result<T> {
    Entry::new("Sello", name).and_then(call).map_err(io::Error::other)
}

impl Keychain {
    pub fn is_in_use(&self) -> bool {
        self.entry_name().is_some()
    }

    fn entry_name(&self) -> Option<String> {
        fs::read_to_string(self.0.join(NAME_FILE)).ok()
    }
}

impl KeyStore for Keychain {
    fn may_prompt(&self) -> bool {
        true
    }

    fn load(&self) -> io::Result<Option<String>> {
        let Some(name) = self.entry_name() else { return Ok(None) };
        with_entry(&name, |entry| match entry.get_password() {
            Err(keyring::Error::NoEntry) => Ok(None),
            found => found.map(Some),
        })
    }

    fn save(&self, keys: &str) -> io::Result<()> {
        let known = self.entry_name();
        let name = known.clone().unwrap_or_else(|| format!("Master key {}", uuid::Uuid::now_v7()));
        with_entry(&name, |entry| entry.set_password(keys))?;
        if known.is_none() {
            let path = self.0.join(NAME_FILE);
            fs::write(&path, name)?;
            fs::File::options().write(true).open(path)?.sync_all()?;
        }
        Ok(())
    }
}
