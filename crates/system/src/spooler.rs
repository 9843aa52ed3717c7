//! Windows' print spooler. Any call may block for as long as a driver or a print server likes.
#![allow(unsafe_code)]

use std::{io, marker::PhantomData, ptr, slice};

use windows_sys::{
    Win32::{Foundation::ERROR_INSUFFICIENT_BUFFER, Graphics::Printing::*},
    core::BOOL,
};

/// The job that is being printed is among the first of its queue.
const JOBS_LOOKED_AT: u32 = 16;
/// An answer can grow between asking for its size and fetching it.
const FETCH_TRIES: usize = 4;

/// Why a queue would not print now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    Offline,
    CoverOpen,
    PaperOut,
    Fault,
    Paused,
}

pub struct Queue(PRINTER_HANDLE);

#[derive(Debug, Clone, Copy)]
pub struct JobId(u32);

/// Those of this computer, and those of others that the account has added.
pub fn queue_names() -> io::Result<Vec<String>> {
    let wanted = PRINTER_ENUM_LOCAL | PRINTER_ENUM_CONNECTIONS;
    // SAFETY: level 4 is `PRINTER_INFO_4W`, and the buffer is passed with its own size.
    let queues: Fetched<PRINTER_INFO_4W> = unsafe {
        Fetched::by(|buffer, size, needed, count| EnumPrintersW(wanted, ptr::null(), 4, buffer, size, needed, count))
    }?;
    let names = queues.records().iter().map(|queue| queue.pPrinterName).filter(|name| !name.is_null());
    // SAFETY: each name ends in a zero, and lies in the buffer that `queues` still owns.
    Ok(names.map(|name| unsafe { text_at(name) }).collect())
}

impl Queue {
    pub fn open(name: &str) -> io::Result<Self> {
        let mut handle = PRINTER_HANDLE::default();
        // SAFETY: the name ends in a zero, and both pointers outlive the call.
        checked(unsafe { OpenPrinterW(wide(name).as_ptr(), &mut handle, ptr::null()) })?;
        Ok(Self(handle))
    }

    /// `None` does not mean ready: many drivers learn of trouble only when a job gets stuck.
    pub fn hindrance(&self) -> io::Result<Option<Hindrance>> {
        // SAFETY: the handle is open, level 2 is `PRINTER_INFO_2W`, and the buffer is passed with its own size.
        let queue: Fetched<PRINTER_INFO_2W> =
            unsafe { Fetched::by(|buffer, size, needed, _| GetPrinterW(self.0, 2, buffer, size, needed)) }?;
        // SAFETY: the same, with level 1 for `JOB_INFO_1W`.
        let jobs: io::Result<Fetched<JOB_INFO_1W>> = unsafe {
            Fetched::by(|buffer, size, needed, count| {
                EnumJobsW(self.0, 0, JOBS_LOOKED_AT, 1, buffer, size, needed, count)
            })
        };
        // An account may be allowed to print, and not to see the jobs.
        let mut statuses = jobs.iter().flat_map(Fetched::records).map(|job| job.Status);
        let printing = statuses.find(|status| status & JOB_STATUS_PRINTING != 0).unwrap_or_default();
        Ok(queue.records().first().and_then(|queue| Hindrance::of(queue.Status, queue.Attributes, printing)))
    }

    /// Queues bytes that reach the printer as they are. After an error the job is withdrawn.
    pub fn submit(&self, title: &str, bytes: &[u8]) -> io::Result<JobId> {
        let mut title = wide(title);
        let mut data_type = wide(if self.has_xps_driver() { "XPS_PASS" } else { "RAW" });
        let document = DOC_INFO_1W {
            pDocName: title.as_mut_ptr(),
            pOutputFile: ptr::null_mut(),
            pDatatype: data_type.as_mut_ptr(),
        };
        // SAFETY: the handle is open, and `document` and its texts outlive the call.
        let job = unsafe { StartDocPrinterW(self.0, 1, &document) };
        if job == 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and has a job.
        self.write_job(bytes).inspect_err(|_| _ = unsafe { AbortPrinter(self.0) })?;
        Ok(JobId(job))
    }

    /// It fails for a job that has left the queue.
    pub fn withdraw(&self, JobId(job): JobId) -> io::Result<()> {
        // SAFETY: the handle is open, and level 0 takes no record.
        checked(unsafe { SetJobW(self.0, job, 0, ptr::null(), JOB_CONTROL_DELETE) })
    }

    fn write_job(&self, mut bytes: &[u8]) -> io::Result<()> {
        // SAFETY: the handle is open.
        checked(unsafe { StartPagePrinter(self.0) })?;
        while !bytes.is_empty() {
            let size = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
            let mut written = 0;
            // SAFETY: the handle is open, and `size` is no more than there are bytes.
            checked(unsafe { WritePrinter(self.0, bytes.as_ptr().cast(), size, &mut written) })?;
            bytes = bytes.get(written as usize..).filter(|_| written > 0).ok_or(io::ErrorKind::WriteZero)?;
        }
        // SAFETY: the handle is open.
        checked(unsafe { EndPagePrinter(self.0) })?;
        // SAFETY: the handle is open.
        checked(unsafe { EndDocPrinter(self.0) })
    }

