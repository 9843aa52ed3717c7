//! What every kind of link can do, and how long each step may take.

use std::{io, time::Duration};

use sello_core::label;

use super::{condition::Condition, trouble::worded};

pub const CONNECT_WAIT: Duration = Duration::from_secs(2);
/// How long a printer may take no bytes before the job is given up.
pub const STALL_WAIT: Duration = Duration::from_secs(5);
/// Some printers never answer, and every job pays this wait.
pub const STATUS_WAIT: Duration = Duration::from_millis(500);

pub trait Port {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The printer's next byte, or `None` if it says nothing in time or the link is one-way.
    fn hear(&mut self, _within: Duration) -> io::Result<Option<u8>> {
        Ok(None)
    }

    fn is_two_way(&self) -> bool {
        false
    }

    /// What the system knew of the printer when a one-way link was opened.
    fn known_condition(&self) -> Condition {
        Condition::Unknown
    }

    /// Sends bytes that must take effect now or never.
    fn send_perishable(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send(bytes)
    }

    /// A last chance to learn that the bytes did not all arrive.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One byte from a reader whose timeout is already set.
pub fn read_byte(reader: &mut impl io::Read) -> io::Result<Option<u8>> {
    let mut byte = [0];
    match reader.read_exact(&mut byte) {
        Ok(()) => Ok(Some(byte[0])),
        Err(error) if matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock) => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(worded(io::ErrorKind::UnexpectedEof, label!("printer-hung-up")))
        }
        Err(error) => Err(error),
    }
}

/// Polls until `step` gives a value, or fails once it has given none for [`STALL_WAIT`].
pub fn patiently<T>(mut step: impl FnMut() -> io::Result<Option<T>>) -> io::Result<T> {
    let started = std::time::Instant::now();
    while started.elapsed() < STALL_WAIT {
        if let Some(value) = step()? {
            return Ok(value);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Err(worded(io::ErrorKind::TimedOut, label!("printer-stalled")))
}
