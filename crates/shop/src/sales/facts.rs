//! The facts of one sale.

use sello_core::{
    document::{Purpose, State},
    label, message,
    policy::{Cause, Outcome},
    sale::Sale,
};
use sello_engine::{Inheritance, check_in_service, check_kept_here, registrar::goods_invoicing};
use sello_fiscal::{CANCEL_TOO_LATE, Regime};
use sello_ledger::{Decision, Document, Origin, Read, Reversal, Revision, Time};
use sello_receipt::{Proof, Standing};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{charges::of_sales::check_not_paid_back, customers::standing::check_reversible, lost_refunds::LostRefunds};

/// A sale that has left the counter, with what has happened to it since.
#[derive(Debug, Clone)]
pub struct SaleFacts {
    pub sale: Sale,
    pub origin: Origin,
    pub decision: Decision,
    pub reversal: Option<Reversal>,
    /// Those that stand, oldest first.
    pub refunds: Vec<Sale>,
    /// The document that the buyer holds.
    pub document: Document,
    /// What that document says now.
    pub revision: Revision,
}

/// What a reversal would do about the sale's document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Undoing {
    Cancellation,
    /// It is too late to cancel, so a return invoice takes the goods back.
    Return,
}

impl SaleFacts {
    pub(crate) fn read(db: &Read, sale_id: Uuid) -> Result<Self> {
        let (Some((sale, origin)), Some(decision)) = (db.sale(sale_id)?, db.decision(sale_id)?) else {
            return Err(Error::NotFound(label!("noun-transaction")));
        };
        let document = db.buyers_document(sale_id)?;
        Ok(Self {
            reversal: db.reversal(sale_id)?,
            refunds: db.standing_refunds(&sale)?,
            revision: db.latest_revision(document.id)?,
            sale,
            origin,
            decision,
            document,
        })
    }

    /// A sale that can still be acted on: not one from practice once the shop is live, nor an unretired predecessor's.
    pub(crate) fn in_current_environment(db: &Read, sale_id: Uuid) -> Result<Self> {
        let facts = Self::read(db, sale_id)?;
        if facts.document.environment != db.profile()?.environment {
            return Err(Error::conflict("practice_sale", message!("practice-sale-in-live-shop")));
        }
        check_in_service(db)?;
        Inheritance::check_free(db, &facts.document)?;
        Ok(facts)
    }

    /// The same, for changing its documents, which only its keeper may.
    pub(crate) fn kept_here(db: &Read, sale_id: Uuid) -> Result<Self> {
        let facts = Self::in_current_environment(db, sale_id)?;
        check_kept_here(db, sale_id)?;
        Ok(facts)
    }

    /// The receipt that may be handed over now, if any may.
    pub fn standing(&self) -> Option<Standing> {
        let number = self.document.number.clone();
        let is_return = self.document.purpose.is_return();
        match (self.decision.outcome, &self.reversal, Proof::of(&self.document)) {
            (.., proof) if self.document.purpose == Purpose::ReversalReturn => proof.map(Standing::Stamped),
            (Outcome::Blocked, ..) => None,
            (_, Some(reversal), _) => Some(Standing::Cancelled { number, reason: reversal.reason.clone() }),
            (.., Some(proof)) if is_return => Some(Standing::Stamped(proof)),
            (Outcome::Issued, ..) if is_return || matches!(self.document.state, State::Owed { .. }) => {
                Some(Standing::Voucher { number })
            }
            (Outcome::Issued, ..) => Some(Standing::Issued { number }),
            (.., Some(proof)) => Some(Standing::Stamped(proof)),
            (Outcome::Provisional, ..) => {
                Some(Standing::Provisional { number, cause: self.decision.cause.unwrap_or(Cause::Offline) })
            }
            _ => None,
        }
    }

    /// How the sale could be reversed at `now`, or why it cannot be.
    pub(crate) fn check_cancel(&self, db: &Read, regime: &dyn Regime, now: Time) -> Result<Undoing> {
        if !self.refunds.is_empty() || LostRefunds::of(db)?.has_any_of(self.sale.id) {
            return Err(Error::conflict("has_refunds", message!("cancel-has-refunds")));
        }
        check_reversible(db, &self.sale)?;
        check_not_paid_back(&self.sale)?;
        // A superseded document can be cancelled only while the one that replaced it is live.
        for document in db.documents_of(self.sale.id)? {
            let is_withdrawn = matches!(document.state, State::Cancelled { .. } | State::Void);
            if !is_withdrawn && db.substitute_of(document.id)?.is_some() {
                return Err(Error::conflict("cannot_cancel", message!("cancel-first-unsettled")));
            }
        }
        match regime.drafting().check_cancel(&self.document.state, &self.revision.content, now) {
            Ok(()) => Ok(Undoing::Cancellation),
            Err(refused) if refused.code == CANCEL_TOO_LATE && self.can_be_returned(db, regime)? => Ok(Undoing::Return),
            Err(refused) => Err(Error::conflict("cannot_cancel", refused.message)),
        }
    }

    /// If records were lost, the document may be cancelled already, which only a refund finds out.
    fn can_be_returned(&self, db: &Read, regime: &dyn Regime) -> Result<bool> {
        Ok(self.sale.refund_of.is_none()
            && goods_invoicing(db, regime)?.is_some()
            && !Inheritance::doubts(db, &self.document)?)
    }
}
