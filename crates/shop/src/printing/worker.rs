//! One worker for each printer. It is never on a sale's path.

use std::{io, sync::Arc, time::Duration};

use parking_lot::Mutex;
use sello_ledger::{JobStatus, PrintJob, Write};
use sello_receipt::{
    Block, Profile,
    link::{self, Condition, Connection},
    render, set,
};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{GIVES_STATUS, printer_of, visits::Visits};
use crate::{Account, Error, Printable, Result};

const REST_AFTER_ERROR: Duration = Duration::from_secs(1);
/// How often a USB printer with nothing to print is looked for.
const PLUG_CHECK_GAP: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Station {
    pub wake: Notify,
    visits: Mutex<Visits>,
}

impl Station {
    pub fn last_seen(&self) -> (Condition, Option<String>) {
        self.visits.lock().seen()
    }
}

impl Account {
    pub(crate) fn start_printers(self: &Arc<Self>) -> Result<()> {
        for till in self.read(|db| Ok(db.tills(self.id)?))? {
            if self.printer(Some(till.id))?.is_some() {
                self.start_station(till.id);
            }
        }
        Ok(())
    }

    /// Starts the till's worker, or has the running one look at its printer anew.
    pub(super) fn start_station(self: &Arc<Self>, till_id: Uuid) {
        let mut stations = self.stations.lock();
        let station = stations.entry(till_id).or_insert_with(|| {
            let station = Arc::<Station>::default();
            self.spawn(self.clone().run_station(till_id, station.clone()));
            station
        });
        *station.visits.lock() = Visits::default();
        station.wake.notify_one();
    }

    pub(crate) fn pulse_drawer(&self, till_id: Uuid) {
        if let Some(station) = self.stations.lock().get(&till_id) {
            station.visits.lock().ask_for_pulse(self.monotonic());
            station.wake.notify_one();
        }
    }

    async fn run_station(self: Arc<Self>, till_id: Uuid, station: Arc<Station>) {
        loop {
            let (account, served) = (self.clone(), station.clone());
            let visit = tokio::task::spawn_blocking(move || account.visit_printer(till_id, &served)).await;
            let rest = visit.map_err(Error::from).flatten().unwrap_or_else(|error| {
                tracing::error!(%till_id, %error, "the print queue failed");
                Some(REST_AFTER_ERROR)
            });
            if !self.rest(&station.wake, rest).await {
                break;
            }
        }
    }

    /// Connects once for the drawer and the jobs that wait, if it is time. Returns how long to rest.
    fn visit_printer(&self, till_id: Uuid, station: &Station) -> Result<Option<Duration>> {
        let Some(printer) = self.read(|db| printer_of(db, till_id))? else { return Ok(None) };
        if let Some(job) = self.first_job(till_id, JobStatus::Printing)? {
            // Only this worker prints, so a crash or a failed write left the job like this.
            self.finish_job(job, Some("the till stopped while printing".into()))?;
        }
        let has_job = self.first_job(till_id, JobStatus::Waiting)?.is_some();
        if !has_job
            && !station.visits.lock().has_pulses(self.monotonic())
            && let Some(is_there) = printer.link.is_plugged_in()
        {
            let was_there = station.last_seen().0 != Condition::Unreachable;
            if is_there != was_there {
                self.note_condition(
                    station,
                    is_there.then_some(Condition::Unknown).ok_or(&io::ErrorKind::NotFound.into()),
                );
            }
            return Ok(Some(PLUG_CHECK_GAP));
        }
        let wait = station.visits.lock().wait(has_job, self.monotonic());
        if wait != Some(Duration::ZERO) {
            return Ok(wait);
        }

        let gives_status = self.read(|db| Ok(db.setting(till_id, GIVES_STATUS)?))? == Some(printer.link.clone());
        let connected = printer.link.connect(gives_status);
        self.note_condition(station, connected.as_ref().map(|connection| connection.condition));
        if !gives_status && connected.as_ref().is_ok_and(|connection| connection.condition != Condition::Unknown) {
            self.write(|tx| Ok(tx.set_setting(till_id, GIVES_STATUS, &printer.link)?))?;
        }
        // A printer in trouble would keep a pulse in its buffer and fire it when it recovers.
        let mut ready = connected.ok().filter(|connection| connection.condition.can_print());
        while let Some(mut connection) = ready.take().filter(|_| !self.services.stop.is_cancelled()) {
            let pulses = station.visits.lock().take_pulses(self.monotonic());
            for _ in (0..pulses).filter(|_| printer.drawer) {
                connection.open_drawer().map_err(Error::internal)?;
            }
            if let Some(job) = self.first_job(till_id, JobStatus::Waiting)? {
                ready = self.print_job(connection, &printer.profile, job)?;
            }
            if let Some(connection) = &ready {
                self.note_condition(station, Ok(connection.condition));
            }
        }
        Ok(Some(Duration::ZERO))
    }

    fn first_job(&self, till_id: Uuid, status: JobStatus) -> Result<Option<PrintJob>> {
        Ok(self.read(|db| Ok(db.open_print_jobs(till_id)?))?.into_iter().find(|job| job.status == status))
    }

    fn note_condition(&self, station: &Station, found: Result<Condition, &io::Error>) {
        let seen = match found {
            Ok(condition) => (condition, None),
            Err(error) => (Condition::Unreachable, Some(link::explain(error))),
        };
        let is_news = station.visits.lock().note(seen, found.is_err_and(link::is_silence), self.monotonic());
        if is_news {
            self.announce();
        }
    }

    /// Returns the connection, if it can take another job.
    fn print_job(&self, connection: Connection, profile: &Profile, job: PrintJob) -> Result<Option<Connection>> {
        let Some((job, blocks)) = self.write(|tx| self.take_job(tx, job, profile))? else { return Ok(None) };
        let printed = match set(&blocks, profile.columns).and_then(|rows| render::escpos(&rows, profile)) {
            Ok(bytes) => connection.print(&bytes).map_err(|error| link::explain(&error)),
            Err(error) => Err(error.to_string()),
        };
        self.finish_job(job, printed.as_ref().err().cloned())?;
        Ok(printed.ok().flatten())
    }

    /// Records that the job is about to print, and as which paper.
    fn take_job(&self, tx: &Write, job: PrintJob, profile: &Profile) -> Result<Option<(PrintJob, Vec<Block>)>> {
        if !tx.open_print_jobs(job.till_id)?.iter().any(|open| open.id == job.id) {
            return Ok(None);
        }
        let (paper, blocks) = self.paper_for(tx, Printable::of(job.sale_id, job.report_id), profile)?;
        let job = PrintJob { status: JobStatus::Printing, paper: Some(paper.to_owned()), ..job };
        tx.save_print_job(&job)?;
        Ok(Some((job, blocks)))
    }

    fn finish_job(&self, job: PrintJob, error: Option<String>) -> Result<()> {
        let status = if error.is_some() { JobStatus::Doubtful } else { JobStatus::Printed };
        self.write(|tx| Ok(tx.save_print_job(&PrintJob { status, error, ..job })?))
    }
}
