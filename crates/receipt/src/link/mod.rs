//! The ways to reach a printer. Everything here blocks, within a time limit.

mod device;
mod network;
mod serial;
#[cfg_attr(windows, path = "spooler_windows.rs")]
mod spooler;
mod status;
mod usb;

use std::{io, time::Duration};

use sello_core::{Invalid, language::label, limits, text};
use serde::{Deserialize, Serialize};
pub use serial::FlowControl;
pub use status::Condition;
use utoipa::ToSchema;

const CONNECT_WAIT: Duration = Duration::from_secs(2);
/// How long a printer may take no bytes before the job is given up.
const STALL_WAIT: Duration = Duration::from_secs(5);
/// Some printers never answer, and every job pays this wait.
const STATUS_WAIT: Duration = Duration::from_millis(500);
/// How long a printer that is known to answer may be busy with another till's job.
const TURN_WAIT: Duration = Duration::from_secs(7);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = PrinterLink)]
pub enum Link {
    Network { host: String, port: u16 },
    Usb { vendor_id: u16, product_id: u16, serial_number: Option<String> },
    Serial { path: String, baud: u32, flow_control: FlowControl },
    Device { path: String },
    Spooler { name: String },
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Found {
    pub label: String,
    pub link: Link,
}

/// Printers attached to this machine. Network printers are not searched for.
pub fn find_printers() -> Vec<Found> {
    [usb::find(), device::find(), serial::find(), spooler::find()].concat()
}

trait Port {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The printer's next byte, or `None` if it says nothing in time or the link is one-way.
    fn hear(&mut self, _within: Duration) -> io::Result<Option<u8>> {
        Ok(None)
    }

    fn is_two_way(&self) -> bool {
        false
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

impl Link {
    /// The link with its text trimmed, if it could name a printer.
    pub fn checked(mut self) -> Result<Self, Invalid> {
        let refuse = |message| Err(Invalid::new("invalid_printer", message));
        match &mut self {
            Self::Network { port: 0, .. } => return refuse("The port cannot be 0. Most printers use 9100."),
            Self::Serial { baud, .. } if !(300..=1_000_000).contains(baud) => {
                return refuse("The baud rate must be between 300 and 1000000.");
            }
            Self::Network { host, .. } if host.contains('/') || host.matches(':').count() == 1 => {
                return refuse("Give the printer's name or address alone. The port has a field of its own.");
            }
            Self::Network { host: place, .. }
            | Self::Serial { path: place, .. }
            | Self::Device { path: place }
            | Self::Spooler { name: place } => *place = text::required("printer's address", place, limits::NAME_CHARS)?,
            Self::Usb { .. } => {}
        }
        Ok(self)
    }

    /// Whether the printer is there, where connecting would take it from the system's own driver.
    pub fn is_plugged_in(&self) -> Option<bool> {
        let Self::Usb { vendor_id, product_id, serial_number } = self else { return None };
        Some(usb::device(*vendor_id, *product_id, serial_number.as_deref()).is_ok())
    }

    /// An error means that nothing was sent. From a printer that `gives_status`, silence is one: it is serving someone
    /// else, or is not listening, and whatever were sent would come out late or never.
    pub fn connect(&self, gives_status: bool) -> io::Result<Connection> {
        let mut port: Box<dyn Port> = match self {
            Self::Network { host, port } => Box::new(network::open(host, *port)?),
            Self::Usb { vendor_id, product_id, serial_number } => {
                Box::new(usb::open(*vendor_id, *product_id, serial_number.as_deref())?)
            }
            Self::Serial { path, baud, flow_control } => Box::new(serial::open(path, *baud, *flow_control)?),
            Self::Device { path } => Box::new(device::open(path)?),
            Self::Spooler { name } => Box::new(spooler::open(name)?),
        };
        let condition = status::ask(&mut *port, if gives_status { TURN_WAIT } else { STATUS_WAIT })?;
        if gives_status && condition == Condition::Unknown {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, label("the printer does not answer")));
        }
        Ok(Connection { port, condition })
    }
}

pub struct Connection {
    port: Box<dyn Port>,
    /// As the printer reported it on connecting.
    pub condition: Condition,
}

impl Connection {
    pub fn open_drawer(&mut self) -> io::Result<()> {
        self.port.send_perishable(crate::render::DRAWER_PULSE)
    }

    /// An error means that any part of the job may have come out. A printer that gives a status is ready for another.
    pub fn print(mut self, job: &[u8]) -> io::Result<Option<Self>> {
        self.port.send(job)?;
        if self.condition == Condition::Unknown {
            return self.port.finish().map(|()| None);
        }
        // The answer comes after the job's bytes, so it shows that they were all taken.
        match status::ask(&mut *self.port, STALL_WAIT)? {
            Condition::Unknown => Err(io::Error::other("the printer stopped answering")),
            condition if condition.can_print() => Ok(Some(Self { condition, ..self })),
            after => Err(io::Error::other(after.describe())),
        }
    }
}

/// The printer took the connection, and then said nothing or hung up.
pub fn is_silence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset)
}

/// What went wrong, in a cashier's words.
pub fn explain(error: &io::Error) -> String {
    use io::ErrorKind::*;
    // Sello's own errors are worded already.
    if let Some(words) = error.get_ref().filter(|_| matches!(error.kind(), Other | TimedOut | UnexpectedEof)) {
        return words.to_string();
    }
    match error.kind() {
        PermissionDenied => label("Sello is not allowed to use the printer"),
        ResourceBusy => label("another program is using the printer"),
        ConnectionReset | ConnectionAborted | BrokenPipe | NotConnected => label("the printer hung up"),
        WouldBlock => label("the printer stopped taking data"),
        _ => label("the printer is off or unplugged"),
    }
    .into()
}

/// One byte from a reader whose timeout is already set.
fn read_byte(reader: &mut impl io::Read) -> io::Result<Option<u8>> {
    let mut byte = [0];
    match reader.read_exact(&mut byte) {
        Ok(()) => Ok(Some(byte[0])),
        Err(error) if matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock) => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(io::Error::new(io::ErrorKind::UnexpectedEof, label("the printer hung up")))
        }
        Err(error) => Err(error),
    }
}

/// Polls until `step` gives a value, or fails once it has given none for [`STALL_WAIT`].
fn patiently<T>(mut step: impl FnMut() -> io::Result<Option<T>>) -> io::Result<T> {
    let started = std::time::Instant::now();
    while started.elapsed() < STALL_WAIT {
        if let Some(value) = step()? {
            return Ok(value);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, label("the printer stopped taking data")))
}
