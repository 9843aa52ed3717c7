//! Putting rejected documents right: one by one, or all that were rejected for the same cause.

use std::time::Duration;

use sello_core::{
    document::{Event, Purpose, State},
    limits,
    sale::{Customer, Sale},
    text,
};
use sello_fiscal::{Fault, forms::Values};
use sello_ledger::{Document, EntryStatus, Form, Read, Revision, Write};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    diagnosis::{Remedy, diagnose, is_correctable, needs_new_number, remedy},
    issue::{Occasion, Wording},
    objections::Objections,
};
use crate::{Account, Error, Link, ProductChange, Result, SaleRecord, ShopChange};

/// What is left out stays as it is, except that products take their present names.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// One for each line.
    pub descriptions: Option<Vec<String>>,
    /// An empty tax id removes the customer, where the document can do without one.
    pub customer: Option<Customer>,
    /// Changes the shop's own details too, unless the correction is refused.
    pub shop: Option<ShopChange>,
    /// Likewise sets the flag of the document's `tax_code` remedy on these of its products.
    #[serde(default)]
    pub flag_products: Vec<Uuid>,
}

/// The documents that wait for a correction with one of the authority's codes.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = SharedRejection)]
pub struct Rejection {
    pub code: String,
    /// What the authority said of the oldest.
    pub message: String,
    /// What a manager can do, where the authority's own words do not say.
    pub help: Option<&'static str>,
    /// For them all.
    pub remedy: Option<Remedy>,
    pub count: usize,
    #[serde(skip)]
    documents: Vec<Uuid>,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Resent {
    pub corrected: usize,
    /// Those that could not be made anew, and are as they were.
    pub left: Vec<Uncorrected>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Uncorrected {
    pub number: String,
    pub error: String,
}

/// On paper, where the type of a customer's id is not shown.
fn reads_the_same(one: &Revision, other: &Revision) -> bool {
    let printed = |revision: &Revision| revision.customer.clone().map(|it| Customer { id_type: String::new(), ..it });
    one.issuer == other.issuer && one.descriptions == other.descriptions && printed(one) == printed(other)
}

impl Account {
    /// Queues a new revision of a rejected document, and waits for its verdict as long as a cashier would.
    pub async fn correct(&self, sale_id: Uuid, correction: Correction, by: &str) -> Result<SaleRecord> {
        let wait_ms = self.write(|tx| {
            let sale = self.live_record(tx, sale_id)?.sale;
            for document in tx.documents_of(sale_id)? {
                if is_correctable(tx, &document)? {
                    self.correct_document(tx, &sale, document, correction, by)?;
                    return Ok(tx.policy(self.id)?.settings.counter_wait_ms);
                }
            }
            Err(Error::conflict("not_rejected", "Only a rejected document can be corrected."))
        })?;
        let is_under_way = || {
            let entry = self.record(sale_id).ok().and_then(|record| record.open_entry);
            self.link() == Link::Up
                && !self.issues_at_once()
                && entry.is_some_and(|e| matches!(e.status, EntryStatus::Pending | EntryStatus::Processing))
        };
        let verdict = self.until(|| (!is_under_way()).then_some(()));
        drop(tokio::time::timeout(Duration::from_millis(wait_ms.into()), verdict).await);
        self.record(sale_id)
    }

    /// By code, the oldest first. What is wrong with one buyer is no cause that documents share.
    pub fn rejections(&self) -> Result<Vec<Rejection>> {
        self.read_long(|db| {
            let environment = db.tenant(self.id)?.environment;
            let mut rejections: Vec<Rejection> = Vec::new();
            for document in db.documents_for_a_person(self.id)? {
                let Some((reason, diagnosis)) = diagnose(db, &document)? else { continue };
                let is_shared = !matches!(diagnosis.fault, Fault::Buyer | Fault::BuyerUnknown { .. });
                if !is_shared || document.environment != environment || !is_correctable(db, &document)? {
                    continue;
                }
                let remedy = remedy(db, &document, diagnosis.fault)?;
                match rejections.iter_mut().find(|rejection| rejection.code == reason.code) {
                    Some(rejection) => {
                        rejection.count += 1;
                        rejection.documents.push(document.id);
                        if let Some((shared, own)) = rejection.remedy.as_mut().zip(remedy) {
                            shared.include(own);
                        }
                    }
                    None => rejections.push(Rejection {
                        code: reason.code,
                        message: reason.message,
                        help: diagnosis.advice,
                        remedy,
                        count: 1,
                        documents: vec![document.id],
                    }),
                }
            }
            Ok(rejections)
        })
    }

    /// Makes each anew from the shop's and the products' present details. Each has a commit of its own, so that no
    /// sale waits for them all.
    pub async fn correct_all(&self, code: &str, by: &str) -> Result<Resent> {
        let rejection = self.rejections()?.into_iter().find(|it| it.code.eq_ignore_ascii_case(code.trim()));
        let mut resent = Resent::default();
        for document_id in rejection.map(|it| it.documents).unwrap_or_default() {
            let corrected = self.write(|tx| {
                let document = tx.document(document_id)?;
                if !is_correctable(tx, &document)? {
                    return Ok(false);
                }
                let sale = self.live_record(tx, document.sale_id)?.sale;
                self.correct_document(tx, &sale, document, Correction::default(), by).map(|()| true)
            });
            match corrected {
                Ok(corrected) => resent.corrected += usize::from(corrected),
                Err(error @ (Error::Invalid(_) | Error::Conflict { .. })) => {
                    let number = self.read(|db| Ok(db.document(document_id)?.number))?;
                    resent.left.push(Uncorrected { number, error: error.to_string() });
                }
                Err(error) => return Err(error),
            }
            tokio::task::yield_now().await;
        }
        if resent.corrected > 0 {
            self.write(|tx| {
                self.audit(tx, by, "rejections_corrected", &format!("{}, {}", code.trim(), resent.corrected))
            })?;
        }
        Ok(resent)
    }

    fn correct_document(
        &self,
        tx: &Write,
        sale: &Sale,
        document: Document,
        correction: Correction,
        by: &str,
    ) -> Result<()> {
        if let Some(change) = correction.shop {
            self.store_shop(tx, change, by)?;
        }
        self.flag_products(tx, &document, &correction.flag_products, by)?;
        let old = tx.latest_revision(document.id)?;
        let customer = match correction.customer {
            // It must name whomever the invoice that it takes back named.
            Some(_) if document.purpose == Purpose::InvoiceReversal => old.customer.clone(),
            Some(typed) => self.customer_unless_blank(&typed)?,
            None => old.customer.clone(),
        };
        let descriptions = self.corrected_descriptions(tx, sale, old.descriptions.clone(), correction.descriptions)?;
        let wording = Wording { descriptions, customer };
        self.check_wording(tx, sale, document.purpose, &wording)?;

        let tax_id = |customer: &Option<Customer>| customer.as_ref().map(|it| it.tax_id.clone());
        let is_filed_invoice =
            document.purpose == Purpose::LaterInvoice && matches!(document.state, State::Accepted { .. });
        if is_filed_invoice && tax_id(&wording.customer) != tax_id(&old.customer) {
            return self.replace_filed_invoice(tx, &self.record_in(tx, sale.id)?, wording, by);
        }
        if needs_new_number(tx, &document)? {
            return self.renumber(tx, sale, document, &old, wording, by);
        }
        let (revision, _) = self.revise(tx, sale, &document, wording, Occasion::Correction(&old), by)?;
        tx.add_revision(&document, &revision)?;
        // The original that is out is wrong, so the next paper is no duplicate of it.
        if !reads_the_same(&old, &revision) {
            tx.forget_hand_over(document.id)?;
        }
        if let Some(entry) = tx.open_entry(document.id)? {
            self.make_due(tx, entry)?;
        }
        self.apply(tx, document, Event::Corrected, None).map(drop)
    }

    fn flag_products(&self, tx: &Write, document: &Document, ids: &[Uuid], by: &str) -> Result<()> {
        let fault = diagnose(tx, document)?.map(|(_, diagnosis)| diagnosis.fault).unwrap_or_default();
        for id in ids {
            let code = match remedy(tx, document, fault)? {
                Some(Remedy::TaxCode { code, products }) if products.iter().any(|product| product.id == *id) => code,
                _ => return Err(Error::NotFound("product")),
            };
            let tax_codes = Some(Values([(code.into(), "true".into())].into()));
            self.store_product_change(tx, *id, &ProductChange { tax_codes, ..Default::default() }, by)?;
        }
        Ok(())
    }

    /// The authority is told nothing of the old number, since what it holds under that is someone else's.
    fn renumber(
        &self,
        tx: &Write,
        sale: &Sale,
        taken: Document,
        old: &Revision,
        wording: Wording,
        by: &str,
    ) -> Result<()> {
        if self.regime.rules().marks_series {
            self.leave_series(tx, &taken.series)?;
        }
        let blank = self.blank_document(tx, self.new_id()?, sale, taken.purpose)?;
        if Objections::of(tx, self.id)?.is_in_use(&blank.series) {
            return Err(Error::conflict(
                "series_in_use",
                "First choose another series, or the number to continue from, under Settings → Tills.",
            ));
        }
        let blank = Document { supersedes: Some(taken.id), ..blank };
        let substitute =
            self.issue(tx, sale, blank, wording, Occasion::First { offline: old.form == Form::Offline }, by)?;
        self.audit(tx, by, "document_renumbered", &format!("{} → {}", taken.number, substitute.number))?;
        self.queue_in_place_of(tx, &substitute, &taken)?;
        self.apply(tx, taken, Event::Replaced, None).map(drop)
    }

    /// The manager's own wording, or else each product's name as it is now.
    fn corrected_descriptions(
        &self,
        db: &Read,
        sale: &Sale,
        old: Vec<String>,
        typed: Option<Vec<String>>,
    ) -> Result<Vec<String>> {
        match typed {
            Some(typed) if typed.len() != old.len() => Err(Error::invalid(
                "invalid_correction",
                format!("Give one description for each of the {} lines.", old.len()),
            )),
            Some(typed) => {
                typed.iter().map(|one| Ok(text::required("description", one, limits::NAME_CHARS)?)).collect()
            }
            None => (sale.lines.iter().zip(old))
                .map(|(line, old)| {
                    let product = line.product_id.map(|id| db.product(self.id, id)).transpose()?.flatten();
                    Ok(product.map_or(old, |product| product.name))
                })
                .collect(),
        }
    }
}