    /// Such a driver drops a job of the type `RAW`.
    fn has_xps_driver(&self) -> bool {
        // SAFETY: the handle is open, level 8 is `DRIVER_INFO_8W`, and the buffer is passed with its own size.
        let driver: io::Result<Fetched<DRIVER_INFO_8W>> = unsafe {
            Fetched::by(|buffer, size, needed, _| GetPrinterDriverW(self.0, ptr::null(), 8, buffer, size, needed))
        };
        driver.iter().flat_map(Fetched::records).any(|it| it.dwPrinterDriverAttributes & PRINTER_DRIVER_XPS != 0)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is never used again.
        unsafe { ClosePrinter(self.0) };
    }
}

impl Hindrance {
    /// `job` is the status of the job that is being printed. A general error comes with its cause, so causes go first.
    fn of(status: u32, attributes: u32, job: u32) -> Option<Self> {
        const FAULTS: u32 = PRINTER_STATUS_ERROR
            | PRINTER_STATUS_PAPER_JAM
            | PRINTER_STATUS_PAPER_PROBLEM
            | PRINTER_STATUS_OUT_OF_MEMORY
            | PRINTER_STATUS_USER_INTERVENTION;
        if attributes & PRINTER_ATTRIBUTE_WORK_OFFLINE != 0 {
            return Some(Self::Offline);
        }
        let signs = [
            (Self::CoverOpen, PRINTER_STATUS_DOOR_OPEN, 0),
            (Self::PaperOut, PRINTER_STATUS_PAPER_OUT, JOB_STATUS_PAPEROUT),
            (Self::Offline, PRINTER_STATUS_OFFLINE | PRINTER_STATUS_NOT_AVAILABLE, JOB_STATUS_OFFLINE),
            (Self::Fault, FAULTS, JOB_STATUS_ERROR | JOB_STATUS_BLOCKED_DEVQ),
            (Self::Paused, PRINTER_STATUS_PAUSED, 0),
        ];
        let shown = signs.into_iter().find(|(_, of_queue, of_job)| status & of_queue != 0 || job & of_job != 0);
        shown.map(|(hindrance, ..)| hindrance)
    }
}

/// Records at the start of a buffer, whose texts lie further on in it.
struct Fetched<T> {
    /// Words, so that it is aligned for any record.
    buffer: Vec<u64>,
    count: usize,
    record: PhantomData<T>,
}

impl<T> Fetched<T> {
    /// `call` is given a buffer, its size, and where to put the size needed and, if not one, the count of records.
    ///
    /// # Safety
    /// When `call` succeeds, the buffer must start with that many valid `T`.
    unsafe fn by(call: impl Fn(*mut u8, u32, &mut u32, &mut u32) -> BOOL) -> io::Result<Self> {
        let mut size = 0;
        for _ in 0..FETCH_TRIES {
            let mut buffer = vec![0_u64; (size as usize).div_ceil(size_of::<u64>())];
            let start = if size == 0 { ptr::null_mut() } else { buffer.as_mut_ptr().cast() };
            let (mut needed, mut count) = (0, 1);
            match checked(call(start, size, &mut needed, &mut count)) {
                Ok(()) => {
                    let count = (count as usize).min(size as usize / size_of::<T>());
                    return Ok(Self { buffer, count, record: PhantomData });
                }
                Err(error) if error.raw_os_error() == Some(ERROR_INSUFFICIENT_BUFFER.cast_signed()) => size = needed,
                Err(error) => return Err(error),
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }

    fn records(&self) -> &[T] {
        // SAFETY: the buffer is aligned, and `by` has seen that it has room for `count` records.
        unsafe { slice::from_raw_parts(self.buffer.as_ptr().cast(), self.count) }
    }
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// # Safety
/// `start` must point to UTF-16 that ends in a zero.
unsafe fn text_at(start: *const u16) -> String {
    // SAFETY: nothing is read past the zero.
    let units = (0..).map(|at| unsafe { start.add(at).read() }).take_while(|unit| *unit != 0);
    String::from_utf16_lossy(&units.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_told_before_the_general_error() {
        let stuck = JOB_STATUS_PRINTING | JOB_STATUS_ERROR;
        for (status, attributes, job, hindrance) in [
            (0, PRINTER_ATTRIBUTE_LOCAL, 0, None),
            (PRINTER_STATUS_PRINTING | PRINTER_STATUS_TONER_LOW, 0, JOB_STATUS_PRINTING, None),
            (0, PRINTER_ATTRIBUTE_WORK_OFFLINE, stuck, Some(Hindrance::Offline)),
            (PRINTER_STATUS_ERROR | PRINTER_STATUS_DOOR_OPEN, 0, stuck, Some(Hindrance::CoverOpen)),
            (PRINTER_STATUS_ERROR, 0, stuck | JOB_STATUS_PAPEROUT, Some(Hindrance::PaperOut)),
            (0, 0, stuck, Some(Hindrance::Fault)),
            (PRINTER_STATUS_PAUSED, 0, 0, Some(Hindrance::Paused)),
        ] {
            assert_eq!(Hindrance::of(status, attributes, job), hindrance);
        }
    }
}
