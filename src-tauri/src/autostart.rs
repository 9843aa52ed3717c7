//! Opening the till when its account signs in to the computer.

use std::{env, io, path};

use auto_launch::{AutoLaunch, AutoLaunchBuilder, WindowsEnableMode};
use sello_api::Autostart;
use sello_shop::FolderPath;

use crate::instance::fingerprint;

/// Each data folder has an entry of its own, which opens the shop that was shown last.
pub struct StartEntry(pub FolderPath);

impl StartEntry {
    fn entry(&self) -> io::Result<AutoLaunch> {
        let program = env::current_exe()?;
        let mut builder = AutoLaunchBuilder::new();
        builder
            .set_app_path(&quoted(&program.to_string_lossy()))
            .set_windows_enable_mode(WindowsEnableMode::CurrentUser);
        let folder = path::absolute(&*self.0)?.components().collect::<path::PathBuf>();
        if sello_system::places::data_folder().as_ref() == Some(&folder) {
            builder.set_app_name("Sello");
        } else {
            builder.set_app_name(&format!("Sello-{}", fingerprint(&self.0)?));
            builder.set_args(&["--data".into(), quoted(&folder.to_string_lossy())]);
        }
        builder.build().map_err(io::Error::other)
    }
}

impl Autostart for StartEntry {
    fn is_on(&self) -> io::Result<bool> {
        self.entry()?.is_enabled().map_err(io::Error::other)
    }

    fn switch(&self, is_on: bool) -> io::Result<()> {
        let entry = self.entry()?;
        if is_on { entry.enable() } else { entry.disable() }.map_err(io::Error::other)
    }
}

/// The library writes each word as it is given: into a command line, a property list, or a desktop entry.
fn quoted(path: &str) -> String {
    if cfg!(windows) {
        // Only a drive's root ends in a backslash, which would escape the quote.
        format!("\"{path}{}\"", if path.ends_with('\\') { "." } else { "" })
    } else if cfg!(target_os = "macos") {
        path.replace('&', "&amp;").replace('<', "&lt;")
    } else {
        let in_quotes =
            ["\\", "\"", "`", "$"].iter().fold(path.to_owned(), |path, c| path.replace(c, &format!("\\{c}")));
        format!("\"{}\"", in_quotes.replace('\\', "\\\\").replace('\n', "\\n").replace('%', "%%"))
    }
}
