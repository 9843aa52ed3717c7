//! What a manager can do about a sale afterwards: reverse it, correct it, or try it again.

use std::{sync::Arc, time::Duration};

use sello_core::{
    document::{Event, State, Work},
    limits,
    sale::Sale,
    text,
};
use sello_fiscal::Draft;
use sello_ledger::{Document, EntryStatus, Read, Reversal, Revision, Write};
use uuid::Uuid;

use crate::{Account, EntryView, Error, Link, Result, SaleRecord};

impl Account {
    /// Reverses the sale. Its document is voided or cancelled in the background. A repeat changes nothing.
    pub fn cancel(&self, sale_id: Uuid, reason: &str, by: &str) -> Result<SaleRecord> {
        let reason = text::required("reason", reason, limits::NOTE_CHARS)?;
        self.write(|tx| {
            let record = self.record_in(tx, sale_id)?;
            if record.reversal.is_none() {
                self.reverse(tx, &record.sale, Reversal { reason, by: by.to_owned(), at: self.now() })?;
            }
            self.record_in(tx, sale_id)
        })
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
    pub async fn correct(&self, sale_id: Uuid, descriptions: Option<Vec<String>>, by: &str) -> Result<SaleRecord> {
        let wait_ms = self.write(|tx| {
            let SaleRecord { sale, document, .. } = self.record_in(tx, sale_id)?;
            let (State::Rejected { .. }, Some(entry)) = (&document.state, tx.open_entry(document.id)?) else {
                return Err(Error::conflict("not_rejected", "Only a rejected document can be corrected."));
            };
            let previous = tx.latest_revision(document.id)?;
            let descriptions = self.corrected_descriptions(tx, &sale, previous.descriptions, descriptions)?;
            tx.add_revision(&document, &self.revise(tx, &sale, &document, previous.revision + 1, descriptions, by)?)?;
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
        descriptions: Vec<String>,
        by: &str,
    ) -> Result<Revision> {
        let issuer = db.tenant(self.id)?.issuer;
        let draft = Draft {
            document_id: document.id,
            number: &document.number,
            revision,
            issuer: &issuer,
            sale,
            descriptions: &descriptions,
        };
        let content = self.regime.prepare(&draft)?;
        Ok(Revision { revision, issuer, descriptions, content, made_by: by.to_owned(), at: self.now() })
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
