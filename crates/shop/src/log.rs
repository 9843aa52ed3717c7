//! The process's log: on standard error, and in files of the data folder.

use std::{
    fmt::Display,
    fs,
    io::{self, IsTerminal},
    panic,
    path::PathBuf,
    sync::Mutex,
};

use chrono::{DateTime, Local};
use rolling_file::{RollingCondition, RollingFileAppender};
use tracing_subscriber::{EnvFilter, Layer, filter::filter_fn, fmt, layer::SubscriberExt, util::SubscriberInitExt};

use crate::folder_path::FolderPath;

const FILE_BYTES: u64 = 2 << 20;
const OLD_FILES: usize = 4;
/// A line for each request would soon push out those that tell of trouble.
const FILE_LEVEL: &str = "info,sello_api::router=off";

const FILE_ONLY: &str = "sello_exit";

/// Who reads standard error.
pub enum Reader {
    /// Gets only what needs them, as text.
    Person,
    /// Gets JSON lines, or the same as for a person if it is a terminal.
    Supervisor,
}

/// A folder that cannot be written to has no files, and stops nothing.
pub fn start(reader: Reader, folder: Option<&FolderPath>) {
    let level = |usual: &str| EnvFilter::try_from_env("SELLO_LOG").unwrap_or_else(|_| usual.into());
    let plain = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let to_stderr = match reader {
        Reader::Supervisor if !io::stderr().is_terminal() => {
            plain.json().flatten_event(true).with_filter(level("info")).boxed()
        }
        _ => plain.with_ansi(cfg!(unix)).with_filter(level("warn")).boxed(),
    };
    let to_file = folder.and_then(open).map(|file| {
        let json = fmt::layer().with_writer(Mutex::new(file)).log_internal_errors(false).json().flatten_event(true);
        json.with_filter(level(FILE_LEVEL))
    });
    tracing_subscriber::registry()
        .with(to_stderr.with_filter(filter_fn(|entry| entry.target() != FILE_ONLY)))
        .with(to_file)
        .init();
    log_panics();
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "starting");
}

/// Why the process gives up. It goes to the file alone, since a program says that on standard error in its own way.
pub fn failure(error: &dyn Display) {
    tracing::error!(target: FILE_ONLY, %error, "giving up");
}

fn newest_file(folder: &FolderPath) -> PathBuf {
    folder.join("logs").join("sello.log")
}

/// Oldest first. Some may not exist.
pub(crate) fn files(folder: &FolderPath) -> impl Iterator<Item = PathBuf> {
    let old = (1..=OLD_FILES).rev().map(|age| newest_file(folder).with_added_extension(age.to_string()));
    old.chain([newest_file(folder)])
}

/// It has no buffer, so that a kill loses no line.
fn open(folder: &FolderPath) -> Option<RollingFileAppender<WhenFull>> {
    let path = newest_file(folder);
    folder.create().ok()?;
    fs::create_dir_all(path.parent()?).ok()?;
    RollingFileAppender::new_with_buffer_capacity(path, WhenFull { at_bytes: FILE_BYTES }, OLD_FILES, 0).ok()
}

/// Each try drops the oldest file. So one that cannot be moved, as while a viewer holds it, is not tried at every line.
struct WhenFull {
    at_bytes: u64,
}

impl RollingCondition for WhenFull {
    fn should_rollover(&mut self, _: &DateTime<Local>, bytes: u64) -> bool {
        let is_full = bytes >= self.at_bytes;
        if is_full {
            self.at_bytes = bytes + FILE_BYTES;
        } else if bytes < FILE_BYTES {
            self.at_bytes = FILE_BYTES;
        }
        is_full
    }
}

/// A window and a service have no standard error to be read.
fn log_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let location = panic.location().map(ToString::to_string);
        tracing::error!(location, error = panic.payload_as_str(), "a thread panicked");
        usual(panic);
    }));
}
