//! Which paper a sale or report has now, and whether it is an original or a copy.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    document::{Purpose, State},
    label, message,
    policy::Outcome,
    report::Report,
};
use sello_engine::receipt_of;
use sello_fiscal::Regime;
use sello_ledger::{Document, Read};
use sello_receipt::{
    Block, Branding, Profile, Receipt, Standing, label_blocks, report_blocks, report_title, test_page,
};
use sello_runtime::{Clock, Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    lookup::{find_report, find_till, till_name},
    operator::{Manager, Operator, Viewer},
    printing::{
        branding::{self, BrandingChange},
        jobs::Printable,
        preview::Preview,
        setup::Printer,
        slips::{blank_slip, slip_of},
    },
    sales::{facts::SaleFacts, legal_files::files_of},
};

const REPORT: &str = "report";

#[derive(new)]
pub struct Papers {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
}

/// A receipt with the regime's own bytes.
struct Paper {
    receipt: Receipt,
    content: Vec<u8>,
    document: Document,
}

impl Papers {
    pub fn branding(&self, _: &Viewer) -> Result<Branding> {
        self.store.read(branding::read)
    }

    pub fn change_branding(&self, change: BrandingChange, _: &Manager) -> Result<Branding> {
        branding::change(&self.store, change)
    }

    /// For a screen. Looking at it hands nothing over.
    pub fn preview(&self, sale_id: Uuid) -> Result<Preview> {
        self.store.read(|db| self.set_for_till(db, &Paper::of(db, sale_id, None)?))
    }

    /// For a file. Where a document has one original, the first download or print is that.
    pub fn download(&self, sale_id: Uuid, document_id: Option<Uuid>) -> Result<Preview> {
        if !self.regime.rules().has_one_original {
            return self.store.read(|db| self.set_for_file(db, &Paper::of(db, sale_id, document_id)?));
        }
        self.store.write(|tx| {
            let mut paper = Paper::of(tx, sale_id, document_id)?;
            paper.hand_over(tx)?;
            self.set_for_file(tx, &paper)
        })
    }

    /// A live goods invoice as the file that its recipient books. `None` for any other document.
    pub fn invoice_file(&self, sale_id: Uuid, document_id: Option<Uuid>) -> Result<Option<Vec<u8>>> {
        self.store.read(|db| {
            let held = SaleFacts::read(db, sale_id)?.document;
            let document = document_id.map_or(Ok(held), |id| other_document(db, sale_id, id))?;
            if !document.purpose.is_goods_invoice() || !matches!(document.state, State::Accepted { .. }) {
                return Ok(None);
            }
            Ok(files_of(db, self.regime, &document)?.into_iter().next().map(|(_, bytes)| bytes))
        })
    }

    pub fn report(&self, report_id: Uuid, by: &Operator) -> Result<Preview> {
        self.store.read(|db| {
            let report = find_report(db, report_id)?;
            let printer = Printer::of_till(db, find_till(db, by.till_id())?.id)?;
            Preview::new(report_title(&report), REPORT, blocks_of_report(db, &report, false)?, printer)
        })
    }

    /// A gift card, or a customer's statement.
    pub fn slip(&self, holder_id: Uuid, by: &Operator) -> Result<Preview> {
        self.store.read_long(|db| {
            let (paper, blocks) = slip_of(db, holder_id, self.clock.now())?;
            let printer = Printer::of_till(db, find_till(db, by.till_id())?.id)?;
            Preview::new(paper.replace('_', "-"), paper, blocks, printer)
        })
    }

    /// Refuses what has no paper now.
    pub(super) fn check_printable(&self, db: &Read, what: &Printable) -> Result<()> {
        match *what {
            Printable::Receipt(id) => self.set_for_till(db, &Paper::of(db, id, None)?).map(drop),
            Printable::Report(id) => find_report(db, id).map(drop),
            Printable::Balance(id) => slip_of(db, id, self.clock.now()).map(drop),
            Printable::Labels(_) | Printable::PixCode(_) | Printable::TestPage => Ok(()),
        }
    }

    /// The kind of paper that is about to print and what is on it, marked as a copy if that kind is out already.
    pub(super) fn for_printer(
        &self,
        tx: &Tx,
        what: Printable,
        profile: &Profile,
    ) -> Result<(&'static str, Vec<Block>)> {
        match what {
            Printable::Receipt(id) => self.receipt_for_printer(tx, id),
            Printable::Report(id) => {
                let is_copy = tx.was_printed(id, REPORT)?;
                Ok((REPORT, blocks_of_report(tx, &find_report(tx, id)?, is_copy)?))
            }
            Printable::Balance(id) => slip_of(tx, id, tx.now()),
            Printable::Labels(labels) => Ok(("labels", label_blocks(&labels, profile))),
            Printable::PixCode(code) => Ok(("pix_code", blank_slip(tx, tx.now())?.pix_code(&code))),
            Printable::TestPage => Ok(("test", test_page(profile, &branding::read(tx)?, tx.profile()?.language))),
        }
    }

