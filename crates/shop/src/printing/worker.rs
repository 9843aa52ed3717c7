//! One worker for each printer. It is never on a sale's path.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use sello_ledger::{JobStatus, PrintJob, Write};
use sello_receipt::{
    Block, Profile,
    link::{Condition, Connection},
    render, set,
};
use tokio::sync::Notify;
use uuid::Uuid;

use super::printer_of;
use crate::{Account, Error, Printable, Result};

/// A drawer that opened later than this would open with nobody at it.
const PULSE_LIFE: Duration = Duration::from_secs(3);
const RETRY_GAP: Duration = Duration::from_secs(1);
const IDLE_CHECK_GAP: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct Station {
    pub wake: Notify,
    state: Mutex<StationState>,
}

#[derive(Default)]
struct StationState {
    seen: Option<(Condition, Option<String>)>,
    next_check: Duration,
    /// When each pulse was asked for. They are never stored, so none outlives the moment.
    pulses: Vec<Duration>,
}

impl Station {
    pub fn last_seen(&self) -> (Condition, Option<String>) {
        self.state.lock().seen.clone().unwrap_or((Condition::Unknown, None))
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
        *station.state.lock() = StationState::default();
        station.wake.notify_one();
    }

    pub(crate) fn pulse_drawer(&self, till_id: Uuid) {
        if let Some(station) = self.stations.lock().get(&till_id) {
            station.state.lock().pulses.push(self.monotonic());
            station.wake.notify_one();
        }
    }

    async fn run_station(self: Arc<Self>, till_id: Uuid, station: Arc<Station>) {
        loop {
            let (account, served) = (self.clone(), station.clone());
            let visit = tokio::task::spawn_blocking(move || account.visit_printer(till_id, &served)).await;
            let rest = visit.map_err(Error::from).flatten().unwrap_or_else(|error| {
                tracing::error!(%till_id, %error, "the print queue failed");
                RETRY_GAP
            });
            if !self.rest(&station.wake, Some(rest)).await {
                break;
            }
        }
    }

    /// Connects once for the drawer and one job, and returns how long to rest.
    fn visit_printer(&self, till_id: Uuid, station: &Station) -> Result<Duration> {
        let Some(printer) = self.read(|db| printer_of(db, till_id))? else { return Ok(IDLE_CHECK_GAP) };
        let jobs = self.read(|db| Ok(db.open_print_jobs(till_id)?))?;
        if let Some(job) = jobs.iter().find(|job| job.status == JobStatus::Printing) {
            // Only this worker prints, so a crash or a failed write left the job like this.
            return self.finish_job(job.clone(), Some("the till stopped while printing".into()));
        }
        let waiting = jobs.into_iter().find(|job| job.status == JobStatus::Waiting);
        {
            let state = station.state.lock();
            if waiting.is_none() && state.pulses.is_empty() && self.monotonic() < state.next_check {
                return Ok(state.next_check.saturating_sub(self.monotonic()));
            }
        }

        let connection = printer.link.connect();
        let seen = match &connection {
            Ok(connection) => (connection.condition, None),
            Err(error) => (Condition::Unreachable, Some(error.to_string())),
        };
        let gap = if seen.0.can_print() { IDLE_CHECK_GAP } else { RETRY_GAP };
        let state = StationState { seen: Some(seen.clone()), next_check: self.monotonic() + gap, pulses: Vec::new() };
        let before = std::mem::replace(&mut *station.state.lock(), state);
        if before.seen != Some(seen) {
            self.announce();
        }
        // A printer in trouble would keep a pulse in its buffer and fire it when it recovers.
        let Some(mut connection) = connection.ok().filter(|connection| connection.condition.can_print()) else {
            return Ok(gap);
        };
        for _ in before.pulses.iter().filter(|asked| printer.drawer && self.monotonic() < **asked + PULSE_LIFE) {
            connection.open_drawer().map_err(Error::internal)?;
        }
        waiting.map_or(Ok(gap), |job| self.print_job(connection, &printer.profile, job))
    }

    fn print_job(&self, connection: Connection, profile: &Profile, job: PrintJob) -> Result<Duration> {
        let Some((job, blocks)) = self.write(|tx| self.take_job(tx, job, profile))? else { return Ok(Duration::ZERO) };
        let error = match set(&blocks, profile.columns).and_then(|rows| render::escpos(&rows, profile)) {
            Ok(bytes) => connection.print(&bytes).err().map(|error| error.to_string()),
            Err(error) => Some(error.to_string()),
        };
        self.finish_job(job, error)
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

    fn finish_job(&self, job: PrintJob, error: Option<String>) -> Result<Duration> {
        let status = if error.is_some() { JobStatus::Doubtful } else { JobStatus::Printed };
        self.write(|tx| Ok(tx.save_print_job(&PrintJob { status, error, ..job })?))?;
        Ok(Duration::ZERO)
    }
}
