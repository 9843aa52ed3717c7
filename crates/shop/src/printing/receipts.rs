//! Which paper a sale or report has now, in each format.

use sello_core::{
    document::{Purpose, State},
    policy::{Cause, Outcome},
};
use sello_ledger::{Document, Read, Tenant, Write};
use sello_receipt::{
    Block, Profile, Proof, Receipt, Row, Standing,
    render::{self, Sheet},
    report_blocks, report_title, set, test_page,
};
use serde::Serialize;
use uuid::Uuid;

use super::printer_of;
use crate::{Account, Error, Printable, Printer, Result, SaleRecord};

const REPORT: &str = "report";

/// A receipt or report set for its till's paper. Every format is drawn from these rows.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Preview {
    pub number: String,
    /// `stamped`, `issued`, `provisional`, `voucher`, `cancelled` or `report`.
    pub paper: &'static str,
    pub columns: u32,
    pub rows: Vec<Row>,
    #[serde(skip)]
    profile: Profile,
    #[serde(skip)]
    blocks: Vec<Block>,
}

impl Preview {
    fn new(number: String, paper: &'static str, blocks: Vec<Block>, printer: Option<Printer>) -> Result<Self> {
        let profile = printer.map_or(Profile::ROLL_80, |printer| printer.profile);
        Ok(Self { number, paper, columns: profile.columns, rows: set(&blocks, profile.columns)?, profile, blocks })
    }

    pub fn pdf_a4(&self) -> Result<Vec<u8>> {
        Ok(render::pdf(&self.number, &set(&self.blocks, Sheet::A4.columns())?, Sheet::A4)?)
    }

    pub fn text(&self) -> String {
        render::text(&self.rows, self.columns)
    }

    pub fn escpos(&self) -> Result<Vec<u8>> {
        Ok(render::escpos(&self.rows, &self.profile)?)
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        Ok(render::pdf(&self.number, &self.rows, Sheet::Roll { columns: self.columns })?)
    }
}

/// A receipt with the regime's own bytes.
struct Paper {
    receipt: Receipt,
    content: Vec<u8>,
    document: Document,
}

impl Paper {
    /// Records that the document's original is out, and returns whether it was already.
    fn hand_over_once(&self, tx: &Write) -> Result<bool> {
        let was_out = tx.was_handed_over(self.document.id)?;
        tx.hand_over(self.document.id)?;
        Ok(was_out)
    }
}

/// The number of the later invoice that the record's document takes back, if it is a negative one.
fn invoice_taken_back(db: &Read, record: &SaleRecord) -> Result<Option<String>> {
    Ok(match (record.document.purpose, record.sale.refund_of) {
        (Purpose::LaterInvoice, Some(refund)) => Some(db.buyers_document(refund.sale_id)?.number),
        (Purpose::InvoiceReversal, _) => {
            let earlier = record.all_documents.iter().take_while(|view| view.id != record.document.id);
            earlier.filter(|view| view.purpose == Purpose::LaterInvoice).last().map(|view| view.number.clone())
        }
        _ => None,
    })
}

impl Account {
    /// `None` while no paper may be handed over.
    pub fn standing(&self, record: &SaleRecord) -> Option<Standing> {
        let SaleRecord { document, decision, .. } = record;
        match (decision.outcome, &record.reversal, Proof::of(&document.state)) {
            (Outcome::Blocked, ..) => None,
            (_, Some(reversal), _) => Some(Standing::Cancelled { reason: reversal.reason.clone() }),
            (Outcome::Issued, ..) if matches!(document.state, State::Owed { .. }) => Some(Standing::Voucher),
            (Outcome::Issued, ..) => Some(Standing::Issued),
            (.., Some(proof)) => Some(Standing::Stamped(proof)),
            (Outcome::Provisional, ..) => Some(Standing::Provisional(decision.cause.unwrap_or(Cause::Offline))),
            _ => None,
        }
    }

