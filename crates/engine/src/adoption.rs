//! Taking over the sales and charges of a node that is off for good. It may have done more with them than anyone heard.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    charge::{self, Holder},
    document::{Document, Event, Work},
    message,
};
use sello_fiscal::Regime;
use sello_ledger::{Entry, EntryStatus, KeptKind, Urgency};
use sello_runtime::Result;
use uuid::Uuid;

use crate::{
    Documents, FiscalStore, FiscalTx, History, OpenCharges, OpenSale, Outcomes, Predecessor, Succeeded, Succession,
    advance_charge, charging::lifecycle::owe_refunds, documents::queue, driving::settle_times::SettleTimes,
    find_charge, inherit_charges, is_withdrawn, left_by,
};

/// Few enough that no sale notices the commit.
const ADOPTED_AT_ONCE: u32 = 50;

/// It starts settle times inside transactions. One that rolls back costs only a wait that was not needed.
#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Adoption {
    regime: &'static dyn Regime,
    store: FiscalStore,
    documents: Arc<Documents>,
    outcomes: Arc<Outcomes>,
    succession: Arc<Succession>,
    open_charges: Arc<OpenCharges>,
    settle_times: Arc<SettleTimes>,
}

impl Adoption {
    /// Takes over some of what the computer kept, and returns whether there was any.
    pub fn adopt_some(&self, tx: &FiscalTx, from: Uuid) -> Result<bool> {
        let kept = tx.kept_by(from, ADOPTED_AT_ONCE)?;
        let Some(&(_, last)) = kept.last() else { return Ok(false) };
        tx.adopt(from, last)?;
        for (kind, id) in kept {
            match kind {
                KeptKind::Sale => self.adopt_sale(tx, id)?,
                KeptKind::Charge => self.adopt_charge(tx, id)?,
                KeptKind::Till => {}
            }
        }
        Ok(true)
    }

    /// For a sale of this computer's that a retired node turns out to have reversed, or given another document.
    pub fn take_in_late(&self, tx: &FiscalTx, sale_id: Uuid) -> Result<()> {
        for document in self.not_left_to_accountant(tx, sale_id)? {
            let is_new_here = tx.open_entry(document.id)?.is_none() && document.state.work() != Work::Nothing;
            let document = if is_new_here { self.query_first(tx, document)? } else { document };
            if is_withdrawn(tx, &document)? {
                self.documents.apply(tx, document, Event::Reversed, None)?;
            }
        }
        Ok(())
    }

    /// For a computer that has just started. It may have been retired meanwhile, and these sent by another.
    pub async fn query_after_start(&self, queued: &[Entry]) {
        for &Entry { document_id, .. } in queued {
            let marked = self.store.persist(Urgency::Background, |tx| match tx.open_entry(document_id)? {
                Some(entry) if entry.status != EntryStatus::Dead && tx.dismissal()?.is_none() => {
                    self.query_first(tx, tx.document(document_id)?).map(drop)
                }
                _ => Ok(()),
            });
            if let Err(error) = marked.await {
                tracing::error!(%document_id, %error, "a queued document could not be marked for a query");
            }
        }
    }

    /// Makes a new node of one that was put back whole. The records that it lacks then come as its predecessor's.
    pub fn succeed_own_past(&self, tx: &FiscalTx) -> Result<Succeeded> {
        let past = Predecessor { is_retired: true, history: History::Unknown, lost: &[], stamped_series: [].into() };
        let succeeded = self.succession.succeed(tx, &past)?;
        let queued: Vec<Uuid> = tx.open_entries()?.iter().map(|entry| entry.document_id).collect();
        self.settle_times.start_for_last_run(&queued);
        inherit_charges(tx)?;
        Ok(succeeded)
    }

    fn adopt_sale(&self, tx: &FiscalTx, sale_id: Uuid) -> Result<()> {
        let was_at_counter = tx.decision(sale_id)?.is_none();
        if was_at_counter {
            self.outcomes.decide_interrupted(tx, &OpenSale::of_restored_sale(sale_id))?;
        }
        let may_have_been_reissued = was_at_counter && self.regime.rules().validity.has_offline_form();
        for document in self.not_left_to_accountant(tx, sale_id)? {
            if document.state.work() == Work::Nothing {
                continue;
            }
            let document = self.query_first(tx, document)?;
            // A goods invoice may have gone to the standby host, which a query of the usual one would not show.
            if may_have_been_reissued || document.purpose.is_goods_invoice() {
                self.succession.leave_to_a_person(tx, document)?;
            }
        }
        Ok(())
    }

    fn adopt_charge(&self, tx: &FiscalTx, id: Uuid) -> Result<()> {
        owe_refunds(tx, id)?;
        let charge = find_charge(tx, id)?;
        if charge.holder == Holder::Basket || charge.is_unsettled() || charge.work().is_some() {
            self.open_charges.await_last_run(&[advance_charge(tx, id, charge::Event::Inherited)?]);
        }
        Ok(())
    }

    fn not_left_to_accountant(&self, tx: &FiscalTx, sale_id: Uuid) -> Result<Vec<Document>> {
        let mut documents = Vec::new();
        for document in tx.documents_of(sale_id)? {
            if left_by(tx, &document)?.is_none() {
                documents.push(document);
            }
        }
        Ok(documents)
    }

    fn query_first(&self, tx: &FiscalTx, document: Document) -> Result<Document> {
        self.settle_times.start_for_last_run(&[document.id]);
        let document = self.documents.apply(tx, document, Event::Restored, None)?;
        if !matches!(document.state.work(), Work::Person(_))
            && let Some(entry) = tx.open_entry(document.id)?
        {
            let status = if entry.status == EntryStatus::Processing { EntryStatus::Pending } else { entry.status };
            queue::make_due(tx, Entry { status, last_error: Some(message!("queried-before-sending")), ..entry })?;
        }
        Ok(document)
    }
}
