use std::{
    io::{self, Write},
    time::Duration,
};

use sello_core::message;
use serialport::{ClearBuffer, SerialPort};

use super::{
    address::{FlowControl, Found, PrinterLink},
    port::{Port, STALL_WAIT, patiently, read_byte},
};

/// Small enough to leave within the stall limit at 1200 baud.
const CHUNK_BYTES: usize = 256;

pub struct Serial(Box<dyn SerialPort>);

pub fn open(path: &str, baud: u32, flow_control: FlowControl) -> io::Result<Serial> {
    let flow_control = match flow_control {
        FlowControl::RtsCts => serialport::FlowControl::Hardware,
        FlowControl::XonXoff => serialport::FlowControl::Software,
        FlowControl::None => serialport::FlowControl::None,
    };
    let port = serialport::new(path, baud)
        .flow_control(flow_control)
        // A printer takes a low DTR for a computer that is away, and Windows leaves it low.
        .dtr_on_open(true)
        .open()
        .map_err(|error| io::Error::from(io::Error::from(error).kind()))?;
    port.clear(ClearBuffer::Input)?;
    Ok(Serial(port))
}

pub fn find() -> Vec<Found> {
    let found = |port: serialport::SerialPortInfo| Found {
        label: message!("printer-found-serial", path = &port.port_name),
        link: PrinterLink::Serial { path: port.port_name, baud: 38_400, flow_control: FlowControl::RtsCts },
    };
    serialport::available_ports().into_iter().flatten().map(found).collect()
}

impl Serial {
    /// Polls the output buffer, because a flush waits for ever on a printer that holds the line.
    fn send_in_chunks(&mut self, bytes: &[u8]) -> io::Result<()> {
        for chunk in bytes.chunks(CHUNK_BYTES) {
            self.0.write_all(chunk)?;
            patiently(|| Ok((self.0.bytes_to_write()? == 0).then_some(())))?;
        }
        Ok(())
    }
}

impl Port for Serial {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.set_timeout(STALL_WAIT)?;
        let sent = self.send_in_chunks(bytes);
        if sent.is_err() {
            // What is left must not come out later, in the middle of another job.
            self.0.clear(ClearBuffer::Output)?;
        }
        sent
    }

    fn hear(&mut self, within: Duration) -> io::Result<Option<u8>> {
        self.0.set_timeout(within)?;
        read_byte(&mut self.0)
    }

    fn is_two_way(&self) -> bool {
        true
    }
}
