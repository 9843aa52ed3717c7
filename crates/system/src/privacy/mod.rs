//! Keeps a shop's folders and secrets from the computer's other users.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::{
    io::{self, Write},
    path::Path,
};

pub use platform::create_folder;
use tempfile::NamedTempFile;

use crate::files;

/// All or nothing, and durable on return.
pub fn write_secret(path: &Path, secret: &[u8]) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(files::folder_of(path))?;
    platform::restrict_temporary_file(file.path())?;
    file.write_all(secret)?;
    files::put_in_place(file, path)
}
