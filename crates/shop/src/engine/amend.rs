//! What a manager can do about a sale afterwards: reverse it, try it again, or leave it to the accountant.

use std::sync::Arc;

use sello_core::{
    document::{Event, State, Work},
    limits,
    sale::Sale,
    text,
};
use sello_ledger::{Document, Entry, EntryStatus, Intervention, InterventionKind, Read, Reversal, Write};
use uuid::Uuid;

use crate::{Account, EntryView, Error, Result, SaleRecord, Seller};

/// The entry of a document that only a person can help, or that has used up its attempts and is not being tried now.
pub(crate) fn stuck_entry(db: &Read, document: &Document) -> Result<Option<Entry>> {
    let Some(entry) = db.open_entry(document.id)? else { return Ok(None) };
    let is_stuck = match entry.status {
        EntryStatus::Dead => true,
        EntryStatus::Processing => false,
        _ => entry.attempt >= db.policy(entry.tenant_id)?.settings.max_attempts,
    };
    Ok(is_stuck.then_some(entry))
}

/// Who left the document to the accountant and why, for as long as it is still with them.
pub(crate) fn left_by(db: &Read, document: &Document) -> Result<Option<Intervention>> {
    if document.state.work() == Work::Nothing || db.open_entry(document.id)?.is_some() {
        return Ok(None);
    }
    Ok(db.interventions(document.id)?.pop().filter(|last| last.action == InterventionKind::LeftToAccountant))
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
                let status = EntryStatus::Completed;
                tx.save_entry(&Entry { status, next_retry_at: None, updated_at: self.now(), ..entry })?;
                self.intervene(tx, &document, InterventionKind::LeftToAccountant, &reason, by)?;
            }
            self.record_in(tx, sale_id)
        })
    }

    fn intervene(
        &self,
        tx: &Write,
        document: &Document,
        action: InterventionKind,
        reason: &str,
        by: &str,
    ) -> Result<()> {
        tx.add_intervention(
            document.id,
            &Intervention { action, reason: reason.into(), by: by.into(), at: self.now() },
        )?;
        let detail = if reason.is_empty() { document.number.clone() } else { format!("{}, {reason}", document.number) };
        self.audit(tx, by, action.into(), &detail)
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
                    self.intervene(tx, &document, InterventionKind::EntryRetried, "", by)?;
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
