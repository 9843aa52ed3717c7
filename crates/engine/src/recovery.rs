//! Picks up after a crash or a restore, before any new sale.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    document::{Event, Reason, State, Work},
    message,
};
use sello_ledger::{Entry, EntryStatus};
use sello_runtime::Result;
use uuid::Uuid;

use crate::{
    documents::{lifecycle::Documents, queue},
    effect::FiscalTx,
    outcomes::decider::{OpenSale, Outcomes},
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Recovery {
    documents: Arc<Documents>,
    outcomes: Arc<Outcomes>,
}

impl Recovery {
    /// Returns the documents about which a request of the last run may still be on its way.
    pub(crate) fn after_crash(&self, tx: &FiscalTx) -> Result<Vec<Uuid>> {
        for sale_id in tx.undecided_sales()? {
            self.outcomes.decide_interrupted(tx, &OpenSale::of_found_sale(sale_id))?;
        }
        let mut in_doubt = self.end_attempts(tx)?;
        // A document that was left to the accountant has no entry, but is queried again if its sale is reversed.
        in_doubt.extend(tx.documents_once_left()?);
        Ok(in_doubt)
    }

    /// Whatever was unsettled when the backup was made may have been sent since, so it is queried first.
    /// Returns how many documents that is.
    pub fn after_restore(&self, tx: &FiscalTx) -> Result<usize> {
        for sale_id in tx.undecided_sales()? {
            self.outcomes.decide_interrupted(tx, &OpenSale::of_restored_sale(sale_id))?;
        }
        self.end_attempts(tx)?;
        // One that was left to the accountant has no entry, and may have been corrected since all the same.
        for document in tx.rejected_documents()? {
            self.documents.queue().reconcile(tx, &document)?;
        }
        let entries = tx.open_entries()?;
        for entry in &entries {
            let document = self.documents.apply(tx, tx.document(entry.document_id)?, Event::Restored, None)?;
            if !matches!(document.state.work(), Work::Person(_)) {
                queue::make_due(tx, entry.clone())?;
            }
        }
        Ok(entries.len())
    }

    /// Ends the attempts that were under way, and returns the queued documents whose fate is not known.
    fn end_attempts(&self, tx: &FiscalTx) -> Result<Vec<Uuid>> {
        let mut in_doubt = Vec::new();
        for entry in tx.open_entries()? {
            let document = tx.document(entry.document_id)?;
            if matches!(document.state, State::Submitted { .. } | State::Unknown { .. }) {
                in_doubt.push(document.id);
                let reason = Reason::new("interrupted", message!("interrupted"));
                self.documents.apply(tx, document, Event::Unanswered, Some(reason))?;
            }
            if entry.status == EntryStatus::Processing {
                tx.save_entry(&Entry { status: EntryStatus::Pending, ..entry })?;
            }
        }
        Ok(in_doubt)
    }
}
