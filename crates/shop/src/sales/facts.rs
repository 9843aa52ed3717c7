//! The facts of one sale.

use sello_core::{
    document::State,
    label, message,
    policy::{Cause, Outcome},
    sale::Sale,
};
use sello_engine::Inheritance;
use sello_fiscal::Regime;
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
        Inheritance::check_free(db, &facts.document)?;
        Ok(facts)
    }

    /// The receipt that may be handed over now, if any may.
    pub fn standing(&self) -> Option<Standing> {
        let number = self.document.number.clone();
        match (self.decision.outcome, &self.reversal, Proof::of(&self.document)) {
            (Outcome::Blocked, ..) => None,
            (_, Some(reversal), _) => Some(Standing::Cancelled { number, reason: reversal.reason.clone() }),
            (Outcome::Issued, ..) if matches!(self.document.state, State::Owed { .. }) => {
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

    /// Why the sale cannot be reversed at `now`, if it cannot.
    pub(crate) fn check_cancel(&self, db: &Read, regime: &dyn Regime, now: Time) -> Result<()> {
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
        let checked = regime.drafting().check_cancel(&self.document.state, &self.revision.content, now);
        checked.map_err(|refused| Error::conflict("cannot_cancel", refused.message))
    }
}
