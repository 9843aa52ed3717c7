//! Reading or writing a file that was named on the command line.

use std::{fs, fs::File, io::Read, path::Path};

use anyhow::{Result, anyhow};

/// One byte past the limit is enough for the file to be refused.
pub fn read_at_most(path: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| anyhow!("{} cannot be read: {error}.", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).map_err(|error| anyhow!("{} cannot be written: {error}.", path.display()))
}
