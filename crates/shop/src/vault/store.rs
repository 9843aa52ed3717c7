//! Where master keys are kept: in hex, one to a line, the current one first.

use std::{fs, io, path::PathBuf};

pub trait KeyStore: Send + Sync {
    fn load(&self) -> io::Result<Option<String>>;
    /// All or nothing, and durable on return.
    fn save(&self, keys: &str) -> io::Result<()>;
    /// It may ask the user for a password, and then takes as long as they do.
    fn may_prompt(&self) -> bool {
        false
    }
}

pub(crate) struct KeyFile(pub PathBuf);

impl KeyStore for KeyFile {
    fn load(&self) -> io::Result<Option<String>> {
        match fs::read_to_string(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn save(&self, keys: &str) -> io::Result<()> {
        sello_system::privacy::write_secret(&self.0, keys.as_bytes())
    }
}
