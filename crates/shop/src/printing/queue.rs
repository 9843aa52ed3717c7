//! What a cashier does with a till's print jobs.

use std::sync::Arc;

use derive_new::new;
use sello_core::{label, message};
use sello_ledger::{JobStatus, PrintJob};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    lookup::find_till,
    operator::Operator,
    printing::{
        jobs::{Printable, add_job},
        papers::Papers,
        setup::Printer,
    },
};

#[derive(new)]
pub struct PrintQueue {
    store: Store,
    papers: Arc<Papers>,
}

impl PrintQueue {
    /// Waiting, printing or doubtful, oldest first.
    pub fn jobs(&self, by: &Operator) -> Result<Vec<PrintJob>> {
        self.store.read(|db| Ok(db.open_print_jobs(find_till(db, by.till_id())?.id)?))
    }

    pub fn print(&self, what: Printable, by: &Operator) -> Result<PrintJob> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            self.papers.check_printable(tx, &what)?;
            Printer::needed_at(tx, till.id)?;
            add_job(tx, till.id, what)
        })
    }

    pub fn dismiss(&self, job_id: Uuid, by: &Operator) -> Result<PrintJob> {
        self.store.write(|tx| dismiss_job(tx, job_id, by))
    }

    /// Dismisses a job, and returns a new one for the same paper.
    pub fn repeat(&self, job_id: Uuid, by: &Operator) -> Result<PrintJob> {
        self.store.write(|tx| {
            let job = dismiss_job(tx, job_id, by)?;
            add_job(tx, job.till_id, Printable::of_job(&job))
        })
    }
}

fn dismiss_job(tx: &Tx, job_id: Uuid, by: &Operator) -> Result<PrintJob> {
    let jobs = tx.open_print_jobs(find_till(tx, by.till_id())?.id)?;
    let mut job = jobs.into_iter().find(|job| job.id == job_id).ok_or(Error::NotFound(label!("noun-print-job")))?;
    if job.status == JobStatus::Printing {
        return Err(Error::conflict("printing", message!("job-printing")));
    }
    job.status = JobStatus::Dismissed;
    tx.save_print_job(&job)?;
    Ok(job)
}
