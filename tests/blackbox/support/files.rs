//! What a shell would do with files, on any system.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    entries(folder).flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// A file, or what a folder holds, over whatever is there.
pub fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        entries(from).for_each(|path| copy(&path, &to.join(path.file_name().unwrap())));
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// Whatever in the folder has a name that starts so.
pub fn remove_from(folder: &Path, start: &str) {
    for path in entries(folder).filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(start)) {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
    }
}

#[cfg(unix)]
pub fn is_private(path: &Path) -> bool {
    std::os::unix::fs::MetadataExt::mode(&fs::metadata(path).unwrap()) & 0o077 == 0
}

/// Its list names neither everyone, nor all users, nor all who have signed in from anywhere.
#[cfg(windows)]
pub fn is_private(path: &Path) -> bool {
    let list = access_list(path);
    list.contains("(A;") && ![";WD)", ";BU)", ";AU)"].iter().any(|group| list.contains(group))
}

#[cfg(windows)]
pub fn access_list(path: &Path) -> String {
    use windows_permissions::{
        constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation as Part},
        wrappers::{ConvertSecurityDescriptorToStringSecurityDescriptor as to_text, GetNamedSecurityInfo},
    };
    let list = to_text(&GetNamedSecurityInfo(path, SE_FILE_OBJECT, Part::Dacl).unwrap(), Part::Dacl).unwrap();
    list.to_string_lossy().into()
}
