//! The commit that gives a sale its outcome.

use sello_core::{
    document::{Doubt, Event, State},
    policy::{Cause, Outcome},
};
use sello_ledger::{Cart, Decision, Parked, Reversal, Write};
use uuid::Uuid;

use crate::{Account, Error, Result};

/// What the counter remembers about a sale until it has its outcome.
pub(crate) struct Ticket {
    pub sale_id: Uuid,
    /// The manager whose PIN lets it into a full queue.
    pub approver: Option<String>,
    /// Goes back to the till if the sale is blocked.
    pub basket: Option<Cart>,
    /// An offline document may be issued for it.
    pub may_reissue: bool,
}

impl Ticket {
    pub fn bare(sale_id: Uuid) -> Self {
        Self { sale_id, approver: None, basket: None, may_reissue: true }
    }
}

impl Account {
    /// `cause` is why there is no stamp, if there is none. A sale that has its outcome keeps it.
    pub(crate) fn decide(&self, tx: &Write, ticket: &Ticket, cause: Cause) -> Result<()> {
        if tx.decision(ticket.sale_id)?.is_some() {
            return Ok(());
        }
        let (sale, origin) = tx.sale(self.id, ticket.sale_id)?.ok_or(Error::NotFound("transaction"))?;
        let document = tx.buyers_document(sale.id)?;
        let now = self.now();
        let mut decision = Decision {
            outcome: Outcome::Stamped,
            cause: None,
            policy_version: origin.policy_version,
            approved_by: None,
            at: now,
        };
        let mut may_reissue = ticket.may_reissue;
        if matches!(document.state, State::Owed { .. }) {
            decision.outcome = Outcome::Issued;
        } else if !matches!(document.state, State::Accepted { .. }) {
            let cause = match document.state {
                State::Unknown { doubt: Doubt::Altered } => Cause::Disputed,
                _ if cause == Cause::Interrupted => cause,
                State::Rejected { .. } | State::Unknown { doubt: Doubt::NumberTaken } => Cause::Rejected,
                _ => cause,
            };
            let policy = tx.policy_version(self.id, origin.policy_version)?.settings;
            let backlog = tx.backlog(self.id, now)?;
            let is_barred = self.offline_bar(tx, &document.series)?.is_some();
            let rule = |approved| match cause {
                Cause::Offline if is_barred => (Outcome::Blocked, cause),
                Cause::Interrupted if is_barred => (Outcome::Pending, cause),
                _ => policy.decide(cause, backlog, approved),
            };
            may_reissue &= !is_barred;
            let (outcome, cause) = rule(ticket.approver.is_some());
            let approved_by = ticket.approver.clone().filter(|_| rule(false).0 != outcome);
            decision = Decision { outcome, cause: Some(cause), approved_by, ..decision };
        }
        let mut superseded = None;
        match decision.outcome {
            Outcome::Pending | Outcome::Provisional if self.issues_at_once() => {
                (decision.outcome, decision.cause) = (Outcome::Issued, None)
            }
            Outcome::Pending | Outcome::Provisional if may_reissue => {
                match self.reissue_offline(tx, &sale, &document, &origin.sold_by) {
                    // The sale stands all the same, with no paper until its one document is settled.
                    Err(Error::Invalid(_)) => decision.outcome = Outcome::Pending,
                    reissued => superseded = reissued?,
                }
            }
            _ => {}
        }
        tx.add_decision(&sale, &decision)?;

        if let (Outcome::Blocked, Some(cause)) = (decision.outcome, decision.cause) {
            let reason = format!("Blocked at the counter: {}", <&str>::from(cause).replace('_', " "));
            self.reverse(tx, &sale, Reversal { reason, by: "Policy".into(), at: now, shift_seq: origin.shift_seq })?;
            return ticket.basket.as_ref().map_or(Ok(()), |cart| self.return_basket(tx, sale.till_id, cart));
        }
        superseded.map(|old| self.apply(tx, old, Event::Reversed, None)).transpose()?;
        tx.documents_of(sale.id)?.iter().try_for_each(|document| self.reconcile(tx, document))?;
        match (cause, decision.outcome) {
            (Cause::Interrupted, _) => Ok(tx.add_notice(&sale)?),
            (_, Outcome::Pending) => Ok(()),
            _ => self.print_if_sold_at_till(tx, sale.id),
        }
    }

    /// Whatever was scanned in the meantime is the next customer's, and is parked.
    fn return_basket(&self, tx: &Write, till_id: Uuid, returned: &Cart) -> Result<()> {
        let cart = tx.basket(till_id)?.cart;
        if !cart.items.is_empty() {
            tx.park(self.id, &Parked { id: self.new_id()?, cart, at: self.now() })?;
        }
        self.give_basket_back(tx, till_id, returned)
    }

    /// The cashier is told to hand every payment back, so none stays with the basket.
    pub(super) fn give_basket_back(&self, tx: &Write, till_id: Uuid, returned: &Cart) -> Result<()> {
        self.store_basket(tx, till_id, Cart { part_payments: Vec::new(), ..returned.clone() }).map(drop)
    }
}
