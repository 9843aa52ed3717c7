//! Gathers the circumstances of a sale, asks the rule, and records what it says.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use derive_new::new;
use sello_core::{
    Invalid, Message,
    actor::Agent,
    document::{Document, Event, Purpose, Work},
    label, message,
    policy::{Cause, Outcome, Policy},
    sale::Sale,
};
use sello_fiscal::Regime;
use sello_ledger::{Cart, Decision, Origin, Read, Reversal, Till};
use sello_runtime::{Clock, Error, Result};
use uuid::Uuid;

use super::rule::{self, Circumstances, Forecast, Ruling, Stage, Wait};
use crate::{
    authority::link::AuthorityLink,
    documents::lifecycle::Documents,
    drafting::drafter::Drafter,
    effect::{Effect, FiscalTx},
    objections::Objections,
};

/// What the counter remembers about a sale until it has its outcome.
pub struct OpenSale {
    sale_id: Uuid,
    /// The manager whose PIN lets it into a full queue.
    approver: Option<Agent>,
    /// Goes back to the till if the sale is blocked.
    basket: Option<Cart>,
    /// False where the buyer may already hold the document that looks unanswered.
    may_reissue: bool,
    /// The cashier was told that no outcome could be recorded.
    is_abandoned: AtomicBool,
}

#[derive(new)]
pub struct Outcomes {
    regime: &'static dyn Regime,
    clock: Arc<Clock>,
    link: Arc<AuthorityLink>,
    drafter: Arc<Drafter>,
    documents: Arc<Documents>,
}

impl OpenSale {
    pub fn new(sale_id: Uuid, approver: Option<Agent>, basket: Option<Cart>) -> Self {
        Self { sale_id, approver, basket, may_reissue: true, is_abandoned: AtomicBool::new(false) }
    }

    pub(crate) fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::SeqCst);
    }

    /// How its wait ended, if the authority gave no verdict.
    pub(crate) fn fruitless_wait(&self) -> Wait {
        let is_abandoned = self.is_abandoned.load(Ordering::SeqCst);
        Wait::Fruitless(if is_abandoned { Cause::Interrupted } else { Cause::Offline })
    }

    /// For a sale that has no outcome and that nobody is waiting for.
    pub fn of_found_sale(sale_id: Uuid) -> Self {
        Self::new(sale_id, None, None)
    }

    pub(crate) fn of_restored_sale(sale_id: Uuid) -> Self {
        Self { may_reissue: false, ..Self::of_found_sale(sale_id) }
    }

    pub(crate) fn sale_id(&self) -> Uuid {
        self.sale_id
    }
}

fn reason_for_block(cause: Option<Cause>) -> Message {
    match cause {
        Some(Cause::Rejected) => message!("blocked-rejected"),
        Some(Cause::QueueFull) => message!("blocked-queue-full"),
        _ => message!("blocked-offline"),
    }
}

impl Outcomes {
    /// What to do with a sale at the till, under the policy in force.
    pub fn forecast(&self, db: &Read, till: &Till, purpose: Purpose, is_approved: bool) -> Result<Forecast> {
        let circumstances = self.circumstances(db, db.policy()?.settings, &till.series, purpose, is_approved)?;
        let outlook = if purpose.is_goods_invoice() { self.link.invoice_outlook(db) } else { self.link.outlook(db) };
        Ok(rule::forecast(outlook?, &circumstances))
    }

    pub fn forecast_refund(&self, db: &Read, till: &Till, original: &Document, is_approved: bool) -> Result<Forecast> {
        if !self.regime.rules().files_refunds {
            return Ok(Forecast::Issue);
        }
        if original.state.work() != Work::Nothing || db.open_entry(original.id)?.is_some() {
            return Ok(Forecast::Hold(Cause::AwaitsOriginal));
        }
        self.forecast(db, till, Purpose::Refund, is_approved)
    }

    /// Set if the till's next sale would be refused whoever approved it, so that no money is taken for it.
    pub fn certain_block(&self, db: &Read, till: &Till, purpose: Purpose) -> Result<Option<Invalid>> {
        Ok(match self.forecast(db, till, purpose, true)? {
            Forecast::Refuse(Cause::QueueFull) => Some(Invalid::new("queue_full", message!("queue-full-would-block"))),
            Forecast::Refuse(_) => {
                let bar = self.offline_bar(db, &till.series, purpose)?;
                Some(Invalid::new("offline", bar.unwrap_or(message!("offline-no-selling"))))
            }
            Forecast::Submit | Forecast::Issue | Forecast::Hold(_) => None,
        })
    }

