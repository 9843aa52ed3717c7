//! The ways to reach a printer. Everything here blocks, within a time limit.

mod address;
mod condition;
mod connection;
mod device;
mod network;
mod port;
mod serial;

#[cfg_attr(windows, path = "spooler_windows.rs")]
mod spooler;
mod status;
mod trouble;
mod usb;

pub use address::{FlowControl, Found, PrinterLink};
pub use condition::Condition;
pub use connection::{Connection, find_printers};
pub use trouble::{explain, is_silence};
