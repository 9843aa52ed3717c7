//! Seals secrets under the master key, which is kept outside the ledger.
//!
//! A sealed secret is the key's id, a nonce and XChaCha20-Poly1305 ciphertext bound to its owner's id.
//! A key store holds keys in hex, one per line, the current one first. It holds two only during a rotation.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305,
    aead::{Aead, Payload},
};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{Error, Host, Result};

const ID_BYTES: usize = 8;
const NONCE_BYTES: usize = 24;
type Key = [u8; 32];

pub trait KeyStore: Send + Sync {
    fn load(&self) -> io::Result<Option<String>>;
    /// All or nothing, and durable on return.
    fn save(&self, keys: &str) -> io::Result<()>;
}

pub(crate) struct KeyFile(pub PathBuf);

impl KeyStore for KeyFile {
    fn load(&self) -> io::Result<Option<String>> {
        match fs::read_to_string(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    /// A temporary file is readable by its owner only.
    fn save(&self, keys: &str) -> io::Result<()> {
        let folder = self.0.parent().ok_or(io::ErrorKind::NotFound)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(keys.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&self.0)?;
        #[cfg(unix)]
        fs::File::open(folder)?.sync_all()?;
        Ok(())
    }
}

/// Whatever changes a store must run inside a ledger write, which keeps other processes out meanwhile.
pub(crate) struct Vault {
    stores: Vec<Box<dyn KeyStore>>,
    host: Arc<dyn Host>,
    known: Mutex<Vec<Key>>,
}

fn id_of(key: &Key) -> Vec<u8> {
    Sha256::digest(key)[..ID_BYTES].to_vec()
}

fn unusable(error: io::Error) -> Error {
    Error::internal(format!("The master key cannot be read or saved: {error}."))
}

fn keys_in(store: &dyn KeyStore) -> io::Result<Vec<Key>> {
    let text = store.load()?.unwrap_or_default();
    Ok(text.lines().filter_map(|line| hex::FromHex::from_hex(line.trim()).ok()).collect())
}

fn save(store: &dyn KeyStore, keys: &[Key]) -> io::Result<()> {
    store.save(&keys.iter().map(|key| hex::encode(key) + "\n").collect::<String>())
}

impl Vault {
    pub fn new(stores: Vec<Box<dyn KeyStore>>, host: Arc<dyn Host>) -> Self {
        Self { stores, host, known: Mutex::default() }
    }

    fn stored_keys(&self) -> Vec<Key> {
        self.stores.iter().flat_map(|store| keys_in(&**store)).flatten().collect()
    }

    pub fn seal(&self, owner: Uuid, secret: &[u8]) -> Result<Vec<u8>> {
        let key = self.stored_keys().first().copied().map_or_else(|| self.add_key(), Ok)?;
        let nonce: [u8; NONCE_BYTES] = self.host.random()?;
        let sealed =
            XChaCha20Poly1305::new(&key.into()).encrypt(&nonce.into(), Payload { msg: secret, aad: owner.as_bytes() });
        Ok([id_of(&key), nonce.to_vec(), sealed.map_err(Error::internal)?].concat())
    }

    /// `None` if the key is lost, or the secret is someone else's or was altered.
    pub fn open(&self, owner: Uuid, sealed: &[u8]) -> Option<Vec<u8>> {
        let (id, rest) = sealed.split_at_checked(ID_BYTES)?;
        let (nonce, ciphertext) = rest.split_first_chunk::<NONCE_BYTES>()?;
        let mut known = self.known.lock();
        if !known.iter().any(|key| id_of(key) == id) {
            *known = self.stored_keys();
        }
        let key = known.iter().find(|key| id_of(key) == id)?;
        XChaCha20Poly1305::new(key.into())
            .decrypt(nonce.into(), Payload { msg: ciphertext, aad: owner.as_bytes() })
            .ok()
    }

    /// Makes a new key current and keeps the others. It goes where the keys are, else to the first store that works.
    pub fn add_key(&self) -> Result<Key> {
        let key = self.host.random()?;
        let mut stores: Vec<_> = self.stores.iter().map(|store| (store, keys_in(&**store))).collect();
        if let Some(in_use) = stores.iter().position(|(_, keys)| keys.as_ref().is_ok_and(|keys| !keys.is_empty())) {
            stores = vec![stores.swap_remove(in_use)];
        }
        let mut outcome = Err(io::Error::other("there is no key store"));
        for (store, old) in stores {
            outcome = outcome.or_else(|_| save(&**store, &[vec![key], old?].concat()));
        }
        outcome.map(|()| key).map_err(unusable)
    }

    /// Destroys every key but the current one and those that one of `sealed` still needs.
    pub fn drop_unused_keys(&self, sealed: &[Vec<u8>]) -> Result<()> {
        let current = self.stored_keys().first().copied();
        let needed = |key: &Key| Some(*key) == current || sealed.iter().any(|secret| secret.starts_with(&id_of(key)));
        for store in &self.stores {
            let keys = keys_in(&**store).unwrap_or_default();
            if !keys.iter().all(needed) {
                save(&**store, &keys.into_iter().filter(needed).collect::<Vec<_>>()).map_err(unusable)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Machine;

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
        let stores: Vec<Box<dyn KeyStore>> = vec![Box::new(Absent), Box::new(KeyFile(folder.path().join("key")))];
        let vault = Vault::new(stores, Arc::new(Machine::new()));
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
