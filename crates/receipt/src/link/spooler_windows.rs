//! A queue of the Windows spooler. It is one-way: success means queued, not printed.

use std::{
    io,
    sync::{Arc, LazyLock, mpsc},
    thread,
};

use sello_core::{label, message};
use sello_system::spooler::{Hindrance, Queue, queue_names};

use super::{
    address::{Found, PrinterLink},
    condition::Condition,
    port::{CONNECT_WAIT, Port, STALL_WAIT},
    trouble::worded,
};

const JOB_TITLE: &str = "Sello";
/// A spooler that hangs keeps each thread that calls it.
const MOST_CALLS: usize = 64;

pub struct SpoolerQueue {
    name: String,
    condition: Condition,
}

/// A job is kept from a queue that would not print it, where Sello could neither follow nor withdraw it.
pub fn open(name: &str) -> io::Result<SpoolerQueue> {
    let wanted = name.to_owned();
    let hindrance = in_time(move || {
        let missing = |_| worded(io::ErrorKind::Other, label!("printer-not-in-spooler"));
        Queue::open(&wanted).map_err(missing)?.hindrance()
    })?;
    let condition = match hindrance {
        None => Condition::Unknown,
        Some(Hindrance::CoverOpen) => Condition::CoverOpen,
        Some(Hindrance::PaperOut) => Condition::PaperOut,
        Some(Hindrance::Fault) => Condition::Faulty,
        Some(Hindrance::Offline) => return Err(io::ErrorKind::NotFound.into()),
        Some(Hindrance::Paused) => return Err(worded(io::ErrorKind::Other, label!("printer-queue-paused"))),
    };
    Ok(SpoolerQueue { name: name.to_owned(), condition })
}

pub fn find() -> Vec<Found> {
    let found =
        |name| Found { label: message!("printer-found-spooler", name = &name), link: PrinterLink::Spooler { name } };
    in_time(queue_names).into_iter().flatten().map(found).collect()
}

impl Port for SpoolerQueue {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (name, bytes) = (self.name.clone(), bytes.to_vec());
        in_time(move || Queue::open(&name)?.submit(JOB_TITLE, &bytes).map(drop))
    }

    fn known_condition(&self) -> Condition {
        self.condition
    }

    /// A queue would keep the job until the printer is back, so it is withdrawn shortly after.
    fn send_perishable(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (name, bytes) = (self.name.clone(), bytes.to_vec());
        in_time(move || {
            let job = Queue::open(&name)?.submit(JOB_TITLE, &bytes)?;
            thread::Builder::new().spawn(move || {
                thread::sleep(CONNECT_WAIT);
                Queue::open(&name)?.withdraw(job)
            })?;
            Ok(())
        })
    }
}

/// The spooler's calls have no time limit of their own.
fn in_time<T: Send + 'static>(call: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<T> {
    static CALLS: LazyLock<Arc<()>> = LazyLock::new(Arc::default);
    let stalled = || worded(io::ErrorKind::TimedOut, label!("printer-stalled"));
    let counted = CALLS.clone();
    if Arc::strong_count(&counted) > MOST_CALLS {
        return Err(stalled());
    }
    let (sender, answer) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let _counted = counted;
        drop(sender.send(call()));
    })?;
    answer.recv_timeout(STALL_WAIT).map_err(|_| stalled())?
}
