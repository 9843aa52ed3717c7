//! Official schemas, recorded replies and sample catalogues. They are others' files, so they stay beside the checkout.

use std::path::{Path, PathBuf};

/// `None` where they are not at hand, which skips a test but fails CI.
pub fn references(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(folder);
    assert!(path.is_dir() || std::env::var_os("CI").is_none(), "{} is missing", path.display());
    if !path.is_dir() {
        eprintln!("skipped: there is no ../shared/{folder}");
    }
    path.canonicalize().ok()
}
