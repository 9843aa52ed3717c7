//! Which paper a sale may have now, in each format.

use sello_core::policy::{Cause, Outcome};
use sello_ledger::Read;
use sello_receipt::{
    Profile, Proof, Receipt, Row, Standing,
    render::{self, Sheet},
    set,
};
use serde::Serialize;
use uuid::Uuid;

use super::printer_of;
use crate::{Account, Error, Result, SaleRecord};

/// A receipt set for its till's paper. Every format is drawn from these rows.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Preview {
    pub number: String,
    /// `stamped`, `provisional` or `cancelled`.
    pub paper: &'static str,
    pub columns: u32,
    pub rows: Vec<Row>,
    #[serde(skip)]
    profile: Profile,
}

impl Preview {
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
        let SaleRecord { sale, document, decision, .. } = record;
        let qr_text = |stamp: &_| self.regime.qr_text(&document.number, sale, stamp);
        match (decision.outcome, &record.reversal, Proof::of(&document.state, qr_text, self.regime.legends())) {
            (Outcome::Blocked, ..) => None,
            (_, Some(reversal), _) => Some(Standing::Cancelled { reason: reversal.reason.clone() }),
            (.., Some(proof)) => Some(Standing::Stamped(proof)),
            (Outcome::Provisional, ..) => Some(Standing::Provisional(decision.cause.unwrap_or(Cause::Offline))),
            _ => None,
        }
    }

    pub(super) fn receipt(&self, db: &Read, sale_id: Uuid) -> Result<Receipt> {
        let record = self.record_in(db, sale_id)?;
        let standing = self.standing(&record).ok_or_else(|| {
            let message = match record.decision.outcome {
                Outcome::Blocked => "This sale was blocked, so it has no receipt.",
                _ => "This sale has no receipt until its stamp arrives.",
            };
            Error::conflict("no_receipt", message)
        })?;
        let revision = db.latest_revision(record.document.id)?;
        Ok(Receipt {
            descriptions: revision.descriptions,
            issuer: revision.issuer,
            branding: self.branding(db)?,
            number: record.document.number,
            till: self.till(db, Some(record.sale.till_id))?.name,
            time_zone: db.tenant(self.id)?.time_zone,
            environment: record.document.environment,
            standing,
            copy: false,
            sale: record.sale,
        })
    }

    pub fn preview(&self, sale_id: Uuid) -> Result<Preview> {
        let (receipt, printer) = self.read(|db| {
            let receipt = self.receipt(db, sale_id)?;
            let printer = printer_of(db, receipt.sale.till_id)?;
            Ok((receipt, printer))
        })?;
        let profile = printer.map_or(Profile::ROLL_80, |printer| printer.profile);
        let rows = set(&receipt.blocks(), profile.columns)?;
        Ok(Preview { number: receipt.number, paper: receipt.standing.name(), columns: profile.columns, rows, profile })
    }

    pub fn invoice_pdf(&self, sale_id: Uuid) -> Result<Vec<u8>> {
        let receipt = self.read(|db| self.receipt(db, sale_id))?;
        Ok(render::pdf(&receipt.number, &set(&receipt.blocks(), Sheet::A4.columns())?, Sheet::A4)?)
    }
}
