//! Where master keys are kept: in hex, one to a line, the current one first.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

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
