//! What the authority has against one document, and what a manager can do about it.

use sello_core::document::{Doubt, Reason, State};
use sello_fiscal::{Diagnosis, Fault};
use sello_ledger::{Document, Read};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Result;

/// A correction that the till can offer ready-made.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Remedy {
    /// Correcting the document issues it anew under another number.
    NewNumber,
    /// Correct the document with this `id_type` for its customer.
    IdType { id_type: &'static str },
    /// Set this flag among the `tax_codes` of the product at fault, which is one of these.
    TaxCode { code: &'static str, products: Vec<NamedProduct> },
}

impl Remedy {
    /// Makes it serve another document with the same fault too.
    pub(super) fn include(&mut self, other: Self) {
        if let (Self::TaxCode { products, .. }, Self::TaxCode { products: mut more, .. }) = (self, other) {
            more.retain(|product| products.iter().all(|listed| listed.id != product.id));
            products.extend(more);
        }
    }
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct NamedProduct {
    pub id: Uuid,
    pub name: String,
}

fn objection_to(document: &Document) -> Option<Reason> {
    match &document.state {
        State::Rejected { reason } | State::Voiding { refused: Some(reason) } => Some(reason.clone()),
        State::Unknown { doubt: Doubt::NumberTaken } => Some(Reason::number_taken()),
        // A warning starts with the authority's code.
        State::Accepted { stamp, .. } if stamp.needs_repair => {
            let (code, message) = stamp.warnings.first()?.split_once(' ')?;
            Some(Reason::new(code, message))
        }
        // It may have been rejected at the counter, which reversed its sale.
        State::Voiding { refused: None } | State::Void => document.error.clone(),
        _ => None,
    }
}

/// `None` if the authority has nothing against the document.
pub(crate) fn diagnose(db: &Read, document: &Document) -> Result<Option<(Reason, Diagnosis)>> {
    let (Some(reason), Some(regime)) = (objection_to(document), sello_fiscal::regime(&document.regime)) else {
        return Ok(None);
    };
    let diagnosis = regime.diagnose(&reason, &db.latest_revision(document.id)?.content);
    Ok(Some((reason, diagnosis)))
}

/// Its sale stands, and someone else's document has its number.
pub(crate) fn needs_new_number(db: &Read, document: &Document) -> Result<bool> {
    Ok(matches!(document.state, State::Rejected { .. } | State::Unknown { .. })
        && diagnose(db, document)?.is_some_and(|(_, diagnosis)| diagnosis.fault == Fault::NumberInUse)
        && db.reversal(document.sale_id)?.is_none())
}

pub(crate) fn is_correctable(db: &Read, document: &Document) -> Result<bool> {
    Ok(document.state.is_correctable() || needs_new_number(db, document)?)
}

pub(crate) fn remedy(db: &Read, document: &Document, fault: Fault) -> Result<Option<Remedy>> {
    Ok(match fault {
        Fault::NumberInUse => needs_new_number(db, document)?.then_some(Remedy::NewNumber),
        Fault::BuyerUnknown { id_type } => Some(Remedy::IdType { id_type }),
        Fault::Barcode { line, opt_out } => {
            Some(Remedy::TaxCode { code: opt_out, products: products_with_barcodes(db, document, line)? })
        }
        Fault::Details | Fault::Buyer | Fault::Figures | Fault::NotEnabled => None,
    })
}

/// That of `line`, or of every line where the authority named none.
fn products_with_barcodes(db: &Read, document: &Document, line: Option<usize>) -> Result<Vec<NamedProduct>> {
    let lines = db.sale(document.tenant_id, document.sale_id)?.map(|(sale, _)| sale.lines).unwrap_or_default();
    let mut products: Vec<NamedProduct> = Vec::new();
    for (_, sold) in lines.into_iter().enumerate().filter(|(at, _)| line.is_none_or(|line| line == *at)) {
        let Some(id) = sold.product_id else { continue };
        if !db.barcodes(id)?.is_empty() && products.iter().all(|listed| listed.id != id) {
            products.push(NamedProduct { id, name: sold.description });
        }
    }
    Ok(products)
}
