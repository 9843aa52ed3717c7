//! What a manager can do about a queued document without changing it: try it again, or leave it to the accountant.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    actor::Actor,
    audit::AuditEvent,
    document::{Document, Event, State, Work},
    label, message,
};
use sello_ledger::{Entry, EntryStatus, Intervention, InterventionKind, Read};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use super::{
    lifecycle::Documents,
    queue::{self, left_by},
};
use crate::{
    effect::FiscalTx,
    keeping::{check_in_service, check_kept_here},
};

#[derive(new)]
pub struct Interventions {
    documents: Arc<Documents>,
}

/// The entry of a document that only a person can help, or that has used up its attempts and is not being tried now.
pub fn stuck_entry(db: &Read, document: &Document) -> Result<Option<Entry>> {
    let Some(entry) = db.open_entry(document.id)? else { return Ok(None) };
    let is_stuck = match entry.status {
        EntryStatus::Dead => true,
        EntryStatus::Processing => false,
        _ => entry.attempt >= db.policy()?.settings.max_attempts,
    };
    Ok(is_stuck.then_some(entry))
}

fn record(tx: &Tx, document: &Document, action: InterventionKind, reason: &str, by: &Actor) -> Result<()> {
    tx.add_intervention(document.id, &Intervention { action, reason: reason.into(), by: by.clone(), at: tx.now() })?;
    let number = document.number.clone();
    let event = match action {
        InterventionKind::EntryRetried => AuditEvent::EntryRetried { number },
        InterventionKind::LeftToAccountant => AuditEvent::LeftToAccountant { number, reason: reason.into() },
    };
    tx.audit(by, event)
}

impl Interventions {
    /// Makes a waiting or dead entry due now.
    pub fn retry(&self, tx: &FiscalTx, entry_id: Uuid, by: &Actor) -> Result<Entry> {
        let entry = tx.entry(entry_id)?.ok_or(Error::NotFound(label!("noun-queue-entry")))?;
        check_in_service(tx)?;
        check_kept_here(tx, entry.sale_id)?;
        let document = tx.document(entry.document_id)?;
        match (entry.status, &document.state) {
            (EntryStatus::Processing, _) => return Err(Error::conflict("processing", message!("entry-being-tried"))),
            (EntryStatus::Completed, _) => return Err(Error::conflict("completed", message!("entry-settled"))),
            (_, State::Rejected { .. }) => {
                return Err(Error::conflict("rejected", message!("entry-rejected")));
            }
            _ => {}
        }
        record(tx, &document, InterventionKind::EntryRetried, "", by)?;
        if matches!(document.state.work(), Work::Person(_)) {
            self.documents.apply(tx, document, Event::AskAgain, None)?;
        }
        queue::make_due(tx, entry)
    }

    /// Takes the sale's stuck documents out of the queue, and an owed one off the list of those to issue. They keep their
    /// state, and the month's archive lists them as owed.
    pub fn leave_to_accountant(&self, tx: &Tx, sale_id: Uuid, reason: &str, by: &Actor) -> Result<()> {
        let mut was_stuck = false;
        for document in tx.documents_of(sale_id)? {
            if let Some(entry) = stuck_entry(tx, &document)? {
                let updated_at = tx.now();
                tx.save_entry(&Entry { status: EntryStatus::Completed, next_retry_at: None, updated_at, ..entry })?;
            } else if !matches!(document.state, State::Owed { .. }) || left_by(tx, &document)?.is_some() {
                continue;
            }
            was_stuck = true;
            record(tx, &document, InterventionKind::LeftToAccountant, reason, by)?;
        }
        if !was_stuck {
            return Err(Error::conflict("not_stuck", message!("sale-not-stuck")));
        }
        Ok(())
    }
}
