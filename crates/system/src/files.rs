//! Moving and flushing files.

use std::{
    fs::{self, File},
    io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

/// How long another program, such as a virus scanner, may keep a file from being moved or removed.
const HOLD_WAIT: Duration = Duration::from_secs(15);
const RETRY_GAP: Duration = Duration::from_millis(50);

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    once_released(|| fs::rename(from, to))
}

pub fn remove(file: &Path) -> io::Result<()> {
    once_released(|| fs::remove_file(file))
}

/// Gives a finished file its name, in place of any other. It is durable on return.
pub fn put_in_place(finished: NamedTempFile, to: &Path) -> io::Result<()> {
    finished.as_file().sync_all()?;
    let from = finished.into_temp_path().keep()?;
    rename(&from, to).inspect_err(|_| drop(fs::remove_file(&from)))?;
    flush_folder(folder_of(to))
}

/// The working folder, for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the names in it durable.
#[cfg(unix)]
pub fn flush_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

/// Makes the names in it durable, on a drive that can. A network share, for one, refuses.
#[cfg(windows)]
pub fn flush_folder(folder: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;

    let opened = File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder);
    drop(opened.and_then(|folder| folder.sync_all()));
    Ok(())
}

fn once_released(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match change() {
            Err(error) if may_be_held(&error) && started.elapsed() < HOLD_WAIT => thread::sleep(RETRY_GAP),
            done => return done,
        }
    }
}

/// Only Windows lets an open file stand in the way. For the target of a move, or a folder, it says "access denied".
fn may_be_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}
