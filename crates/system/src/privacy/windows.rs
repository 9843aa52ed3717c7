//! Access lists, written in Windows' security descriptor language. What is in a folder inherits its list.

use std::{fs, io, path::Path};

use windows_permissions::{
    LocalBox, SecurityDescriptor,
    constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation},
    utilities::current_process_sid,
    wrappers::{ConvertSecurityDescriptorToStringSecurityDescriptor, GetNamedSecurityInfo, SetNamedSecurityInfo},
};

use crate::{files::folder_of, places};

const SYSTEM: &str = "SY";
const ADMINISTRATORS: &str = "BA";
/// Whoever is signed in at the computer. That is no other service, and nobody who comes through a network share.
const SIGNED_IN: &str = "IU";
/// `NT SERVICE\Sello`, as `sc showsid Sello` gives it on any computer.
const SERVICE: &str = "S-1-5-80-1492087755-531270861-852264397-288902376-2404658682";

const EVERYTHING: &str = "FA";
/// Everything but changing the list itself.
const MODIFY: &str = "0x1301bf";

/// One that is in use stays as it is, unless it is the computer's own and nobody has given it a list.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    let is_shared = places::is_shared(path);
    if (is_shared || fs::read_dir(path)?.next().is_none()) && !has_own_list(path) {
        let user = if is_shared { SIGNED_IN.to_owned() } else { this_account()? };
        restrict(path, &user, "OICI");
    }
    Ok(())
}

pub(super) fn restrict_temporary_file(path: &Path) -> io::Result<()> {
    let folder = folder_of(path);
    if !folder.ancestors().any(places::is_shared) && !has_own_list(folder) {
        restrict(path, &this_account()?, "");
    }
    Ok(())
}

fn this_account() -> io::Result<String> {
    Ok(current_process_sid()?.to_string())
}

/// It takes nothing from the folder above.
fn has_own_list(path: &Path) -> bool {
    let list = GetNamedSecurityInfo(path, SE_FILE_OBJECT, SecurityInformation::Dacl)
        .and_then(|found| ConvertSecurityDescriptorToStringSecurityDescriptor(&found, SecurityInformation::Dacl));
    list.is_ok_and(|list| list.to_string_lossy().starts_with("D:P"))
}

/// Some drives have no lists, and only an owner may change one. Neither is a reason not to sell.
fn restrict(path: &Path, user: &str, inheritance: &str) {
    let grants = [(SYSTEM, EVERYTHING), (ADMINISTRATORS, EVERYTHING), (SERVICE, MODIFY), (user, MODIFY)];
    let entries = grants.map(|(who, rights)| format!("(A;{inheritance};{rights};;;{who})")).concat();
    let set = format!("D:P{entries}").parse().and_then(|wanted: LocalBox<SecurityDescriptor>| {
        let part = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
        SetNamedSecurityInfo(path, SE_FILE_OBJECT, part, None, None, wanted.dacl(), None)
    });
    if let Err(error) = set {
        tracing::warn!(%error, "a file or folder cannot be kept from other accounts");
    }
}
