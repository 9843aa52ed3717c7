//! A tenant's printers: setting one up, how it is doing, and its drawer.

use std::{collections::BTreeMap, sync::Arc};

use derive_new::new;
use parking_lot::Mutex;
use sello_core::Message;
use sello_ledger::{JobStatus, PrintJob, Read};
use sello_receipt::link::Condition;
use sello_runtime::{Clock, Result, Store, Tasks, Tx};
use uuid::Uuid;

use crate::{
    lookup::find_till,
    operator::{Manager, Viewer},
    printing::{
        papers::Papers,
        setup::{Printer, PrinterChange},
        station::Station,
    },
};

#[derive(Debug)]
pub struct PrinterStatus {
    /// `None` if the till has no printer.
    pub condition: Option<Condition>,
    pub detail: Option<Message>,
    pub waiting: usize,
    /// Jobs that may have half printed.
    pub doubtful: Vec<PrintJob>,
}

#[derive(new)]
pub struct Printers {
    store: Store,
    clock: Arc<Clock>,
    tasks: Tasks,
    papers: Arc<Papers>,
    /// By till.
    #[new(default)]
    stations: Mutex<BTreeMap<Uuid, Arc<Station>>>,
}

impl Printers {
    pub fn printer(&self, by: &Viewer) -> Result<Option<Printer>> {
        self.store.read(|db| Printer::of_till(db, find_till(db, by.till_id())?.id))
    }

    /// `None` removes the printer. Jobs that wait go to the next one.
    pub fn set(&self, printer: Option<Printer>, by: &Manager) -> Result<()> {
        self.rewire(by, |tx, till_id| match printer {
            Some(printer) => printer.save(tx, till_id),
            None => Printer::remove(tx, till_id),
        })
    }

    pub fn change(&self, change: PrinterChange, by: &Manager) -> Result<()> {
        self.rewire(by, |tx, till_id| {
            let old = Printer::needed_at(tx, till_id)?;
            let new = Printer {
                link: change.link.unwrap_or(old.link),
                profile: change.profile.unwrap_or(old.profile),
                drawer: change.drawer.unwrap_or(old.drawer),
            };
            new.save(tx, till_id)
        })
    }

    pub(crate) fn start(&self) -> Result<()> {
        for till in self.store.read(|db| Ok(db.tills()?))? {
            if self.store.read(|db| Printer::of_till(db, till.id))?.is_some() {
                self.start_station(till.id);
            }
        }
        Ok(())
    }

    /// Never waits, and does nothing at a till with no drawer.
    pub(crate) fn open_drawer(&self, till_id: Uuid) {
        if let Some(station) = self.station(till_id) {
            station.ask_for_pulse();
        }
    }

    pub(crate) fn status(&self, db: &Read, till_id: Uuid) -> Result<PrinterStatus> {
        let (doubtful, waiting): (Vec<_>, Vec<_>) =
            db.open_print_jobs(till_id)?.into_iter().partition(|job| job.status == JobStatus::Doubtful);
        let mut status = PrinterStatus { condition: None, detail: None, waiting: waiting.len(), doubtful };
        if Printer::of_till(db, till_id)?.is_some() {
            let seen = self.station(till_id).map(|station| station.last_seen());
            let (condition, detail) = seen.unwrap_or((Condition::Unknown, None));
            status.condition = Some(condition);
            status.detail = detail;
        }
        Ok(status)
    }

    /// Commits a change to the printer of the manager's till, and then has its station look at it anew.
    fn rewire(&self, by: &Manager, change: impl FnOnce(&Tx, Uuid) -> Result<()>) -> Result<()> {
        let till_id = self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            change(tx, till.id)?;
            Ok(till.id)
        })?;
        self.start_station(till_id);
        Ok(())
    }

    fn station(&self, till_id: Uuid) -> Option<Arc<Station>> {
        self.stations.lock().get(&till_id).cloned()
    }

    fn start_station(&self, till_id: Uuid) {
        let mut stations = self.stations.lock();
        if let Some(station) = stations.get(&till_id) {
            station.start_over();
            return;
        }
        let station =
            Station::new(till_id, self.store.clone(), self.clock.clone(), self.tasks.clone(), self.papers.clone());
        let station = Arc::new(station);
        self.tasks.spawn(station.clone().run());
        stations.insert(till_id, station);
    }
}
