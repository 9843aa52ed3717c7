//! Picks up after a crash or a restore, before any new sale.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    document::{Event, Reason, State},
    message,
};
use sello_ledger::{Entry, EntryStatus};
use sello_runtime::Result;
use uuid::Uuid;

use crate::{
    documents::lifecycle::Documents,
    effect::FiscalTx,
    outcomes::decider::{OpenSale, Outcomes},
};

#[derive(new)]
pub(crate) struct Recovery {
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

    /// Gives every unsettled document of a restored ledger its place in the queue.
    pub(crate) fn after_restore(&self, tx: &FiscalTx) -> Result<()> {
        for sale_id in tx.undecided_sales()? {
            self.outcomes.decide_interrupted(tx, &OpenSale::of_restored_sale(sale_id))?;
        }
        self.end_attempts(tx)?;
        // One that was left to the accountant has no entry, and may have been corrected since all the same.
        for document in tx.rejected_documents()? {
            self.documents.queue().reconcile(tx, &document)?;
        }
        Ok(())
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
