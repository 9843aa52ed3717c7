//! What a manager can do about a sale afterwards: reverse it, correct it, or try it again.

use std::{sync::Arc, time::Duration};

use sello_core::{
    document::{Event, State, Work},
    limits,
    sale::{Customer, Sale},
    text,
};
use sello_fiscal::Draft;
use sello_ledger::{Document, EntryStatus, Read, Reversal, Revision, Write};
use uuid::Uuid;

use crate::{Account, EntryView, Error, Link, Result, SaleRecord, Seller};

/// What is left out stays as it is, except that products take their present names.
#[derive(Debug, Default, serde::Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// One for each line.
    pub descriptions: Option<Vec<String>>,
    pub customer: Option<Customer>,
}

/// The part of a document that can be corrected, besides the shop's own details.
pub(crate) struct Wording {
    pub descriptions: Vec<String>,
    pub customer: Option<Customer>,
}

impl Account {
    /// Reverses the sale. Its document is voided or cancelled in the background. A repeat changes nothing.
    pub fn cancel(&self, sale_id: Uuid, reason: &str, by: &Seller) -> Result<SaleRecord> {
        let reason = text::required("reason", reason, limits::NOTE_CHARS)?;
        let (record, drawer) = self.write(|tx| {
            let record = self.record_in(tx, sale_id)?;
            let SaleRecord { sale, origin, document, .. } = &record;
            if record.reversal.is_some() {
                return Ok((record, None));
            }
            if !record.refunds.is_empty() {
                return Err(Error::conflict(
                    "has_refunds",
                    "That sale has refunds, so it cannot be cancelled. Refund the rest.",
                ));
            }
            if !self.may_cancel(&record) {
                return Err(Error::conflict(
                    "cannot_cancel",
                    "This tax regime does not let a stamp be cancelled. Refund the sale.",
                ));
            }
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
        let never_stamped = matches!(record.document.state, State::NotSubmitted { .. } | State::Rejected { .. });
        record.reversal.is_none() && record.refunds.is_empty() && (never_stamped || self.regime.rules().may_cancel)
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
            let SaleRecord { sale, document, .. } = self.record_in(tx, sale_id)?;
            let (State::Rejected { .. }, Some(entry)) = (&document.state, tx.open_entry(document.id)?) else {
                return Err(Error::conflict("not_rejected", "Only a rejected document can be corrected."));
            };
            let previous = tx.latest_revision(document.id)?;
            let wording = Wording {
                descriptions: self.corrected_descriptions(tx, &sale, previous.descriptions, correction.descriptions)?,
                customer: correction
                    .customer
                    .map(|typed| self.checked_customer(&typed))
                    .transpose()?
                    .or(previous.customer),
            };
            tx.add_revision(&document, &self.revise(tx, &sale, &document, previous.revision + 1, wording, by)?)?;
            self.make_due(tx, entry)?;
            self.apply(tx, document, Event::Corrected, None)?;
            Ok(tx.policy(self.id)?.settings.counter_wait_ms)
        })?;
        let is_under_way = || {
            let entry = self.record(sale_id).ok().and_then(|record| record.open_entry);
            self.link() == Link::Up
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

    /// What the document says under the shop's present details.
    pub(crate) fn revise(
        &self,
        db: &Read,
        sale: &Sale,
        document: &Document,
        revision: u32,
        Wording { descriptions, customer }: Wording,
        by: &str,
    ) -> Result<Revision> {
        let issuer = db.tenant(self.id)?.issuer;
        let original = sale.refund_of.map(|refund| db.buyers_document(refund.sale_id)).transpose()?;
        let draft = Draft {
            document_id: document.id,
            number: &document.number,
            revision,
            issuer: &issuer,
            sale,
            descriptions: &descriptions,
            customer: customer.as_ref(),
            original_number: original.as_ref().map(|original| original.number.as_str()),
        };
        let content = self.regime.prepare(&draft)?;
        Ok(Revision { revision, issuer, descriptions, customer, content, made_by: by.to_owned(), at: self.now() })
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