    /// For a sale whose counter stopped before it had an outcome.
    pub fn decide_interrupted(&self, tx: &FiscalTx, open_sale: &OpenSale) -> Result<()> {
        self.decide(tx, open_sale, Wait::Fruitless(Cause::Interrupted))
    }

    /// Gives the sale its outcome, unless it has one.
    pub(crate) fn decide(&self, tx: &FiscalTx, open_sale: &OpenSale, wait: Wait) -> Result<()> {
        if tx.decision(open_sale.sale_id)?.is_some() {
            return Ok(());
        }
        let (sale, origin) = tx.sale(open_sale.sale_id)?.ok_or(Error::NotFound(label!("noun-transaction")))?;
        let document = tx.buyers_document(sale.id)?;
        let policy = tx.policy_version(origin.policy_version)?.settings;
        let stage = if document.purpose.is_return() { Stage::NothingToAwait } else { Stage::of(&document.state, wait) };
        let is_approved = open_sale.approver.is_some();
        let circumstances = self.circumstances(tx, policy, &document.series, document.purpose, is_approved)?;

        let Ruling { outcome, cause } = rule::rule(stage, &circumstances);
        let unapproved = rule::rule(stage, &Circumstances { is_approved: false, ..circumstances });
        let approved_by = open_sale.approver.clone().filter(|_| unapproved.outcome != outcome);
        let decision = Decision { outcome, cause, policy_version: origin.policy_version, approved_by, at: tx.now() };
        if outcome == Outcome::Blocked {
            return self.block(tx, open_sale, &sale, &origin, &decision);
        }

        let goes_offline = matches!(outcome, Outcome::Pending | Outcome::Provisional)
            && circumstances.validity.has_offline_form()
            && !circumstances.is_offline_barred
            && open_sale.may_reissue;
        let outcome = self.let_stand(tx, &sale, &origin, document, decision, goes_offline)?;
        tx.emit(match wait {
            Wait::Fruitless(Cause::Interrupted) => Effect::Recovered { sale_id: sale.id },
            _ => Effect::Sold { sale: Box::new(sale), at_till: origin.at_till, outcome },
        });
        Ok(())
    }

    fn block(
        &self,
        tx: &FiscalTx,
        open_sale: &OpenSale,
        sale: &Sale,
        origin: &Origin,
        decision: &Decision,
    ) -> Result<()> {
        tx.add_decision(sale, decision)?;
        let reason = reason_for_block(decision.cause);
        let reversal = Reversal { reason, by: Agent::Policy.into(), at: decision.at, shift_seq: origin.shift_seq };
        self.documents.reverse_sale(tx, sale, &reversal)?;
        tx.emit(Effect::Blocked { sale_id: sale.id, basket: open_sale.basket.clone().map(Box::new) });
        Ok(())
    }

    /// Records the decision, and queues the sale's documents. Returns the outcome that was recorded.
    fn let_stand(
        &self,
        tx: &FiscalTx,
        sale: &Sale,
        origin: &Origin,
        document: Document,
        mut decision: Decision,
        goes_offline: bool,
    ) -> Result<Outcome> {
        let mut is_superseded = false;
        if goes_offline {
            match self.drafter.reissue_offline(tx, sale, &document, &origin.sold_by) {
                // The sale stands all the same, with no paper until its one document is settled.
                Err(Error::Invalid(_)) => decision.outcome = Outcome::Pending,
                reissued => is_superseded = reissued?,
            }
        }
        tx.add_decision(sale, &decision)?;
        if is_superseded {
            self.documents.apply(tx, document, Event::Reversed, None)?;
        }
        for document in tx.documents_of(sale.id)? {
            self.documents.queue().reconcile(tx, &document)?;
        }
        Ok(decision.outcome)
    }

    fn circumstances(
        &self,
        db: &Read,
        policy: Policy,
        series: &str,
        purpose: Purpose,
        is_approved: bool,
    ) -> Result<Circumstances> {
        Ok(Circumstances {
            policy,
            backlog: db.backlog(self.clock.now())?,
            validity: self.regime.rules().validity,
            is_offline_barred: self.offline_bar(db, series, purpose)?.is_some(),
            is_approved,
        })
    }

    fn offline_bar(&self, db: &Read, series: &str, purpose: Purpose) -> Result<Option<Message>> {
        if purpose.is_goods_invoice() {
            return Ok(Some(message!("company-invoice-offline")));
        }
        if !self.regime.rules().validity.has_offline_form() {
            return Ok(None);
        }
        Ok(Objections::of(db)?.offline_bar(series))
    }
}
