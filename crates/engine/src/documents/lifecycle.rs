//! Applies an event to a document, with all that must follow in the same commit.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    document::{Aim, Document, Event, Reason, State, Unused, Work},
    sale::Sale,
};
use sello_fiscal::{Fault, Regime};
use sello_ledger::{Read, Reversal};
use sello_runtime::Result;

use super::{
    diagnosis::diagnose,
    queue::{self, Queue, is_withdrawn},
};
use crate::{
    drafting::{drafter::Drafter, series::Series},
    effect::FiscalTx,
    objections::Objections,
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Documents {
    regime: &'static dyn Regime,
    drafter: Arc<Drafter>,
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
                Objections::change(tx, |objections| {
                    objections.note_refusal(fault, reason, &document.series, revision.at)
                })
            }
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
