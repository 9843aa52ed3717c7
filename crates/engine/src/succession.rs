//! A new node's first commit, and taking up its predecessor's queue once that is retired.

use std::{collections::BTreeSet, sync::Arc};

use derive_new::new;
use sello_core::{
    actor::{Actor, Agent},
    audit::AuditEvent,
    document::{Document, Event, Reason, State, Work},
    label, message,
};
use sello_fiscal::Regime;
use sello_ledger::{Deed, Entry, Reversal, Till};
use sello_runtime::{Result, Tasks};
use uuid::Uuid;

use crate::{
    documents::{lifecycle::Documents, queue},
    drafting::series::Series,
    driving::settle_times::SettleTimes,
    effect::{FiscalStore, FiscalTx},
    inheritance::{Hold, Inheritance},
    recovery::Recovery,
};

/// What is known of the node whose journal a ledger continues.
pub struct Predecessor<'a> {
    /// It is off for good.
    pub is_retired: bool,
    pub history: History,
    /// What it is known to have done, and the ledger lacks.
    pub lost: &'a [Deed],
    /// The series that the authority is known to have stamped, whether or not any record shows them.
    pub stamped_series: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum History {
    Whole,
    /// It went further, and a witness has its deeds.
    CutShort,
    /// Nothing says how far it went.
    Unknown,
}

pub struct Succeeded {
    /// With their fresh series.
    pub tills: Vec<Till>,
    /// How many documents are queried before anything more is sent for them.
    pub doubted: usize,
    /// The numbers of the sales that were reversed anew.
    pub reversed: Vec<String>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Succession {
    regime: &'static dyn Regime,
    store: FiscalStore,
    tasks: Tasks,
    series: Arc<Series>,
    documents: Arc<Documents>,
    recovery: Arc<Recovery>,
    settle_times: Arc<SettleTimes>,
}

impl Succession {
    /// Makes the tenant a new node that can stamp nothing twice.
    pub fn succeed(&self, tx: &FiscalTx, predecessor: &Predecessor) -> Result<Succeeded> {
        tx.succeed_as(tx.new_id()?)?;
        inherit(tx, predecessor)?;
        let witnessed = predecessor.lost.iter().filter_map(Deed::issued).map(|issued| &issued.series);
        let used = witnessed.chain(&predecessor.stamped_series).map(String::as_str).collect();
        // First, or a cancellation would join a chain of records that may have gone further.
        let tills = self.series.start_after_restore(tx, &used)?;
        let reissued = self.possibly_reissued(tx, predecessor)?;
        self.recovery.after_restore(tx)?;
        let reversed = self.reverse_anew(tx, predecessor.lost)?;
        self.query_first(tx, |_| Ok(true))?;
        for sale_id in reissued {
            for document in tx.documents_of(sale_id)? {
                self.leave_to_a_person(tx, document)?;
            }
        }
        if predecessor.history != History::Whole {
            // Any of these may have gone to the standby host, which a query of the usual one would not show.
            for entry in tx.open_entries()? {
                let document = tx.document(entry.document_id)?;
                if document.purpose.is_goods_invoice() {
                    self.leave_to_a_person(tx, document)?;
                }
            }
        }
        Ok(Succeeded { tills, doubted: tx.open_entries()?.len(), reversed })
    }

    /// Records that the predecessor is off for good. Returns false if none was awaited.
    pub fn retire(&self, by: &Actor) -> Result<bool> {
        let was_awaited = self.store.write(|tx| {
            let inheritance = Inheritance::of(tx)?;
            let Some(hold) = inheritance.hold.filter(|hold| !hold.is_retired) else { return Ok(false) };
            Inheritance { hold: Some(Hold { is_retired: true, ..hold }), ..inheritance }.save(tx)?;
            tx.retire_predecessors()?;
            tx.audit(by, AuditEvent::PredecessorRetired)?;
            Ok(true)
        })?;
        self.take_up_queue()?;
        Ok(was_awaited)
    }

