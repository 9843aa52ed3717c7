//! All that a screen or a back office is told about one sale.

use std::ops::Deref;

use sello_core::{
    balance::BalanceTender,
    document::{State, Work},
    message::Label,
    sale::Sale,
    tender::Payment,
};
use sello_engine::{Remedy, diagnose, is_correctable, left_by, remedy};
use sello_ledger::{Document, EntryStatus, Intervention, Read, Revision};
use sello_receipt::Standing;
use sello_runtime::Result;
use uuid::Uuid;

use crate::{
    charges::oversight::ChargeDetails,
    customers::standing::CardDetails,
    sales::{
        facts::{SaleFacts, Undoing},
        queue::QueueEntry,
    },
};

#[derive(Debug, Clone)]
pub struct SaleDetails {
    pub facts: SaleFacts,
    /// The one that the buyer holds.
    pub held: DocumentDetails,
    pub documents: Vec<DocumentDetails>,
    /// The held document's place in the retry queue, or its return invoice's, until that is completed.
    pub open_entry: Option<QueueEntry>,
    /// The receipt that may be handed over now.
    pub standing: Option<Standing>,
    /// One of its documents is in the queue, and only a person can help.
    pub is_stuck: bool,
    /// The other computer that alone can reverse, correct or invoice it.
    pub kept_by: Option<String>,
    /// `None` if it cannot be reversed.
    pub undoing: Option<Undoing>,
    /// A manager can issue the return invoice that it lacks.
    pub may_issue_return: bool,
    pub may_invoice: bool,
    pub may_replace_invoice: bool,
    /// Those that it gave, while they hold something.
    pub vouchers: Vec<CardDetails>,
    pub exchanged_for: Option<ExchangedFor>,
    /// Those that paid for it, or that it gives money back to.
    pub charges: Vec<ChargeDetails>,
}

/// The refund under an exchange's sale.
#[derive(Debug, Clone)]
pub struct ExchangedFor {
    pub refund_id: Uuid,
    pub paid_back: Vec<Payment>,
}

impl ExchangedFor {
    pub(crate) fn of(db: &Read, sale: &Sale) -> Result<Option<Self>> {
        let credit = sale.payments.iter().find(|paid| paid.balance_tender() == Some(BalanceTender::Exchange));
        let Some(voucher_id) = credit.and_then(Payment::holder_id).filter(|_| sale.refund_of.is_none()) else {
            return Ok(None);
        };
        let Some(refund_id) = db.standing_refund_to(voucher_id)? else { return Ok(None) };
        Ok(db.sale(refund_id)?.map(|(refund, _)| Self { refund_id, paid_back: refund.paid_back_beside_exchange() }))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaleStatus {
    Pending,
    Processing,
    Success,
    Failed,
    FailedPermanent,
    Cancelled,
}

impl SaleDetails {
    pub fn status(&self) -> SaleStatus {
        if self.reversal.is_some() {
            return SaleStatus::Cancelled;
        }
        let state = &self.document.state;
        if matches!(state, State::Accepted { .. }) {
            return SaleStatus::Success;
        }
        let is_with_a_person = matches!(state.work(), Work::Person(_)) || self.held.left_to_accountant.is_some();
        match self.open_entry.as_ref().map(|open| open.entry.status) {
            Some(EntryStatus::Processing) => SaleStatus::Processing,
            Some(EntryStatus::Failed) => SaleStatus::Failed,
            Some(EntryStatus::Dead) => SaleStatus::FailedPermanent,
            None if is_with_a_person => SaleStatus::FailedPermanent,
            Some(EntryStatus::Pending | EntryStatus::Completed) | None => SaleStatus::Pending,
        }
    }
}

impl Deref for SaleDetails {
    type Target = SaleFacts;

    fn deref(&self) -> &SaleFacts {
        &self.facts
    }
}

/// A document, with what the authority last said of it and what can be done about that.
#[derive(Debug, Clone)]
pub struct DocumentDetails {
    pub document: Document,
    pub is_superseded: bool,
    /// What it says now. `None` unless it can be corrected.
    pub correctable_wording: Option<Revision>,
    pub advice: Option<Label>,
    pub remedy: Option<Remedy>,
    pub left_to_accountant: Option<Intervention>,
    pub last_reply: Option<Vec<u8>>,
}

impl DocumentDetails {
    pub(crate) fn read(db: &Read, document: Document) -> Result<Self> {
        let diagnosis = diagnose(db, &document)?.map(|(_, diagnosis)| diagnosis).unwrap_or_default();
        let correctable_wording = is_correctable(db, &document)?.then(|| db.latest_revision(document.id));
        Ok(Self {
            is_superseded: db.substitute_of(document.id)?.is_some(),
            correctable_wording: correctable_wording.transpose()?,
            advice: diagnosis.advice,
            remedy: remedy(db, &document, diagnosis.fault)?,
            left_to_accountant: left_by(db, &document)?,
            last_reply: db.last_reply_body(document.id)?,
            document,
        })
    }
}
