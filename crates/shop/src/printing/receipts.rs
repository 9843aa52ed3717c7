//! Which paper a sale or report has now, in each format.

use sello_core::{
    document::{Purpose, State},
    policy::{Cause, Outcome},
};
use sello_ledger::{Read, Tenant};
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

    /// With the regime's own bytes.
    fn receipt(&self, db: &Read, sale_id: Uuid) -> Result<(Receipt, Vec<u8>)> {
        let record = self.record_in(db, sale_id)?;
        let standing = self.standing(&record).ok_or_else(|| {
            let message = match record.decision.outcome {
                Outcome::Blocked => "This sale was blocked, so it has no receipt.",
                _ => "This sale has no receipt until its stamp arrives.",
            };
            Error::conflict("no_receipt", message)
        })?;
        let (revision, tenant) = (record.revision, db.tenant(self.id)?);
        let original = record.sale.refund_of.map(|refund| self.receipt_of(db, refund.sale_id)).transpose()?;
        let receipt = Receipt {
            descriptions: revision.descriptions,
            issuer: revision.issuer,
            customer: revision.customer,
            original_number: original.map(|original| original.number),
            branding: self.branding(db)?,
            number: record.document.number,
            till: self.till(db, Some(record.sale.till_id))?.name,
            time_zone: tenant.time_zone,
            language: tenant.language,
            environment: record.document.environment,
            standing,
            copy: false,
            sale: record.sale,
        };
        Ok((receipt, revision.content))
    }

    pub fn preview(&self, sale_id: Uuid) -> Result<Preview> {
        self.read(|db| {
            let (receipt, content) = self.receipt(db, sale_id)?;
            let (blocks, printer) = (self.regime.paper(&receipt, &content)?, printer_of(db, receipt.sale.till_id)?);
            Preview::new(receipt.number, receipt.standing.name(), blocks, printer)
        })
    }

    pub fn report_preview(&self, till_id: Option<Uuid>, report_id: Uuid) -> Result<Preview> {
        self.read(|db| {
            let report = self.report_in(db, report_id)?;
            let tenant = db.tenant(self.id)?;
            let blocks = report_blocks(&report, tenant.time_zone, tenant.language, false);
            Preview::new(report_title(&report), REPORT, blocks, printer_of(db, self.till(db, till_id)?.id)?)
        })
    }

    /// The kind of paper and what is on it, marked as a copy if that kind was printed before.
    pub(super) fn paper_for(
        &self,
        db: &Read,
        what: Printable,
        profile: &Profile,
    ) -> Result<(&'static str, Vec<Block>)> {
        let Tenant { time_zone, language, .. } = db.tenant(self.id)?;
        Ok(match what {
            Printable::Receipt(id) => {
                let (receipt, content) = self.receipt(db, id)?;
                let is_invoice = db.buyers_document(id)?.purpose == Purpose::LaterInvoice;
                let paper = if is_invoice && matches!(receipt.standing, Standing::Issued) {
                    "invoice"
                } else {
                    receipt.standing.name()
                };
                (paper, self.regime.paper(&Receipt { copy: db.was_printed(id, paper)?, ..receipt }, &content)?)
            }
            Printable::Report(id) => {
                (REPORT, report_blocks(&self.report_in(db, id)?, time_zone, language, db.was_printed(id, REPORT)?))
            }
            Printable::TestPage => ("test", test_page(profile, &self.branding(db)?, language)),
        })
    }
}
