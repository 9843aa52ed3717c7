//! Applies an event to a document, and keeps its queue entry and webhooks in step within the same commit.

use std::time::Duration;

use chrono::TimeDelta;
use sello_core::{
    document::{Event, Reason, State, Unused, Wish, Work},
    policy::Outcome,
};
use sello_fiscal::Fault;
use sello_ledger::{Document, Entry, EntryStatus, Read, WebhookEvent, Write};

use crate::{Account, Result};

/// A pending sale's receipt prints by itself only while its customer may still be waiting.
const CUSTOMER_PATIENCE: TimeDelta = TimeDelta::minutes(5);

fn is_withdrawing(state: &State) -> bool {
    matches!(state, State::Cancelling { .. } | State::Voiding { refused: None })
}

impl Account {
    /// Its sale was reversed, or another document took its place.
    pub(crate) fn is_withdrawn(&self, db: &Read, document: &Document) -> Result<bool> {
        Ok(db.reversal(document.sale_id)?.is_some() || db.substitute_of(document.id)?.is_some())
    }

    /// `failure` is why the exchange that brought the event came to nothing.
    pub(crate) fn apply(
        &self,
        tx: &Write,
        mut document: Document,
        event: Event,
        failure: Option<Reason>,
    ) -> Result<Document> {
        self.learn_from(tx, &document, &event)?;
        let wish = self.wish_for(tx, &document, &event)?;
        let name: &str = (&event).into();
        let error = match &event {
            Event::Refused(reason) => Some(reason.clone()),
            Event::Stamped(_)
            | Event::FoundLive(_)
            | Event::FoundCancelled(_)
            | Event::Withdrawn
            | Event::Replaced
            | Event::Corrected => None,
            _ => failure.or(document.error.clone()),
        };
        let state = document.state.after(event, wish)?;
        if state != document.state {
            document.error = if let State::Rejected { reason } = &state { Some(reason.clone()) } else { error };
            let starts_withdrawal = is_withdrawing(&state) && !is_withdrawing(&document.state);
            document.state = state;
            tx.advance_document(&document, name, self.now())?;
            if starts_withdrawal {
                self.record_withdrawal(tx, &document)?;
            }
            if self.drop_refused_figures(tx, &document)? {
                return self.apply(tx, document, Event::Corrected, None);
            }
        }
        self.reconcile(tx, &document)?;
        Ok(document)
    }

    fn wish_for(&self, db: &Read, document: &Document, event: &Event) -> Result<Wish> {
        if !self.is_withdrawn(db, document)? {
            return Ok(Wish::Live);
        }
        let content = db.latest_revision(document.id)?.content;
        Ok(Wish::Withdrawn(match document.state.after(event.clone(), Wish::Live)? {
            // A number that someone else has used cannot be reported as unused.
            State::Rejected { reason } if self.regime.diagnose(&reason, &content).fault == Fault::NumberInUse => {
                Unused::Drop
            }
            _ => self.regime.unused(&content),
        }))
    }

    /// Gives the document the entry that its state calls for. Until its sale leaves the counter it has none.
    pub(crate) fn reconcile(&self, tx: &Write, document: &Document) -> Result<()> {
        let Some(decision) = tx.decision(document.sale_id)? else { return Ok(()) };
        match (document.state.work(), tx.open_entry(document.id)?) {
            (Work::Nothing, None) => Ok(()),
            (Work::Nothing, Some(entry)) => {
                let entry = self.close(tx, entry, EntryStatus::Completed, None)?;
                if !matches!(document.state, State::Accepted { .. }) {
                    return Ok(());
                }
                if decision.outcome == Outcome::Pending && self.now() - decision.at < CUSTOMER_PATIENCE {
                    self.print_if_sold_at_till(tx, document.sale_id)?;
                }
                self.publish(tx, WebhookEvent::Completed, entry)
            }
            (Work::Person(_), Some(Entry { status: EntryStatus::Dead, .. })) => Ok(()),
            (Work::Person(reason), entry) => {
                let entry = entry.map_or_else(|| self.new_entry(document, Duration::ZERO), Ok)?;
                self.bury(tx, entry, reason.message)
            }
            (_, Some(_)) => Ok(()),
            (_, None) => {
                let wait = match self.issues_at_once() || self.is_withdrawn(tx, document)? {
                    true => Duration::ZERO,
                    false => tx.policy(self.id)?.settings.backoff(0, &mut self.services.host.jitter()?),
                };
                Ok(tx.save_entry(&self.new_entry(document, wait)?)?)
            }
        }
    }

    /// The substitute is due at once, and has waited as long as the document whose place and deadline it takes.
    pub(super) fn queue_in_place_of(&self, tx: &Write, substitute: &Document, replaced: &Document) -> Result<()> {
        let entry = self.new_entry(substitute, Duration::ZERO)?;
        let created_at = tx.open_entry(replaced.id)?.map_or(entry.created_at, |waiting| waiting.created_at);
        Ok(tx.save_entry(&Entry { created_at, ..entry })?)
    }

    pub(super) fn bury(&self, tx: &Write, entry: Entry, error: String) -> Result<()> {
        let entry = self.close(tx, entry, EntryStatus::Dead, Some(error))?;
        self.publish(tx, WebhookEvent::DeadLetter, entry)
    }

    /// Makes a waiting or dead entry due now, a dead one with its attempts anew.
    pub(super) fn make_due(&self, tx: &Write, mut entry: Entry) -> Result<Entry> {
        if entry.status == EntryStatus::Dead {
            entry.attempt = 0;
        }
        if entry.status != EntryStatus::Processing {
            entry.status = EntryStatus::Pending;
        }
        (entry.next_retry_at, entry.updated_at) = (Some(self.now()), self.now());
        tx.save_entry(&entry)?;
        Ok(entry)
    }

    pub(crate) fn hasten(&self, tx: &Write) -> Result<()> {
        let longest_wait = TimeDelta::milliseconds(tx.policy(self.id)?.settings.retry_max_ms.into());
        Ok(tx.hasten_entries(self.id, self.now(), self.now() + longest_wait)?)
    }

    /// The try that ends an entry counts as an attempt.
    fn close(&self, tx: &Write, mut entry: Entry, status: EntryStatus, last_error: Option<String>) -> Result<Entry> {
        if entry.status == EntryStatus::Processing {
            entry.attempt += 1;
            tx.count_retry(entry.document_id)?;
        }
        let entry = Entry { status, last_error, next_retry_at: None, updated_at: self.now(), ..entry };
        tx.save_entry(&entry)?;
        Ok(entry)
    }

    fn new_entry(&self, document: &Document, wait: Duration) -> Result<Entry> {
        let now = self.now();
        Ok(Entry {
            id: self.new_id()?,
            tenant_id: self.id,
            sale_id: document.sale_id,
            document_id: document.id,
            status: EntryStatus::Pending,
            attempt: 0,
            next_retry_at: Some(now + wait),
            last_error: document.error.as_ref().map(|error| error.message.clone()).or_else(|| self.link().trouble()),
            created_at: now,
            updated_at: now,
        })
    }
}
