//! The web UI, built by `build.rs` and carried inside both binaries.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$OUT_DIR/dist");

pub fn asset(path: &str) -> Option<&'static [u8]> {
    FILES.get_file(path).map(|file| file.contents())
}
