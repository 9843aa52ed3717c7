//! Picks up after a crash, before any new sale.

use sello_core::{
    document::{Event, Reason, State, Work},
    policy::Cause,
};
use sello_ledger::{Entry, EntryStatus, Write};
use uuid::Uuid;

use crate::{Account, Result, counter::decide::Ticket};

impl Account {
    /// `may_reissue` is false after a restore, when the buyer may well hold the document that looks unanswered.
    pub(crate) fn recover(&self, tx: &Write, may_reissue: bool) -> Result<()> {
        for sale_id in tx.undecided_sales(self.id)? {
            self.decide(tx, &Ticket { may_reissue, ..Ticket::bare(sale_id) }, Cause::Interrupted)?;
        }
        // Reversing its sale would take such a document up again.
        for document_id in tx.documents_once_left(self.id)? {
            self.unanswered.lock().insert(document_id, self.monotonic() + self.regime.rules().request_timeout);
        }
        for entry in tx.open_entries(self.id)? {
            self.doubt(tx, entry.document_id)?;
            if entry.status == EntryStatus::Processing {
                tx.save_entry(&Entry { status: EntryStatus::Pending, ..entry })?;
            }
        }
        Ok(())
    }

    /// Whatever was unsettled when the backup was made may have been sent since, so it is queried first.
    pub(crate) fn doubt_everything(&self, tx: &Write) -> Result<usize> {
        self.recover(tx, false)?;
        // One that was left to the accountant has no entry, and may have been corrected since all the same.
        tx.rejected_documents(self.id)?.iter().try_for_each(|document| self.reconcile(tx, document))?;
        let entries = tx.open_entries(self.id)?;
        for entry in &entries {
            let document = self.apply(tx, tx.document(entry.document_id)?, Event::Restored, None)?;
            if !matches!(document.state.work(), Work::Person(_)) {
                self.make_due(tx, entry.clone())?;
            }
        }
        Ok(entries.len())
    }

    /// The last run's request may still be on its way, so its settle time starts only after a full timeout.
    fn doubt(&self, tx: &Write, document_id: Uuid) -> Result<()> {
        let document = tx.document(document_id)?;
        if matches!(document.state, State::Submitted { .. } | State::Unknown { .. }) {
            self.unanswered.lock().insert(document_id, self.monotonic() + self.regime.rules().request_timeout);
            let reason = Reason::new("interrupted", "The till stopped before the authority had answered.");
            self.apply(tx, document, Event::Unanswered, Some(reason))?;
        }
        Ok(())
    }
}
