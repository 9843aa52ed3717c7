//! The master keys at hand, and sealing and opening with them.

use std::{io, sync::Arc, time::Duration};

use parking_lot::{Mutex, MutexGuard};
use sello_core::{Invalid, message};
use sello_runtime::{
    Error, Host, Result,
    cipher::{self, Key, Nonce},
};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::vault::{
    keychain::{Held, Keychain},
    store::KeyStore,
};

const ID_BYTES: usize = 8;
/// An unlocked keychain answers well within this, and a locked one must not keep the till from opening.
const WAIT_AT_START: Duration = Duration::from_secs(2);
/// Time for a manager to type the keychain's password.
const WAIT_FOR_MANAGER: Duration = Duration::from_secs(30);

/// Whatever changes a file must run inside a ledger write, which keeps other processes out meanwhile. Only the one
/// process that runs the window has the keychain.
pub(crate) struct Vault {
    keychain: Option<Keychain>,
    files: Vec<Arc<dyn KeyStore>>,
    host: Arc<dyn Host>,
    known: Mutex<Vec<Key>>,
    rotation: Mutex<()>,
}

fn id_of(key: &Key) -> Vec<u8> {
    Sha256::digest(key)[..ID_BYTES].to_vec()
}

fn unusable(error: io::Error) -> Error {
    Error::Internal(message!("master-key-unusable", error = error.to_string()))
}

pub(super) fn keychain_locked() -> Invalid {
    Invalid::new("keychain_locked", message!("keychain-locked"))
}

fn parse(text: &str) -> Vec<Key> {
    text.lines().filter_map(|line| hex::FromHex::from_hex(line.trim()).ok()).collect()
}

fn write(keys: &[Key]) -> String {
    keys.iter().map(|key| hex::encode(key) + "\n").collect()
}

fn keys_in(file: &dyn KeyStore) -> io::Result<Vec<Key>> {
    Ok(parse(&file.load()?.unwrap_or_default()))
}

impl Vault {
    pub fn new(stores: Vec<Arc<dyn KeyStore>>, host: Arc<dyn Host>) -> Self {
        let (mut prompting, files): (Vec<_>, Vec<_>) = stores.into_iter().partition(|store| store.may_prompt());
        Self {
            keychain: prompting.pop().map(Keychain::new),
            files,
            host,
            known: Mutex::default(),
            rotation: Mutex::default(),
        }
    }

    /// Gives the keychain a moment to answer. Call it outside a ledger write.
    pub fn unlock(&self) {
        if let Some(keychain) = &self.keychain {
            keychain.read(WAIT_AT_START);
        }
    }

    /// There is a keychain, and it has not given up its keys.
    pub fn is_locked(&self) -> bool {
        self.keychain.as_ref().is_some_and(|keychain| !matches!(keychain.peek(), Held::Keys(_)))
    }