    /// Ends the hold on a retired predecessor's documents. Its last requests may still be on their way, and only the
    /// process that runs the workers can wait those out.
    pub fn take_up_queue(&self) -> Result<()> {
        let is_due = |hold: Hold| hold.is_retired && self.tasks.has_workers();
        if !self.store.read(Inheritance::of)?.hold.is_some_and(is_due) {
            return Ok(());
        }
        let entries = self.store.read_long(|db| Ok(db.open_entries()?))?;
        self.settle_times.start_for_last_run(&entries.iter().map(|entry| entry.document_id).collect::<Vec<_>>());
        self.store.write(|tx| {
            self.query_first(tx, |document_id| Inheritance::holds(tx, &tx.document(document_id)?))?;
            Inheritance { hold: None, ..Inheritance::of(tx)? }.save(tx)
        })
    }

    /// Anything may have been sent for a queued document meanwhile.
    fn query_first(&self, tx: &FiscalTx, is_meant: impl Fn(Uuid) -> Result<bool>) -> Result<()> {
        for entry in tx.open_entries()? {
            if is_meant(entry.document_id)? {
                let document = self.documents.apply(tx, tx.document(entry.document_id)?, Event::Restored, None)?;
                if !matches!(document.state.work(), Work::Person(_) | Work::Nothing) {
                    queue::make_due(tx, Entry { last_error: Some(message!("queried-after-restore")), ..entry })?;
                }
            }
        }
        Ok(())
    }

    /// The sales that may have been given another document in the records that are lost.
    fn possibly_reissued(&self, tx: &FiscalTx, predecessor: &Predecessor) -> Result<BTreeSet<Uuid>> {
        let mut sales: BTreeSet<_> = predecessor.lost.iter().filter_map(Deed::issued).map(|it| it.sale_id).collect();
        if predecessor.history != History::Whole && self.regime.rules().validity.has_offline_form() {
            sales.extend(tx.undecided_sales()?);
        }
        Ok(sales)
    }

    /// Sending this document as well could give its sale two stamps.
    pub(crate) fn leave_to_a_person(&self, tx: &FiscalTx, document: Document) -> Result<()> {
        if matches!(document.state, State::Unknown { .. }) && !queue::is_withdrawn(tx, &document)? {
            let reason = Reason::new("substitute_lost", label!("substitute-lost"));
            self.documents.apply(tx, document, Event::Refused(reason), None)?;
        }
        Ok(())
    }

    /// The money went back, so the sale must not stand again, let alone be stamped.
    fn reverse_anew(&self, tx: &FiscalTx, lost: &[Deed]) -> Result<Vec<String>> {
        let mut sales = Vec::new();
        for deed in lost {
            if let Deed::Reversed { sale_id } = *deed {
                sales.extend(tx.sale(sale_id)?.map(|(sale, _)| sale));
            }
        }
        // A sale cannot be reversed while a refund of it stands.
        sales.sort_by_key(|sale| sale.refund_of.is_none());
        let mut numbers = Vec::new();
        for sale in sales {
            let sale_id = sale.id;
            if tx.reversal(sale_id)?.is_some() || !tx.standing_refunds(&sale)?.is_empty() {
                continue;
            }
            // One that looks unsent would be voided without a query.
            for document in tx.documents_of(sale_id)? {
                self.documents.apply(tx, document, Event::Restored, None)?;
            }
            let reason = message!("reversed-before-restore");
            let reversal = Reversal { reason, by: Agent::Sello.into(), at: tx.now(), shift_seq: None };
            self.documents.reverse_sale(tx, &sale, &reversal)?;
            numbers.push(tx.buyers_document(sale_id)?.number);
        }
        Ok(numbers)
    }
}

fn inherit(tx: &FiscalTx, predecessor: &Predecessor) -> Result<()> {
    let mut inheritance = Inheritance::of(tx)?;
    let through = tx.last_document_seq()?;
    if predecessor.history != History::Whole {
        inheritance.doubted_through = through;
        let own_id = tx.computer_id()?;
        inheritance.unheard = tx.computers()?.working().map(|it| it.id).filter(|id| *id != own_id).collect();
    }
    if !predecessor.is_retired {
        inheritance.hold = Some(Hold { through, is_retired: false });
    }
    // A node that came before this predecessor may still be awaited.
    if inheritance.hold.is_none_or(|hold| hold.is_retired) {
        tx.retire_predecessors()?;
    }
    inheritance.save(tx)
}
