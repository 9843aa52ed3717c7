//! A backup's checksum. It follows the last page, where SQLite does not look, so the backup stays one SQLite file.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use sha2::{Digest, Sha256};

const LABEL: &str = "\nsello-backup sha256 ";
const TRAILER_BYTES: u64 = LABEL.len() as u64 + 64;
/// Every size of page that SQLite has is a multiple of this.
const SMALLEST_PAGE: u64 = 512;

fn trailer_for(mut pages: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut pages, &mut hasher)?;
    Ok(format!("{LABEL}{}", hex::encode(hasher.finalize())))
}

pub(crate) fn add(path: &Path) -> io::Result<()> {
    let trailer = trailer_for(File::open(path)?)?;
    File::options().append(true).open(path)?.write_all(trailer.as_bytes())
}

/// It goes by the length, which no flipped bit changes. A ledger has none, and nor has a backup of format 1.
pub(crate) fn is_present(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.len() % SMALLEST_PAGE == TRAILER_BYTES)
}

pub(crate) fn matches(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let pages = file.metadata()?.len().saturating_sub(TRAILER_BYTES);
    let right = trailer_for((&mut file).take(pages))?;
    let mut stated = Vec::new();
    file.read_to_end(&mut stated)?;
    Ok(stated == right.as_bytes())
}
