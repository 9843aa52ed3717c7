//! The waits that an authority imposes. They are kept in the ledger, so a restart does not cut them short.

use std::time::Duration;

use chrono::TimeDelta;
use sello_core::document::Work;
use sello_fiscal::{Past, Pause};
use sello_ledger::{Document, Operation, Read, Time, Write};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Account, Result};

pub(crate) const PACE: &str = "pace";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pace {
    /// Nothing at all is sent before this.
    pub silent_until: Option<Time>,
    pub next_probe_at: Option<Time>,
    pub next_batch_at: Option<Time>,
    /// How many of the oldest records the one that spoils whole batches is among.
    pub suspects: u32,
    /// The last probe's credentials were refused, which stands until the next probe is allowed.
    pub was_refused: bool,
}

impl Account {
    pub(crate) fn change_pace(&self, tx: &Write, change: impl FnOnce(&mut Pace)) -> Result<()> {
        let mut pace = self.pace.lock();
        let before = *pace;
        change(&mut pace);
        if *pace == before { Ok(()) } else { Ok(tx.set_setting(self.id, PACE, &*pace)?) }
    }

    /// A corrected clock takes the waits along, so that they keep their length.
    pub(super) fn keep_pace(&self, tx: &Write, clock_moved: TimeDelta, pause: Option<Pause>) -> Result<()> {
        let now = self.now();
        self.change_pace(tx, |pace| {
            if clock_moved.abs() > TimeDelta::seconds(1) {
                let waits = [&mut pace.silent_until, &mut pace.next_probe_at, &mut pace.next_batch_at];
                waits.into_iter().flatten().for_each(|until| *until += clock_moved);
            }
            match pause {
                Some(Pause::Everything(length)) => pace.silent_until = Some(now + length),
                Some(Pause::Batches(length)) => pace.next_batch_at = Some(now + length),
                None => {}
            }
        })
    }

    pub(crate) fn time_until(&self, moment: Option<Time>) -> Duration {
        moment.and_then(|moment| (moment - self.now()).to_std().ok()).unwrap_or_default()
    }

    pub(crate) fn is_silenced(&self) -> bool {
        !self.time_until(self.pace.lock().silent_until).is_zero()
    }

    /// When the authority next allows a probe, if it does not now.
    pub fn next_probe_at(&self) -> Option<Time> {
        let pace = *self.pace.lock();
        pace.silent_until.max(pace.next_probe_at).filter(|at| *at > self.now())
    }

    pub(super) fn past_of(&self, db: &Read, document_id: Uuid) -> Result<Vec<Past>> {
        let past = db.past_exchanges(document_id)?.into_iter().filter_map(|exchange| {
            let operation = match exchange.operation {
                Operation::Submit => sello_fiscal::Operation::Submit,
                Operation::Query => sello_fiscal::Operation::Query,
                Operation::Cancel => sello_fiscal::Operation::Cancel,
                Operation::Void => sello_fiscal::Operation::Void,
                Operation::Probe => return None,
            };
            Some(Past { operation, sent_at: exchange.sent_at, was_answered: exchange.was_answered })
        });
        Ok(past.collect())
    }

    /// When the document's next request is allowed, if it is not now.
    pub(super) fn held_until(&self, db: &Read, document: &Document) -> Result<Option<Time>> {
        let operation = match document.state.work() {
            Work::Submit(_) => sello_fiscal::Operation::Submit,
            Work::Query => sello_fiscal::Operation::Query,
            Work::Cancel => sello_fiscal::Operation::Cancel,
            Work::Void => sello_fiscal::Operation::Void,
            Work::Person(_) | Work::Nothing => return Ok(None),
        };
        let content = db.latest_revision(document.id)?.content;
        let limit = self.regime.not_before(operation, &content, &self.past_of(db, document.id)?);
        Ok(limit.max(self.pace.lock().silent_until).filter(|until| *until > self.now()))
    }
}
