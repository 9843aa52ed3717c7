//! Notices an authority that answers its status while its submissions hang. Each such sale would cost a number and
//! the whole counter wait.

use std::time::Duration;

use sello_core::{document::Event, exchange::Operation};
use sello_fiscal::{LinkSign, Reading};

use uuid::Uuid;

/// One may be the document's own fault.
const DOCUMENTS_IN_A_ROW: usize = 2;
/// Where no sale can go offline, no queued document will show the recovery, so a sale is tried this often.
const TRIAL_GAP: Duration = Duration::from_secs(3 * 60);

#[derive(Default)]
pub(crate) struct Hangs {
    /// Those left unanswered since a submission was last answered.
    documents: Vec<Uuid>,
    /// On the monotonic clock.
    latest: Duration,
}

impl Hangs {
    pub fn note(&mut self, operation: Operation, document_id: Uuid, reading: &Reading, now: Duration) {
        match (operation, &reading.event) {
            (Operation::Submit, Event::Unanswered) => {
                self.latest = now;
                if !self.is_stalled() && !self.documents.contains(&document_id) {
                    self.documents.push(document_id);
                }
            }
            (Operation::Submit, _) if reading.link == LinkSign::Up => self.documents.clear(),
            // Only the reply was lost, and the sale has its stamp.
            (Operation::Query, Event::FoundLive(_)) if !self.is_stalled() => {
                self.documents.retain(|id| *id != document_id)
            }
            _ => {}
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.documents.len() >= DOCUMENTS_IN_A_ROW
    }

    pub fn is_trial_due(&self, now: Duration) -> bool {
        now >= self.latest + TRIAL_GAP
    }
}
