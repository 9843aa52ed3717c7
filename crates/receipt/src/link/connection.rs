//! Finding a printer, connecting to it and sending it a job.

use std::{io, time::Duration};

use sello_core::label;

use super::{
    address::{Found, PrinterLink},
    condition::Condition,
    device, network,
    port::{Port, STALL_WAIT, STATUS_WAIT},
    serial, spooler, status,
    trouble::worded,
    usb,
};
use crate::render::escpos::DRAWER_PULSE;

/// How long a printer that is known to answer may be busy with another till's job.
const TURN_WAIT: Duration = Duration::from_secs(7);

/// Printers attached to this machine. Network printers are not searched for.
pub fn find_printers() -> Vec<Found> {
    [usb::find(), device::find(), serial::find(), spooler::find()].concat()
}

impl PrinterLink {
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
        if gives_status && port.is_two_way() && condition == Condition::Unknown {
            return Err(worded(io::ErrorKind::UnexpectedEof, label!("printer-silent")));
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
        self.port.send_perishable(DRAWER_PULSE)
    }

    /// An error means that any part of the job may have come out. A printer that gives a status is ready for another.
    pub fn print(mut self, job: &[u8]) -> io::Result<Option<Self>> {
        self.port.send(job)?;
        if self.condition == Condition::Unknown {
            self.port.finish()?;
            return Ok(None);
        }
        // The answer comes after the job's bytes, so it shows that they were all taken.
        match status::ask(&mut *self.port, STALL_WAIT)? {
            Condition::Unknown => Err(worded(io::ErrorKind::Other, label!("printer-stopped-answering"))),
            condition if condition.can_print() => Ok(Some(Self { condition, ..self })),
            after => Err(worded(io::ErrorKind::Other, after.describe())),
        }
    }
}