    pub(super) fn hold_for_rotation(&self) -> MutexGuard<'_, ()> {
        self.rotation.lock()
    }

    /// Waits for the keychain, and puts a first key there if it can. Call it before the ledger write that seals.
    pub fn prepare(&self) -> Result<()> {
        let Some(keychain) = &self.keychain else { return Ok(()) };
        match keychain.read(WAIT_FOR_MANAGER) {
            Held::Prompting => {
                let locked = keychain_locked();
                return Err(Error::conflict(locked.code, locked.message));
            }
            // If that fails, sealing makes a key in a file.
            Held::Keys(_) if self.stored_keys().is_empty() => {
                drop(keychain.save(write(&[self.host.random()?]), WAIT_FOR_MANAGER))
            }
            Held::Keys(_) | Held::Unavailable => {}
        }
        Ok(())
    }

    fn keychain_keys(&self) -> Vec<Key> {
        match self.keychain.as_ref().map(Keychain::peek) {
            Some(Held::Keys(keys)) => parse(&keys),
            _ => Vec::new(),
        }
    }

    fn stored_keys(&self) -> Vec<Key> {
        let in_files = self.files.iter().flat_map(|file| keys_in(&**file)).flatten();
        self.keychain_keys().into_iter().chain(in_files).collect()
    }

    pub fn seal(&self, owner: Uuid, secret: &[u8]) -> Result<Vec<u8>> {
        let key = self.stored_keys().first().copied().map_or_else(|| self.add_key_to_file(), Ok)?;
        let nonce: Nonce = self.host.random()?;
        Ok([id_of(&key), nonce.to_vec(), cipher::encrypt(&key, &nonce, owner, secret)?].concat())
    }

    /// `None` if the key is lost, or the secret is someone else's or was altered.
    pub fn open(&self, owner: Uuid, sealed: &[u8]) -> Option<Vec<u8>> {
        let (id, rest) = sealed.split_at_checked(ID_BYTES)?;
        let (nonce, ciphertext) = rest.split_first_chunk()?;
        let mut known = self.known.lock();
        if !known.iter().any(|key| id_of(key) == id) {
            *known = self.stored_keys();
        }
        let key = known.iter().find(|key| id_of(key) == id)?;
        cipher::decrypt(key, nonce, owner, ciphertext)
    }

    /// Makes a new key current and keeps the others, if the keys are in the keychain. Returns whether they are.
    pub fn add_key_to_keychain(&self) -> Result<bool> {
        let old = self.keychain_keys();
        let Some(keychain) = self.keychain.as_ref().filter(|_| !old.is_empty()) else { return Ok(false) };
        keychain.save(write(&[vec![self.host.random()?], old].concat()), WAIT_FOR_MANAGER).map_err(unusable)?;
        Ok(true)
    }

    /// The same in the first file that works.
    pub fn add_key_to_file(&self) -> Result<Key> {
        let key = self.host.random()?;
        let mut outcome = Err(io::Error::other("there is no key store"));
        for file in &self.files {
            outcome = outcome.or_else(|_| file.save(&write(&[vec![key], keys_in(&**file)?].concat())));
        }
        outcome.map(|()| key).map_err(unusable)
    }

    /// Destroys every key in a file but the current one and those that one of `sealed` still needs.
    pub fn drop_unused_keys_from_files(&self, sealed: &[Vec<u8>]) -> Result<()> {
        for file in &self.files {
            if let Some(kept) = self.still_needed(keys_in(&**file).unwrap_or_default(), sealed) {
                file.save(&kept).map_err(unusable)?;
            }
        }
        Ok(())
    }

    /// The same in the keychain.
    pub fn drop_unused_keys_from_keychain(&self, sealed: &[Vec<u8>]) -> Result<()> {
        match (&self.keychain, self.still_needed(self.keychain_keys(), sealed)) {
            (Some(keychain), Some(kept)) => keychain.save(kept, WAIT_FOR_MANAGER).map_err(unusable),
            _ => Ok(()),
        }
    }

    /// `None` if that is all of `keys`.
    fn still_needed(&self, keys: Vec<Key>, sealed: &[Vec<u8>]) -> Option<String> {
        let current = self.stored_keys().first().copied();
        let is_needed =
            |key: &&Key| Some(**key) == current || sealed.iter().any(|secret| secret.starts_with(&id_of(key)));
        let kept: Vec<Key> = keys.iter().filter(is_needed).copied().collect();
        (kept != keys).then(|| write(&kept))
    }
}

#[cfg(test)]
mod tests {
    use sello_runtime::Machine;

    use super::*;
    use crate::vault::store::KeyFile;

    struct Absent;

    impl KeyStore for Absent {
        fn load(&self) -> io::Result<Option<String>> {
            Err(io::Error::other("no keychain"))
        }
        fn save(&self, _: &str) -> io::Result<()> {
            Err(io::Error::other("no keychain"))
        }
    }

    #[test]
    fn a_secret_opens_only_whole_and_for_its_owner() {
        let folder = tempfile::tempdir().unwrap();
        let stores: Vec<Arc<dyn KeyStore>> = vec![Arc::new(Absent), Arc::new(KeyFile(folder.path().join("key")))];
        let vault = Vault::new(stores, Arc::new(Machine::default()));
        let sealed = vault.seal(Uuid::nil(), b"secret").unwrap();

        assert_eq!(vault.open(Uuid::nil(), &sealed).unwrap(), b"secret");
        assert_eq!(vault.open(Uuid::max(), &sealed), None);
        for at in 0..sealed.len() {
            let mut altered = sealed.clone();
            altered[at] ^= 1;
            assert_eq!(vault.open(Uuid::nil(), &altered), None);
            assert_eq!(vault.open(Uuid::nil(), &sealed[..at]), None);
        }
    }
}
