//! Official schemas, recorded replies and sample catalogues. They are others' files, so they stay beside the checkout.

use std::path::{Path, PathBuf};

/// Mark each test that calls this `#[ignore = "needs ../shared"]`. `make test` runs those where the folder is at hand.
pub fn references(folder: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(folder);
    path.canonicalize().unwrap_or_else(|error| panic!("../shared/{folder} is needed: {error}"))
}
