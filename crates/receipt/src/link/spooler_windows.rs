//! The Windows spooler, with jobs of type RAW. It is one-way: success means queued, not printed.

use std::{io, sync::mpsc};

use printers::common::base::{job::PrinterJobOptions, printer::Printer};

use super::{CONNECT_WAIT, Found, Link, Port, STALL_WAIT};

pub struct Queue(Printer);

pub fn open(name: &str) -> io::Result<Queue> {
    printers::get_printer_by_name(name).map(Queue).ok_or_else(|| io::Error::other("the spooler has no such printer"))
}

pub fn find() -> Vec<Found> {
    let found = |printer: Printer| Found {
        label: format!("Spooler {}", printer.name),
        link: Link::Spooler { name: printer.system_name },
    };
    printers::get_printers().into_iter().map(found).collect()
}

impl Queue {
    /// The spooler's calls have no time limit of their own.
    fn submit(&self, bytes: &[u8]) -> io::Result<u64> {
        let (sender, answer) = mpsc::channel();
        let (printer, bytes) = (self.0.clone(), bytes.to_vec());
        std::thread::Builder::new().spawn(move || {
            sender.send(printer.print(&bytes, PrinterJobOptions::none()).map_err(|error| format!("{error:?}")))
        })?;
        answer.recv_timeout(STALL_WAIT).map_err(io::Error::other)?.map_err(io::Error::other)
    }
}

impl Port for Queue {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.submit(bytes).map(drop)
    }

    /// A queue would keep the job until the printer is back, so it is withdrawn shortly after.
    fn send_perishable(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (job, printer) = (self.submit(bytes)?, self.0.clone());
        std::thread::Builder::new().spawn(move || {
            std::thread::sleep(CONNECT_WAIT);
            printer.cancel_job(job).is_ok()
        })?;
        Ok(())
    }
}