    /// The paper of the sale's document `wanted`, or else of the one that the buyer holds.
    fn paper(&self, db: &Read, sale_id: Uuid, wanted: Option<Uuid>) -> Result<Paper> {
        let mut record = self.record_in(db, sale_id)?;
        if let Some(id) = wanted.filter(|id| *id != record.document.id) {
            // One that was superseded was never to be handed over.
            let view = record.all_documents.iter().find(|view| view.id == id && !view.superseded);
            record.document = db.document(view.ok_or(Error::NotFound("document"))?.id)?;
            record.revision = db.latest_revision(id)?;
        }
        let standing = self.standing(&record).ok_or_else(|| {
            let message = match record.decision.outcome {
                Outcome::Blocked => "This sale was blocked, so it has no receipt.",
                _ => "This sale has no receipt until its stamp arrives.",
            };
            Error::conflict("no_receipt", message)
        })?;
        let takes_back = invoice_taken_back(db, &record)?;
        let sale = match record.document.purpose {
            Purpose::InvoiceReversal => record.sale.taken_back(),
            _ => record.sale,
        };
        let (revision, tenant) = (record.revision, db.tenant(self.id)?);
        let original = sale.refund_of.map(|refund| self.receipt_of(db, refund.sale_id)).transpose()?;
        let receipt = Receipt {
            descriptions: revision.descriptions,
            issuer: revision.issuer,
            customer: revision.customer,
            original_number: original.map(|original| original.number),
            takes_back,
            branding: self.branding(db)?,
            number: record.document.number.clone(),
            till: self.till(db, Some(sale.till_id))?.name,
            time_zone: tenant.time_zone,
            language: tenant.language,
            environment: record.document.environment,
            standing,
            copy: false,
            sale,
        };
        Ok(Paper { receipt, content: revision.content, document: record.document })
    }

    /// For a screen. Looking at it hands nothing over.
    pub fn preview(&self, sale_id: Uuid) -> Result<Preview> {
        self.read(|db| self.preview_in(db, sale_id))
    }

    fn preview_in(&self, db: &Read, sale_id: Uuid) -> Result<Preview> {
        self.set_for_till(db, self.paper(db, sale_id, None)?)
    }

    /// For a file. Where a document has one original, the first download or print is that.
    pub fn download(&self, sale_id: Uuid, document_id: Option<Uuid>) -> Result<Preview> {
        if !self.regime.rules().has_one_original {
            return self.read(|db| self.set_for_till(db, self.paper(db, sale_id, document_id)?));
        }
        let paper = self.write(|tx| {
            let mut paper = self.paper(tx, sale_id, document_id)?;
            paper.receipt.copy = paper.hand_over_once(tx)?;
            Ok(paper)
        })?;
        self.read(|db| self.set_for_till(db, paper))
    }

    fn set_for_till(&self, db: &Read, Paper { receipt, content, .. }: Paper) -> Result<Preview> {
        let blocks = self.regime.paper(&receipt, &content)?;
        Preview::new(receipt.number, receipt.standing.name(), blocks, printer_of(db, receipt.sale.till_id)?)
    }

    pub fn report_preview(&self, till_id: Option<Uuid>, report_id: Uuid) -> Result<Preview> {
        self.read(|db| {
            let report = self.report_in(db, report_id)?;
            let tenant = db.tenant(self.id)?;
            let blocks = report_blocks(&report, tenant.time_zone, tenant.language, false);
            Preview::new(report_title(&report), REPORT, blocks, printer_of(db, self.till(db, till_id)?.id)?)
        })
    }

    /// Refuses what has no paper now.
    pub(super) fn check_printable(&self, db: &Read, what: Printable) -> Result<()> {
        match what {
            Printable::Receipt(id) => self.preview_in(db, id).map(drop),
            Printable::Report(id) => self.report_in(db, id).map(drop),
            Printable::TestPage => Ok(()),
        }
    }

    /// The kind of paper that is about to print and what is on it, marked as a copy if that kind is out already.
    pub(super) fn paper_for(
        &self,
        tx: &Write,
        what: Printable,
        profile: &Profile,
    ) -> Result<(&'static str, Vec<Block>)> {
        let Tenant { time_zone, language, .. } = tx.tenant(self.id)?;
        Ok(match what {
            Printable::Receipt(id) => {
                let mut paper = self.paper(tx, id, None)?;
                let is_issued = matches!(paper.receipt.standing, Standing::Issued);
                let is_invoice = is_issued && paper.document.purpose == Purpose::LaterInvoice;
                let kind = if is_invoice { "invoice" } else { paper.receipt.standing.name() };
                paper.receipt.copy = match is_issued && self.regime.rules().has_one_original {
                    true => paper.hand_over_once(tx)?,
                    false => tx.was_printed(id, kind)?,
                };
                (kind, self.regime.paper(&paper.receipt, &paper.content)?)
            }
            Printable::Report(id) => {
                (REPORT, report_blocks(&self.report_in(tx, id)?, time_zone, language, tx.was_printed(id, REPORT)?))
            }
            Printable::TestPage => ("test", test_page(profile, &self.branding(tx)?, language)),
        })
    }
}
