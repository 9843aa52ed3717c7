//! The web UI, built by `build.rs` and carried inside both binaries.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$OUT_DIR/dist");

pub fn asset(path: &str) -> Option<&'static [u8]> {
    // While working on the screens, a debug build reads them from the folder that Vite writes to.
    if let Some(folder) = std::env::var_os("SELLO_UI").filter(|_| cfg!(debug_assertions) && !path.contains("..")) {
        return std::fs::read(std::path::Path::new(&folder).join(path)).ok().map(|bytes| &*bytes.leak());
    }
    FILES.get_file(path).map(|file| file.contents())
}
