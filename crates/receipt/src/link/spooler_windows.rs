//! The Windows spooler, with jobs of type RAW. It is one-way: success means queued, not printed.

use std::{io, sync::mpsc};

use printers::common::base::{job::PrinterJobOptions, printer::Printer};
use sello_core::{label, message};

use super::{
    address::{Found, PrinterLink},
    port::{CONNECT_WAIT, Port, STALL_WAIT},
    trouble::worded,
};

pub struct SpoolerQueue(Printer);

pub fn open(name: &str) -> io::Result<SpoolerQueue> {
    printers::get_printer_by_name(name)
        .map(SpoolerQueue)
        .ok_or_else(|| worded(io::ErrorKind::Other, label!("printer-not-in-spooler")))
}

pub fn find() -> Vec<Found> {
    let found = |printer: Printer| Found {
        label: message!("printer-found-spooler", name = printer.name),
        link: PrinterLink::Spooler { name: printer.system_name },
    };
    printers::get_printers().into_iter().map(found).collect()
}

impl SpoolerQueue {
    /// The spooler's calls have no time limit of their own.
    fn submit(&self, bytes: &[u8]) -> io::Result<u64> {
        let (sender, answer) = mpsc::channel();
        let printer = self.0.clone();
        let bytes = bytes.to_vec();
        std::thread::Builder::new().spawn(move || {
            sender.send(printer.print(&bytes, PrinterJobOptions::none()).map_err(|error| format!("{error:?}")))
        })?;
        answer.recv_timeout(STALL_WAIT).map_err(io::Error::other)?.map_err(io::Error::other)
    }
}

impl Port for SpoolerQueue {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.submit(bytes)?;
        Ok(())
    }

    /// A queue would keep the job until the printer is back, so it is withdrawn shortly after.
    fn send_perishable(&mut self, bytes: &[u8]) -> io::Result<()> {
        let job = self.submit(bytes)?;
        let printer = self.0.clone();
        std::thread::Builder::new().spawn(move || {
            std::thread::sleep(CONNECT_WAIT);
            printer.cancel_job(job).is_ok()
        })?;
        Ok(())
    }
}
