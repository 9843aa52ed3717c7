//! What Sello does differently on each operating system.

pub mod files;
pub mod memory;
pub mod places;
pub mod privacy;
#[cfg(windows)]
pub mod spooler;

/// Of the Windows service. Its account's id, in `privacy`, is derived from this.
#[cfg(windows)]
pub const SERVICE_NAME: &str = "Sello";
