use std::{fs::DirBuilder, io, os::unix::fs::DirBuilderExt, path::Path};

/// One that is there already stays as it is.
pub fn create_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)
}

/// A temporary file is readable by its owner only from the start.
pub(super) fn restrict_temporary_file(_: &Path) -> io::Result<()> {
    Ok(())
}
