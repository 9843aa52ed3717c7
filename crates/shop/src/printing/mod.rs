//! Each till's printer, its queue of jobs and its drawer.

pub mod receipts;
mod visits;
mod worker;

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use sello_core::{exception::Exception, limits, money::Money, text};
use sello_ledger::{JobStatus, PrintJob, Read, Write};
use sello_receipt::{
    Bitmap, Branding, Profile,
    link::{Condition, Link},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;
pub(crate) use worker::Station;

use crate::{Account, Error, Result, Seller, counter::exceptions::Incident};

const PRINTER: &str = "printer";
/// The link at which the till's printer has given a status.
const GIVES_STATUS: &str = "printer_gives_status";
const BRANDING: &str = "branding";

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Printer {
    pub link: Link,
    pub profile: Profile,
    /// A cash drawer is plugged into it.
    pub drawer: bool,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PrinterChange {
    pub link: Option<Link>,
    pub profile: Option<Profile>,
    pub drawer: Option<bool>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PrinterStatus {
    /// Null if the till has no printer.
    pub condition: Option<Condition>,
    pub detail: Option<String>,
    pub waiting: usize,
    /// Jobs that may have half printed.
    pub doubtful: Vec<PrintJob>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BrandingChange {
    pub header: Option<String>,
    pub footer: Option<String>,
    /// A PNG or JPEG file in Base64. An empty string removes the logo.
    pub logo: Option<String>,
}

#[derive(Debug, Clone, Copy)]
pub enum Printable {
    /// As it stands when its turn comes.
    Receipt(Uuid),
    Report(Uuid),
    TestPage,
}

impl Printable {
    pub fn of(sale_id: Option<Uuid>, report_id: Option<Uuid>) -> Self {
        sale_id.map(Self::Receipt).or(report_id.map(Self::Report)).unwrap_or(Self::TestPage)
    }
}

fn printer_of(db: &Read, till_id: Uuid) -> Result<Option<Printer>> {
    Ok(db.setting(till_id, PRINTER)?)
}

fn no_printer() -> Error {
    Error::conflict("no_printer", "This till has no printer. Set one up under Settings → Printer, or save the PDF.")
}

impl Account {
    pub fn printer(&self, till_id: Option<Uuid>) -> Result<Option<Printer>> {
        self.read(|db| printer_of(db, self.till(db, till_id)?.id))
    }

    /// `None` removes the printer. Jobs that wait go to the next one.
    pub fn set_printer(self: &Arc<Self>, till_id: Option<Uuid>, printer: Option<Printer>) -> Result<()> {
        let till_id = self.write(|tx| {
            let till = self.till(tx, till_id)?;
            match printer {
                Some(printer) => {
                    printer.profile.check()?;
                    tx.set_setting(till.id, PRINTER, &Printer { link: printer.link.checked()?, ..printer })?;
                }
                None => [PRINTER, GIVES_STATUS].into_iter().try_for_each(|name| tx.clear_setting(till.id, name))?,
            }
            Ok(till.id)
        })?;
        self.start_station(till_id);
        Ok(())
    }

    pub fn change_printer(self: &Arc<Self>, till_id: Option<Uuid>, change: PrinterChange) -> Result<()> {
        let old = self.printer(till_id)?.ok_or_else(no_printer)?;
        let new = Printer {
            link: change.link.unwrap_or(old.link),
            profile: change.profile.unwrap_or(old.profile),
            drawer: change.drawer.unwrap_or(old.drawer),
        };
        self.set_printer(till_id, Some(new))
    }

    pub fn branding(&self, db: &Read) -> Result<Branding> {
        Ok(db.setting(self.id, BRANDING)?.unwrap_or_default())
    }

    pub fn change_branding(&self, change: BrandingChange) -> Result<Branding> {
        let logo = |encoded: String| match BASE64_STANDARD.decode(encoded.trim()) {
            Ok(file) if file.is_empty() => Ok(None),
            Ok(file) => Ok(Some(Bitmap::logo(&file)?)),
            Err(_) => Err(Error::invalid("invalid_logo", "The logo must be in Base64.")),
        };
        let logo = change.logo.map(logo).transpose()?;
        self.write(|tx| {
            let old = self.branding(tx)?;
            let new = Branding {
                logo: logo.unwrap_or(old.logo),
                header: text::optional("header", &change.header.unwrap_or(old.header), limits::NOTE_CHARS)?,
                footer: text::optional("footer", &change.footer.unwrap_or(old.footer), limits::NOTE_CHARS)?,
            };
            tx.set_setting(self.id, BRANDING, &new)?;
            Ok(new)
        })
    }

    pub fn print(&self, till_id: Option<Uuid>, what: Printable) -> Result<PrintJob> {
        self.write(|tx| {
            let till = self.till(tx, till_id)?;
            self.check_printable(tx, what)?;
            printer_of(tx, till.id)?.ok_or_else(no_printer)?;
            self.add_job(tx, till.id, what)
        })
    }

    /// Takes a job off the list, and with `again` queues it anew.
    pub fn settle_job(&self, till_id: Option<Uuid>, job_id: Uuid, again: bool) -> Result<PrintJob> {
        self.write(|tx| {
            let jobs = tx.open_print_jobs(self.till(tx, till_id)?.id)?;
            let job = jobs.into_iter().find(|job| job.id == job_id).ok_or(Error::NotFound("print job"))?;
            if job.status == JobStatus::Printing {
                return Err(Error::conflict("printing", "That job is printing right now."));
            }
            let job = PrintJob { status: JobStatus::Dismissed, ..job };
            tx.save_print_job(&job)?;
            if again { self.add_job(tx, job.till_id, Printable::of(job.sale_id, job.report_id)) } else { Ok(job) }
        })
    }

    pub fn print_jobs(&self, till_id: Option<Uuid>) -> Result<Vec<PrintJob>> {
        self.read(|db| Ok(db.open_print_jobs(self.till(db, till_id)?.id)?))
    }

    /// Opens the drawer without a sale, and records who asked.
    pub fn no_sale(&self, seller: &Seller) -> Result<()> {
        let till_id = self.write(|tx| {
            let till = self.till(tx, seller.till_id)?;
            if !printer_of(tx, till.id)?.is_some_and(|printer| printer.drawer) {
                return Err(Error::conflict("no_drawer", "This till has no cash drawer set up."));
            }
            self.allow(tx, seller, Incident { kind: Exception::NoSale, amount: Money::ZERO, detail: till.name })?;
            Ok(till.id)
        })?;
        self.pulse_drawer(till_id);
        Ok(())
    }

    pub(crate) fn print_if_sold_at_till(&self, tx: &Write, sale_id: Uuid) -> Result<()> {
        match tx.sale(self.id, sale_id)? {
            Some((sale, origin)) if origin.at_till => {
                self.print_if_possible(tx, sale.till_id, Printable::Receipt(sale_id))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn print_if_possible(&self, tx: &Write, till_id: Uuid, what: Printable) -> Result<()> {
        printer_of(tx, till_id)?.map_or(Ok(()), |_| self.add_job(tx, till_id, what).map(drop))
    }

    fn add_job(&self, tx: &Write, till_id: Uuid, what: Printable) -> Result<PrintJob> {
        let (sale_id, report_id) = match what {
            Printable::Receipt(id) => (Some(id), None),
            Printable::Report(id) => (None, Some(id)),
            Printable::TestPage => (None, None),
        };
        let status = JobStatus::Waiting;
        let job = PrintJob {
            id: self.new_id()?,
            till_id,
            sale_id,
            report_id,
            status,
            paper: None,
            error: None,
            created_at: self.now(),
        };
        tx.save_print_job(&job)?;
        Ok(job)
    }

    pub(crate) fn printer_status(&self, db: &Read, till_id: Uuid) -> Result<PrinterStatus> {
        let (doubtful, waiting): (Vec<_>, Vec<_>) =
            db.open_print_jobs(till_id)?.into_iter().partition(|job| job.status == JobStatus::Doubtful);
        let seen = self.stations.lock().get(&till_id).map(|station| station.last_seen());
        let (condition, detail) = printer_of(db, till_id)?.map(|_| seen.unwrap_or((Condition::Unknown, None))).unzip();
        Ok(PrinterStatus { condition, detail: detail.flatten(), waiting: waiting.len(), doubtful })
    }
}
