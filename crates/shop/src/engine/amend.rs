//! What a manager can do about a sale afterwards: reverse it, correct it, or try it again.

use std::{sync::Arc, time::Duration};

use sello_core::{
    document::{Event, State, Work},
    limits,
    sale::{Customer, Sale},
    text,
};
use sello_ledger::{Document, Entry, EntryStatus, Read, Reversal, Write};
use uuid::Uuid;

use super::issue::{Occasion, Wording};
use crate::{Account, EntryView, Error, Link, Result, SaleRecord, Seller};

/// What is left out stays as it is, except that products take their present names.
#[derive(Debug, Default, serde::Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// One for each line.
    pub descriptions: Option<Vec<String>>,
    pub customer: Option<Customer>,
}

/// The entry of a document that only a person can help.
pub(crate) fn stuck_entry(db: &Read, document: &Document) -> Result<Option<Entry>> {
    match document.state.work() {
        Work::Person(_) => Ok(db.open_entry(document.id)?),
        _ => Ok(None),
    }
}

impl Account {
    /// Reverses the sale. Its document is voided or cancelled in the background. A repeat changes nothing.
    pub fn cancel(&self, sale_id: Uuid, reason: &str, by: &Seller) -> Result<SaleRecord> {
        let reason = text::required("reason", reason, limits::NOTE_CHARS)?;
        let (record, drawer) = self.write(|tx| {
            let record = self.live_record(tx, sale_id)?;
            let SaleRecord { sale, origin, document, .. } = &record;
            if record.reversal.is_some() {
                return Ok((record, None));
            }
            self.check_cancel(&record)?;
            // The money goes back from the drawer that is being stood at, or else from the one that took it.
            let till_id = by.at_till.then(|| self.till(tx, by.till_id)).transpose()?.map(|till| till.id);
            let paying_till = till_id.or(origin.at_till.then_some(sale.till_id));
            let shift = paying_till.map(|till_id| self.running_shift(tx, till_id, &by.name)).transpose()?;
            self.audit(tx, &by.name, "sale_cancelled", &format!("{}, {reason}", document.number))?;
            self.reverse(
                tx,
                sale,
                Reversal { reason, by: by.name.clone(), at: self.now(), shift_seq: shift.map(|shift| shift.seq) },
            )?;
            Ok((self.record_in(tx, sale_id)?, till_id.filter(|_| sale.involves_cash())))
        })?;
        drawer.into_iter().for_each(|till_id| self.pulse_drawer(till_id));
        Ok(record)
    }

    pub fn may_cancel(&self, record: &SaleRecord) -> bool {
        record.reversal.is_none() && self.check_cancel(record).is_ok()
    }

    fn check_cancel(&self, record: &SaleRecord) -> Result<()> {
        if !record.refunds.is_empty() {
            return Err(Error::conflict(
                "has_refunds",
                "That sale has refunds, so it cannot be cancelled. Refund the rest.",
            ));
        }
        // Its duplicate can be cancelled only while the document that replaced it is live.
        if record.all_documents.iter().any(|it| it.superseded && !matches!(it.state, "cancelled" | "void")) {
            return Err(Error::conflict(
                "cannot_cancel",
                "This sale's first document is not settled yet. Wait for that, or refund the sale.",
            ));
        }
        let checked = self.regime.check_cancel(&record.document.state, &record.revision.content, self.now());
        checked.map_err(|refused| Error::conflict("cannot_cancel", refused.message))
    }

    pub(crate) fn reverse(&self, tx: &Write, sale: &Sale, reversal: Reversal) -> Result<()> {
        tx.add_reversal(sale, &reversal)?;
        for document in tx.documents_of(sale.id)? {
            let document = self.apply(tx, document, Event::Reversed, None)?;
            if let Some(entry) =
                tx.open_entry(document.id)?.filter(|_| !matches!(document.state.work(), Work::Person(_)))
            {
                self.make_due(tx, entry)?;
            }
        }
        Ok(())
    }

    /// Queues a new revision of a rejected document, and waits for its verdict as long as a cashier would.
    pub async fn correct(&self, sale_id: Uuid, correction: Correction, by: &str) -> Result<SaleRecord> {
        let wait_ms = self.write(|tx| {
            let SaleRecord { sale, .. } = self.live_record(tx, sale_id)?;
            let mut documents: Vec<Document> = tx.documents_of(sale_id)?;
            let Some(document) = documents.extract_if(.., |it| it.state.is_correctable()).next() else {
                return Err(Error::conflict("not_rejected", "Only a rejected document can be corrected."));
            };
            let old = tx.latest_revision(document.id)?;
            let customer = correction.customer.map(|typed| self.checked_customer(&typed)).transpose()?;
            let wording = Wording {
                descriptions: self.corrected_descriptions(
                    tx,
                    &sale,
                    old.descriptions.clone(),
                    correction.descriptions,
                )?,
                customer: customer.or(old.customer.clone()),
            };
            tx.add_revision(&document, &self.revise(tx, &sale, &document, wording, Occasion::Correction(&old), by)?.0)?;
            tx.open_entry(document.id)?.map(|entry| self.make_due(tx, entry)).transpose()?;
            self.apply(tx, document, Event::Corrected, None)?;
            Ok(tx.policy(self.id)?.settings.counter_wait_ms)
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

    /// Takes what neither a retry nor a correction can settle out of the queue, and lists it as owed in the month's
    /// archive. The document keeps its state.
    pub fn leave_to_accountant(&self, sale_id: Uuid, reason: &str, by: &str) -> Result<SaleRecord> {
        let reason = text::required("reason", reason, limits::NOTE_CHARS)?;
        self.write(|tx| {
            if !self.live_record(tx, sale_id)?.is_stuck {
                return Err(Error::conflict("not_stuck", "Nothing about that sale is waiting for a person."));
            }
            for document in tx.documents_of(sale_id)? {
                let Some(entry) = stuck_entry(tx, &document)? else { continue };
                // The first would then be cancelled in favour of a document that the authority does not hold.
                if document.supersedes.map(|first| tx.open_entry(first)).transpose()?.flatten().is_some() {
                    return Err(Error::conflict(
                        "first_document_waits",
                        "This sale's first document waits for this one. Correct it instead.",
                    ));
                }
                tx.save_entry(&Entry { status: EntryStatus::Completed, updated_at: self.now(), ..entry })?;
                self.audit(tx, by, "left_to_accountant", &format!("{}, {reason}", document.number))?;
            }
            self.record_in(tx, sale_id)
        })
    }

    pub async fn retry(self: &Arc<Self>, entry_id: Uuid, by: &str) -> Result<EntryView> {
        let entry = self.write(|tx| {
            let entry = tx.entry(self.id, entry_id)?.ok_or(Error::NotFound("queue entry"))?;
            let document = tx.document(entry.document_id)?;
            match (entry.status, &document.state) {
                (EntryStatus::Processing, _) => {
                    Err(Error::conflict("processing", "That entry is being tried right now."))
                }
                (EntryStatus::Completed, _) => Err(Error::conflict("completed", "That entry is already settled.")),
                (_, State::Rejected { .. }) => Err(Error::conflict(
                    "rejected",
                    "The authority rejected this document. Correct it, or reverse the sale.",
                )),
                _ => {
                    self.audit(tx, by, "entry_retried", &document.number)?;
                    if matches!(document.state.work(), Work::Person(_)) {
                        self.apply(tx, document, Event::AskAgain, None)?;
                    }
                    EntryView::of(tx, self.make_due(tx, entry)?)
                }
            }
        })?;
        self.probe_now().await;
        Ok(entry)
    }
}
