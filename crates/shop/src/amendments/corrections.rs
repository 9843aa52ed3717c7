//! Putting rejected documents right: one by one, or all that were rejected for the same cause.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{
    Message,
    audit::AuditEvent,
    label, message,
    sale::{Customer, Sale},
};
use sello_engine::{
    AuthorityLink, Corrections, FiscalStore, FiscalTx, Remedy, Rewording, is_correctable, shared_rejections,
};
use sello_fiscal::{Regime, forms::Values};
use sello_ledger::{Document, EntryStatus, Read};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::{
    catalogue::{product_change::ProductChange, products::Products},
    operator::Manager,
    sales::{
        details::{DocumentDetails, SaleDetails},
        facts::SaleFacts,
        history::History,
    },
    settings::shop::{ShopChange, ShopSettings},
};

/// What is left out stays as it is, except that products take their present names.
#[derive(Debug, Default)]
pub struct Correction {
    /// One for each line.
    pub descriptions: Option<Vec<String>>,
    /// An empty tax id removes the customer, where the document can do without one.
    pub customer: Option<Customer>,
    /// Changes the shop's own details too, unless the correction is refused.
    pub shop: Option<ShopChange>,
    /// Likewise sets the flag of the document's `tax_code` remedy on these of its products.
    pub flag_products: Vec<Uuid>,
}

#[derive(Debug, Default)]
pub struct CorrectedTogether {
    pub corrected: usize,
    /// The numbers of those that could not be made anew and are as they were, each with why.
    pub left: Vec<(String, Message)>,
}

#[derive(new)]
pub struct Correcting {
    regime: &'static dyn Regime,
    store: FiscalStore,
    link: Arc<AuthorityLink>,
    corrections: Arc<Corrections>,
    shop: Arc<ShopSettings>,
    products: Arc<Products>,
    history: Arc<History>,
}

impl Correcting {
    /// Queues a new revision of a rejected document, and waits for its verdict as long as a cashier would.
    pub async fn correct(&self, sale_id: Uuid, correction: Correction, by: &Manager) -> Result<SaleDetails> {
        let wait_ms = self.store.write(|tx| {
            let sale = SaleFacts::kept_here(tx, sale_id)?.sale;
            let document = first_correctable(tx, sale_id)?;
            tx.audit(by.actor(), AuditEvent::DocumentCorrected { number: document.number.clone() })?;
            self.correct_document(tx, &sale, document, correction, by)?;
            Ok(tx.policy()?.settings.counter_wait_ms)
        })?;
        let verdict = self.store.signals().until(|| !self.is_under_way(sale_id));
        let _ = tokio::time::timeout(Duration::from_millis(wait_ms.into()), verdict).await;
        self.history.sale(sale_id)
    }

    /// Makes each document with the authority's `code` anew from the shop's and the products' present details. Each has
    /// a commit of its own, so that no sale waits for them all.
    pub async fn correct_all(&self, code: &str, by: &Manager) -> Result<CorrectedTogether> {
        let code = code.trim();
        let rejections = self.store.read_long(shared_rejections)?;
        let rejection = rejections.into_iter().find(|rejection| rejection.reason.code.eq_ignore_ascii_case(code));
        let mut together = CorrectedTogether::default();
        for document_id in rejection.map(|rejection| rejection.documents).unwrap_or_default() {
            match self.store.write(|tx| self.correct_if_still_rejected(tx, document_id, by)) {
                Ok(is_corrected) => together.corrected += usize::from(is_corrected),
                Err(error @ (Error::Invalid(_) | Error::Conflict { .. })) => {
                    let number = self.store.read(|db| Ok(db.document(document_id)?.number))?;
                    together.left.push((number, error.message()));
                }
                Err(error) => return Err(error),
            }
            tokio::task::yield_now().await;
        }
        if together.corrected > 0 {
            let event = AuditEvent::RejectionsCorrected { code: code.into(), count: together.corrected };
            self.store.write(|tx| tx.audit(by.actor(), event))?;
        }
        Ok(together)
    }

    fn correct_if_still_rejected(&self, tx: &FiscalTx, document_id: Uuid, by: &Manager) -> Result<bool> {
        let document = tx.document(document_id)?;
        if !is_correctable(tx, &document)? {
            return Ok(false);
        }
        let sale = SaleFacts::kept_here(tx, document.sale_id)?.sale;
        self.correct_document(tx, &sale, document, Correction::default(), by)?;
        Ok(true)
    }

    fn correct_document(
        &self,
        tx: &FiscalTx,
        sale: &Sale,
        document: Document,
        correction: Correction,
        by: &Manager,
    ) -> Result<()> {
        let Correction { descriptions, customer, shop, flag_products } = correction;
        if let Some(change) = shop {
            self.shop.change_in(tx, change, by)?;
        }
        for product_id in flag_products {
            self.flag_product(tx, &document, product_id, by)?;
        }
        self.corrections.correct(tx, sale, document, Rewording { descriptions, customer }, by.actor())
    }

    /// Sets the flag that the document's remedy names.
    fn flag_product(&self, tx: &Tx, document: &Document, product_id: Uuid, by: &Manager) -> Result<()> {
        let code = match DocumentDetails::read(tx, document.clone())?.remedy {
            Some(Remedy::TaxCode { code, products }) if products.iter().any(|product| product.id == product_id) => code,
            _ => return Err(Error::NotFound(label!("noun-product"))),
        };
        let tax_codes = Some(Values([(code.into(), "true".into())].into()));
        self.products.change_in(tx, product_id, &ProductChange { tax_codes, ..ProductChange::default() }, by)?;
        Ok(())
    }

    /// The sale's document is about to be tried, or is being tried, by an authority that answers at once.
    fn is_under_way(&self, sale_id: Uuid) -> bool {
        if !self.link.is_up() || !self.regime.rules().validity.waits_for_stamp() {
            return false;
        }
        let status = self.history.sale(sale_id).map(|sale| sale.open_entry.map(|open| open.entry.status));
        matches!(status, Ok(Some(EntryStatus::Pending | EntryStatus::Processing)))
    }
}

fn first_correctable(db: &Read, sale_id: Uuid) -> Result<Document> {
    for document in db.documents_of(sale_id)? {
        if is_correctable(db, &document)? {
            return Ok(document);
        }
    }
    Err(Error::conflict("not_rejected", message!("document-not-rejected")))
}
