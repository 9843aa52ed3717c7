//! Applies an event to a document, with all that must follow in the same commit.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    actor::Actor,
    document::{Aim, Document, Event, Reason, State, Unused, Work},
    sale::{Customer, Sale},
};
use sello_fiscal::{Fault, Regime};
use sello_ledger::{Read, Reversal};
use sello_runtime::{Error, Result};

use super::{
    diagnosis::diagnose,
    queue::{self, Queue, is_withdrawn, left_by},
};
use crate::{
    drafting::{drafter::Drafter, returns::ReturnInvoices, series::Series},
    effect::FiscalTx,
    inheritance::Inheritance,
    objections::Objections,
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Documents {
    regime: &'static dyn Regime,
    drafter: Arc<Drafter>,
    returns: Arc<ReturnInvoices>,
    series: Arc<Series>,
    queue: Arc<Queue>,
}

fn is_withdrawing(state: &State) -> bool {
    matches!(state, State::Cancelling { .. } | State::Voiding { refused: None })
}

/// The error that the document shows after `event`.
fn error_after(document: &Document, event: &Event, failure: Option<Reason>) -> Option<Reason> {
    match event {
        Event::Refused(reason) => Some(reason.clone()),
        Event::Stamped(_)
        | Event::FoundLive(_)
        | Event::FoundCancelled(_)
        | Event::Withdrawn
        | Event::Replaced
        | Event::Returned
        | Event::Corrected => None,
        _ => failure.or(document.error.clone()),
    }
}

impl Documents {
    /// `failure` is why the exchange that brought the event came to nothing.
    pub(crate) fn apply(
        &self,
        tx: &FiscalTx,
        mut document: Document,
        event: Event,
        failure: Option<Reason>,
    ) -> Result<Document> {
        self.learn_from(tx, &document, &event)?;
        if let Event::Refused(reason) = &event {
            tracing::info!(document_id = %document.id, code = reason.code, "the authority refused a document");
        }
        let event_name: &str = (&event).into();
        let error = error_after(&document, &event, failure);
        let aim = self.aim_for(tx, &document, &event)?;
        let state = document.state.after(event, aim)?;
        if state != document.state {
            let starts_withdrawal = is_withdrawing(&state) && !is_withdrawing(&document.state);
            document.error = if let State::Rejected { reason } = &state { Some(reason.clone()) } else { error };
            document.state = state;
            tx.advance_document(&document, event_name, tx.now())?;
            if starts_withdrawal {
                self.drafter.record_withdrawal(tx, &document)?;
            }
            if self.drafter.drop_refused_figures(tx, &document)? {
                return self.apply(tx, document, Event::Corrected, None);
            }
            if self.return_if_too_late(tx, &document)? {
                return Ok(tx.document(document.id)?);
            }
        }
        self.queue.reconcile(tx, &document)?;
        Ok(document)
    }

    pub(crate) fn queue(&self) -> &Queue {
        &self.queue
    }

    /// Records the reversal. Each of the sale's documents is voided or cancelled in the background.
    pub fn reverse_sale(&self, tx: &FiscalTx, sale: &Sale, reversal: &Reversal) -> Result<()> {
        tx.add_reversal(sale, reversal)?;
        for document in tx.documents_of(sale.id)? {
            let document = self.apply(tx, document, Event::Reversed, None)?;
            if !matches!(document.state.work(), Work::Person(_))
                && let Some(entry) = tx.open_entry(document.id)?
            {
                queue::make_due(tx, entry)?;
            }
        }
        Ok(())
    }

    /// Puts a return invoice in the place of a refund's owed one, or of a sale's cancellation. It is queued at once.
    pub fn issue_return(&self, tx: &FiscalTx, sale: &Sale, to: Option<Customer>, by: &Actor) -> Result<Document> {
        let own = tx.buyers_document(sale.id)?;
        let invoice = self.returns.issue_late(tx, sale, to, by)?;
        self.apply(tx, own, if sale.refund_of.is_some() { Event::Replaced } else { Event::Returned }, None)?;
        self.queue.reconcile(tx, &invoice)?;
        Ok(invoice)
    }

    /// Whether a return invoice could settle what is owed for the sale, whose own document is given. It could not
    /// where lost records may have held that invoice, or the accountant may have issued it.
    pub fn owes_return(&self, db: &Read, sale: &Sale, own: &Document) -> Result<bool> {
        let is_owed = match &own.state {
            State::Owed { .. } => true,
            State::Accepted { cancel_refused: Some(refusal), .. } => {
                let is_ours = *refusal != Reason::number_taken();
                is_ours && sale.refund_of.is_none() && own.state.work() != Work::Nothing
            }
            _ => false,
        };
        Ok(is_owed
            && self.returns.are_on(db)?
            && own.environment == db.profile()?.environment
            && !Inheritance::doubts(db, own)?
            && left_by(db, own)?.is_none())
    }

    /// Answers a cancellation that came too late with a return invoice. Returns whether it could.
    fn return_if_too_late(&self, tx: &FiscalTx, document: &Document) -> Result<bool> {
        let State::Accepted { cancel_refused: Some(refusal), .. } = &document.state else { return Ok(false) };
        let (Some((sale, _)), Some(reversal)) = (tx.sale(document.sale_id)?, tx.reversal(document.sale_id)?) else {
            return Ok(false);
        };
        if self.regime.drafting().diagnose(refusal, &[]).fault != Fault::TooLate
            || tx.buyers_document(sale.id)?.id != document.id
            || !self.owes_return(tx, &sale, document)?
        {
            return Ok(false);
        }
        match self.issue_return(tx, &sale, None, &reversal.by) {
            // A manager can still issue it, with the customer's details.
            Err(Error::Invalid(_)) => Ok(false),
            issued => issued.map(|_| true),
        }
    }

    fn aim_for(&self, db: &Read, document: &Document, event: &Event) -> Result<Aim> {
        if !is_withdrawn(db, document)? {
            return Ok(Aim::Live);
        }
        let content = db.latest_revision(document.id)?.content;
        let drafting = self.regime.drafting();
        let unused = match document.state.after(event.clone(), Aim::Live)? {
            // A number that someone else has used cannot be reported as unused.
            State::Rejected { reason } if drafting.diagnose(&reason, &content).fault == Fault::NumberInUse => {
                Unused::Drop
            }
            _ => drafting.unused(&content),
        };
        Ok(Aim::Withdrawn(unused))
    }

    /// Takes in what an event about one document shows of the tenant as a whole.
    fn learn_from(&self, tx: &FiscalTx, document: &Document, event: &Event) -> Result<()> {
        match event {
            Event::Refused(reason) => {
                let revision = tx.latest_revision(document.id)?;
                let fault = self.regime.drafting().diagnose(reason, &revision.content).fault;
                if fault == Fault::NumberInUse {
                    self.series.draw_again(tx, &document.series)?;
                }
                // A return carries its original's figures, so their refusal says nothing of the present ones.
                if fault == Fault::Figures && document.purpose.is_return() {
                    return Ok(());
                }
                Objections::change(tx, |objections| {
                    objections.note_refusal(fault, reason, &document.series, revision.at)
                })
            }
            Event::Stamped(_) if document.purpose.is_goods_invoice() => Ok(()),
            Event::Stamped(_) if Objections::of(tx)?.not_enabled.is_some() => self.note_enabled(tx),
            Event::NumberTaken => self.series.leave(tx, &document.series),
            _ => Ok(()),
        }
    }

    /// The numbers that could not be voided while the tenant was not enabled are tried again.
    fn note_enabled(&self, tx: &FiscalTx) -> Result<()> {
        Objections::change(tx, |objections| objections.not_enabled = None)?;
        for document in tx.documents_for_a_person()? {
            let fault = diagnose(tx, &document)?.map(|(_, diagnosis)| diagnosis.fault);
            if fault == Some(Fault::NotEnabled)
                && matches!(document.state, State::Voiding { .. })
                && let Some(entry) = tx.open_entry(document.id)?
            {
                self.apply(tx, document, Event::AskAgain, None)?;
                queue::make_due(tx, entry)?;
            }
        }
        Ok(())
    }
}
