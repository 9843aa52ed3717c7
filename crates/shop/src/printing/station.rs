//! The worker of one till's printer. It is never on a sale's path.

use std::{io, sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_core::{Message, message};
use sello_ledger::{JobStatus, PrintJob};
use sello_receipt::{
    Block, Profile, link,
    link::{Condition, Connection},
    render, set_for,
};
use sello_runtime::{Clock, Error, Result, Store, Tasks, Tx};
use tokio::sync::Notify;
use tracing::field::display;
use uuid::Uuid;

use crate::printing::{jobs::Printable, papers::Papers, setup::Printer, visits::Visits};

const REST_AFTER_ERROR: Duration = Duration::from_secs(1);

/// How often a USB printer with nothing to print is looked for.
const PLUG_CHECK_GAP: Duration = Duration::from_secs(5);

#[derive(new)]
pub(super) struct Station {
    till_id: Uuid,
    store: Store,
    clock: Arc<Clock>,
    tasks: Tasks,
    papers: Arc<Papers>,
    #[new(default)]
    wake: Notify,
    #[new(default)]
    visits: Mutex<Visits>,
}

impl Station {
    pub fn last_seen(&self) -> (Condition, Option<Message>) {
        self.visits.lock().seen()
    }

    /// Forgets what it knew of the printer, which may be another now.
    pub fn start_over(&self) {
        *self.visits.lock() = Visits::default();
        self.wake.notify_one();
    }

    pub fn ask_for_pulse(&self) {
        let now = self.clock.monotonic();
        self.visits.lock().ask_for_pulse(now);
        self.wake.notify_one();
    }

    pub async fn run(self: Arc<Self>) {
        let mut new_jobs = self.store.signals().printers.subscribe();
        loop {
            let station = self.clone();
            let visit = tokio::task::spawn_blocking(move || station.visit()).await;
            let rest = visit.map_err(Error::from).flatten().unwrap_or_else(|error| {
                tracing::error!(till_id = %self.till_id, %error, "the print queue failed");
                Some(REST_AFTER_ERROR)
            });
            let woken = async {
                tokio::select! {
                    () = self.wake.notified() => {}
                    _ = new_jobs.changed() => {}
                }
            };
            if !self.tasks.rest(woken, rest).await {
                break;
            }
        }
    }

    /// Connects once for the drawer and the jobs that wait, if it is time. Returns how long to rest.
    fn visit(&self) -> Result<Option<Duration>> {
        let Some(printer) = self.store.read(|db| Printer::of_till(db, self.till_id))? else { return Ok(None) };
        if let Some(job) = self.first_job(JobStatus::Printing)? {
            // Only this worker prints, so a crash or a failed write left the job like this.
            self.finish_job(job, Some(message!("print-interrupted")))?;
        }
        let has_job = self.first_job(JobStatus::Waiting)?.is_some();
        let now = self.clock.monotonic();
        let is_idle = !has_job && !self.visits.lock().has_pulses(now);
        if is_idle && let Some(is_there) = printer.link.is_plugged_in() {
            self.note_plug(is_there);
            return Ok(Some(PLUG_CHECK_GAP));
        }
        let wait = self.visits.lock().wait(has_job, now);
        if wait == Some(Duration::ZERO)
            && let Some(connection) = self.connect(&printer)?
        {
            self.serve(connection, &printer)?;
        }
        Ok(wait)
    }

    /// `None` unless the printer can print: one in trouble would keep a drawer pulse, and fire it when it recovers.
    fn connect(&self, printer: &Printer) -> Result<Option<Connection>> {
        let gives_status = self.store.read(|db| printer.has_given_status(db, self.till_id))?;
        let connected = printer.link.connect(gives_status);
        self.note_condition(connected.as_ref().map(|connection| connection.condition));
        let Ok(connection) = connected else { return Ok(None) };
        if !gives_status && connection.condition != Condition::Unknown {
            self.store.write(|tx| printer.note_status_given(tx, self.till_id))?;
        }
        Ok(connection.condition.can_print().then_some(connection))
    }

    /// Opens the drawer and prints, until nothing waits or the connection can take no more.
    fn serve(&self, mut connection: Connection, printer: &Printer) -> Result<()> {
        while !self.tasks.is_stopping() {
            let now = self.clock.monotonic();
            let pulses = self.visits.lock().take_pulses(now);
            if printer.drawer {
                for _ in 0..pulses {
                    connection.open_drawer().map_err(Error::internal)?;
                }
            }
            let Some(job) = self.first_job(JobStatus::Waiting)? else { break };
            let Some(still_open) = self.print_job(connection, &printer.profile, job)? else { break };
            connection = still_open;
            self.note_condition(Ok(connection.condition));
        }
        Ok(())
    }

    /// Labels let every other paper go first.
    fn first_job(&self, status: JobStatus) -> Result<Option<PrintJob>> {
        let jobs = self.store.read(|db| Ok(db.open_print_jobs(self.till_id)?))?;
        Ok(jobs.into_iter().filter(|job| job.status == status).min_by_key(|job| job.labels.is_some()))
    }

    fn note_plug(&self, is_there: bool) {
        let was_there = self.last_seen().0 != Condition::Unreachable;
        match (was_there, is_there) {
            (false, true) => self.note_condition(Ok(Condition::Unknown)),
            (true, false) => self.note_condition(Err(&io::ErrorKind::NotFound.into())),
            _ => {}
        }
    }

    fn note_condition(&self, found: Result<Condition, &io::Error>) {
        let seen = match found {
            Ok(condition) => (condition, None),
            Err(error) => (Condition::Unreachable, Some(link::explain(error))),
        };
        let now = self.clock.monotonic();
        let is_news = self.visits.lock().note(seen.clone(), found.is_err_and(link::is_silence), now);
        if is_news {
            let error = seen.1.map(display);
            tracing::info!(till_id = %self.till_id, kind = ?seen.0, error, "a printer's condition changed");
            self.store.signals().announce();
        }
    }

    /// Returns the connection, if it can take another job.
    fn print_job(&self, connection: Connection, profile: &Profile, job: PrintJob) -> Result<Option<Connection>> {
        let Some((job, blocks)) = self.store.write(|tx| self.take_job(tx, job, profile))? else { return Ok(None) };
        let printed = match set_for(&blocks, profile).and_then(|rows| render::escpos(&rows, profile)) {
            Ok(bytes) => connection.print(&bytes).map_err(|error| link::explain(&error)),
            Err(error) => Err(error.message()),
        };
        self.finish_job(job, printed.as_ref().err().cloned())?;
        Ok(printed.ok().flatten())
    }

    /// Records that the job is about to print, and as which paper. `None` if it was dismissed meanwhile.
    fn take_job(&self, tx: &Tx, job: PrintJob, profile: &Profile) -> Result<Option<(PrintJob, Vec<Block>)>> {
        if !tx.open_print_jobs(job.till_id)?.iter().any(|open| open.id == job.id) {
            return Ok(None);
        }
        let (paper, blocks) = self.papers.for_printer(tx, Printable::of_job(&job), profile)?;
        let job = PrintJob { status: JobStatus::Printing, paper: Some(paper.to_owned()), ..job };
        tx.save_print_job(&job)?;
        Ok(Some((job, blocks)))
    }

    fn finish_job(&self, job: PrintJob, error: Option<Message>) -> Result<()> {
        let status = if error.is_some() { JobStatus::Doubtful } else { JobStatus::Printed };
        self.store.write(|tx| Ok(tx.save_print_job(&PrintJob { status, error, ..job })?))
    }
}
