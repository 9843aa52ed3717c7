//! Puts a job in a till's print queue, in the commit that calls for it.

use sello_core::{charge::PixCode, stock::PriceLabel};
use sello_ledger::{JobStatus, PrintJob};
use sello_runtime::{Result, Tx};
use uuid::Uuid;

use crate::printing::setup::Printer;

#[derive(Debug, Clone)]
pub enum Printable {
    /// As it stands when its turn comes.
    Receipt(Uuid),
    Report(Uuid),
    /// A gift card, or a customer's statement, as it stands when its turn comes.
    Balance(Uuid),
    Labels(Vec<PriceLabel>),
    PixCode(PixCode),
    TestPage,
}

impl Printable {
    pub fn of(sale_id: Option<Uuid>, report_id: Option<Uuid>, holder_id: Option<Uuid>) -> Self {
        let subject = sale_id.map(Self::Receipt).or(report_id.map(Self::Report)).or(holder_id.map(Self::Balance));
        subject.unwrap_or(Self::TestPage)
    }

    pub(super) fn of_job(job: &PrintJob) -> Self {
        let enclosed = job.labels.clone().map(Self::Labels).or(job.pix_code.clone().map(Self::PixCode));
        enclosed.unwrap_or(Self::of(job.sale_id, job.report_id, job.holder_id))
    }
}

pub(crate) fn add_job(tx: &Tx, till_id: Uuid, what: Printable) -> Result<PrintJob> {
    let (sale_id, report_id, holder_id) = match what {
        Printable::Receipt(id) => (Some(id), None, None),
        Printable::Report(id) => (None, Some(id), None),
        Printable::Balance(id) => (None, None, Some(id)),
        Printable::Labels(_) | Printable::PixCode(_) | Printable::TestPage => (None, None, None),
    };
    let job = PrintJob {
        id: tx.new_id()?,
        till_id,
        sale_id,
        report_id,
        holder_id,
        pix_code: if let Printable::PixCode(code) = &what { Some(code.clone()) } else { None },
        labels: if let Printable::Labels(labels) = what { Some(labels) } else { None },
        status: JobStatus::Waiting,
        paper: None,
        error: None,
        created_at: tx.now(),
    };
    tx.save_print_job(&job)?;
    Ok(job)
}

/// Does nothing at a till with no printer.
pub(crate) fn print_if_possible(tx: &Tx, till_id: Uuid, what: Printable) -> Result<()> {
    if Printer::of_till(tx, till_id)?.is_some() {
        add_job(tx, till_id, what)?;
    }
    Ok(())
}
