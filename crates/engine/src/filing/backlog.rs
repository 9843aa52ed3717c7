//! The queued documents, for a regime that takes them one by one. Oldest goes first.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use derive_new::new;
use sello_ledger::Sendable;
use sello_runtime::{Claims, Clock, Result};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    driver::{Driver, Errand},
    schedule::Ending,
};
use crate::{
    authority::link::{AuthorityLink, LinkState},
    driving::worker::{Backlog, Due},
    effect::FiscalStore,
};

/// Once this many in a row have gone well, the rest of a long queue leave a few at a time.
const FLOWING_AFTER: usize = 100;

#[derive(new)]
pub(crate) struct QueuedDocuments {
    store: FiscalStore,
    clock: Arc<Clock>,
    link: Arc<AuthorityLink>,
    claims: Arc<Claims<Uuid>>,
    driver: Arc<Driver>,
    #[new(default)]
    done_in_a_row: AtomicUsize,
}

impl Backlog for QueuedDocuments {
    fn next_due(&self) -> Result<Due> {
        if self.store.read(|db| Ok(db.dismissal()?))?.is_some() {
            return Ok(Due::After(None));
        }
        let sendable = match self.link.state() {
            LinkState::Up => Sendable::Everything,
            // Their hosts are others, and one of those is there for just this case.
            LinkState::Down(_) => Sendable::GoodsInvoices,
            LinkState::Checking | LinkState::CredentialsRefused(_) => return Ok(Due::After(None)),
        };
        let now = self.clock.now();
        // Claimed entries are passed over, so reading one more than their number finds a free one if any is due.
        let enough = self.claims.count() as u32 + 1;
        for entry in self.store.read(|db| Ok(db.due_entries(sendable, now, enough)?))? {
            if let Some(claim) = self.claims.try_claim(entry.document_id) {
                return Ok(Due::Now(claim));
            }
        }
        self.done_in_a_row.store(0, Relaxed);
        let next = self.store.read(|db| Ok(db.next_due(sendable, now)?))?;
        Ok(Due::After(next.map(|due| self.clock.time_until(Some(due)))))
    }

    async fn attempt(&self, document_id: Uuid, answered: &Notify) -> Result<()> {
        let errand = Errand::Queue { answered };
        let begun = self.store.write_in_turn(errand.urgency(), |tx| {
            // The entry was read before it was claimed, and may have been settled or put off since.
            let due = tx.open_entry(document_id)?.and_then(|entry| entry.next_retry_at);
            if due.is_none_or(|due| due > tx.now()) {
                return Ok(None);
            }
            self.driver.begin(tx, errand, tx.document(document_id)?)
        });
        let Some(outgoing) = begun.await? else { return Ok(()) };
        let ended = self.driver.drive(errand, outgoing).await;
        if matches!(ended, Ok(Ending::Done)) {
            self.done_in_a_row.fetch_add(1, Relaxed);
        } else {
            self.done_in_a_row.store(0, Relaxed);
        }
        ended.map(drop)
    }

    fn is_flowing(&self) -> bool {
        self.done_in_a_row.load(Relaxed) >= FLOWING_AFTER
    }
}