    fn receipt_for_printer(&self, tx: &Tx, sale_id: Uuid) -> Result<(&'static str, Vec<Block>)> {
        let mut paper = Paper::of(tx, sale_id, None)?;
        let is_issued = matches!(paper.receipt.standing, Standing::Issued { .. });
        let is_invoice = is_issued && paper.document.purpose == Purpose::LaterInvoice;
        let kind = if is_invoice { "invoice" } else { paper.receipt.standing.name() };
        if is_issued && self.regime.rules().has_one_original {
            paper.hand_over(tx)?;
        } else {
            paper.receipt.copy = tx.was_printed(sale_id, kind)?;
        }
        Ok((kind, self.regime.paperwork().paper(&paper.receipt, &paper.content)?))
    }

    fn set_for_file(&self, db: &Read, paper: &Paper) -> Result<Preview> {
        let mut preview = self.set_for_till(db, paper)?;
        preview.a4_form = self.regime.paperwork().a4_form(&paper.receipt, &paper.content);
        Ok(preview)
    }

    fn set_for_till(&self, db: &Read, Paper { receipt, content, .. }: &Paper) -> Result<Preview> {
        let blocks = self.regime.paperwork().paper(receipt, content)?;
        let printer = Printer::of_till(db, receipt.sale.till_id)?;
        Preview::new(receipt.number().into(), receipt.standing.name(), blocks, printer)
    }
}

impl Paper {
    /// Of the sale's document `wanted`, or else of the one that the buyer holds.
    fn of(db: &Read, sale_id: Uuid, wanted: Option<Uuid>) -> Result<Self> {
        let mut facts = SaleFacts::read(db, sale_id)?;
        if let Some(id) = wanted.filter(|id| *id != facts.document.id) {
            facts.document = other_document(db, sale_id, id)?;
            facts.revision = db.latest_revision(id)?;
        }
        let standing = facts.standing().ok_or_else(|| no_receipt(facts.decision.outcome))?;
        let takes_back = invoice_taken_back(db, &facts)?;
        let SaleFacts { sale, document, revision, .. } = facts;
        let sale = if document.purpose.takes_sale_back() { sale.taken_back() } else { sale };
        let original = sale.refund_of.map(|refund| receipt_of(db, refund.sale_id)).transpose()?;
        let profile = db.profile()?;
        let receipt = Receipt {
            descriptions: revision.descriptions,
            issuer: revision.issuer,
            customer: revision.customer,
            original_number: original.map(|original| original.number),
            takes_back,
            branding: branding::read(db)?,
            till: till_name(db, sale.till_id)?,
            time_zone: profile.time_zone,
            language: profile.language,
            environment: document.environment,
            standing,
            copy: false,
            sale,
        };
        Ok(Self { receipt, content: revision.content, document })
    }

    /// Records that the document's original is out. If it was already, this paper is a copy.
    fn hand_over(&mut self, tx: &Tx) -> Result<()> {
        self.receipt.copy = tx.was_handed_over(self.document.id)?;
        Ok(tx.hand_over(self.document.id)?)
    }
}

/// One that was superseded was never to be handed over.
fn other_document(db: &Read, sale_id: Uuid, id: Uuid) -> Result<Document> {
    match db.documents_of(sale_id)?.into_iter().find(|document| document.id == id) {
        Some(document) if db.substitute_of(id)?.is_none() => Ok(document),
        _ => Err(Error::NotFound(label!("noun-document"))),
    }
}

fn no_receipt(outcome: Outcome) -> Error {
    let message = match outcome {
        Outcome::Blocked => message!("receipt-of-blocked-sale"),
        _ => message!("receipt-awaits-stamp"),
    };
    Error::conflict("no_receipt", message)
}

/// The number of the later invoice that the record's document takes back, if it is a negative one.
fn invoice_taken_back(db: &Read, facts: &SaleFacts) -> Result<Option<String>> {
    Ok(match (facts.document.purpose, facts.sale.refund_of) {
        (Purpose::LaterInvoice, Some(refund)) => Some(db.buyers_document(refund.sale_id)?.number),
        (Purpose::InvoiceReversal, _) => {
            let documents = db.documents_of(facts.sale.id)?.into_iter();
            let earlier = documents.take_while(|document| document.id != facts.document.id);
            earlier.filter(|document| document.purpose == Purpose::LaterInvoice).last().map(|invoice| invoice.number)
        }
        _ => None,
    })
}

fn blocks_of_report(db: &Read, report: &Report, is_copy: bool) -> Result<Vec<Block>> {
    let profile = db.profile()?;
    Ok(report_blocks(report, profile.time_zone, profile.language, is_copy))
}
