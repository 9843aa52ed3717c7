//! A device file such as `/dev/usb/lp0`.

use std::{
    fs::{self, File},
    io::{self, Write},
};

use sello_core::{label, message};

use super::{
    address::{Found, PrinterLink},
    port::{Port, patiently},
    trouble::worded,
};

#[cfg(unix)]
pub fn open(path: &str) -> io::Result<File> {
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};

    let file = File::options().write(true).custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY).open(path)?;
    // A mistyped path must never overwrite a document or a disk.
    let kind = file.metadata()?.file_type();
    if kind.is_char_device() || kind.is_fifo() {
        Ok(file)
    } else {
        Err(worded(io::ErrorKind::Other, label!("printer-file-unsuitable")))
    }
}

#[cfg(not(unix))]
pub fn open(_path: &str) -> io::Result<File> {
    Err(worded(io::ErrorKind::Other, label!("printer-no-device-files")))
}

pub fn find() -> Vec<Found> {
    let entries = ["/dev/usb", "/dev"].into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().strip_prefix("lp").is_some_and(|n| n.parse::<u8>().is_ok()))
        .map(|entry| entry.path().display().to_string())
        .map(|path| Found { label: message!("printer-found-device", path = &path), link: PrinterLink::Device { path } })
        .collect()
}

impl Port for File {
    fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let written = patiently(|| match self.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
                other => other.map(|count| (count > 0).then_some(count)),
            })?;
            bytes = &bytes[written..];
        }
        Ok(())
    }
}
