//! Where things are kept when nobody says.

use std::path::{Path, PathBuf};

const DATA: &str = "sello";
const WITNESSES: &str = "sello-witness";

pub fn data_folder() -> Option<PathBuf> {
    usual(dirs::data_local_dir(), DATA)
}

pub fn witness_folder() -> Option<PathBuf> {
    usual(dirs::state_dir().or_else(dirs::data_local_dir), WITNESSES)
}

/// A folder in which the account already keeps something goes first, so that a shop is never lost from sight.
fn usual(of_account: Option<PathBuf>, name: &str) -> Option<PathBuf> {
    let own = of_account.map(|folder| folder.join(name));
    let shared = of_computer().map(|folder| folder.join(name));
    let is_in_use = |folder: &PathBuf| folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    own.clone().filter(is_in_use).or(shared).or(own)
}

/// Whether every account on the computer opens this folder.
pub fn is_shared(folder: &Path) -> bool {
    let is_it = |name| Some(of_computer()?.join(name).canonicalize().ok()? == folder.canonicalize().ok()?);
    [DATA, WITNESSES].into_iter().any(|name| is_it(name) == Some(true))
}

/// Windows accounts share a till. With a ledger each, they would number the same series twice.
fn of_computer() -> Option<PathBuf> {
    std::env::var_os("ProgramData").filter(|_| cfg!(windows)).map(PathBuf::from)
}

/// The roots of the drives that have a letter. Network drives are left out, since a dead one takes long to say so.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn lettered_drives() -> Vec<PathBuf> {
    use windows_sys::Win32::Storage::FileSystem::GetDriveTypeA;

    const REMOVABLE: u32 = 2;
    const FIXED: u32 = 3;
    // SAFETY: the text ends in a zero, and outlives the call.
    let kind_of = |letter: u8| unsafe { GetDriveTypeA([letter, b':', b'\\', 0].as_ptr()) };
    let letters = (b'C'..=b'Z').filter(|letter| matches!(kind_of(*letter), REMOVABLE | FIXED));
    letters.map(|letter| format!("{}:\\", char::from(letter)).into()).collect()
}

#[cfg(not(windows))]
pub fn lettered_drives() -> Vec<PathBuf> {
    Vec::new()
}
