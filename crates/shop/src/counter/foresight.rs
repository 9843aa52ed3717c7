//! What is known of a sale's fate before it is made. The basket and the sale's commit ask the same questions.

use sello_core::{
    Invalid,
    policy::{Cause, Outcome},
};
use sello_ledger::{Read, Till};

use crate::{Account, Result};

impl Account {
    /// Why a new sale would not be sent from the counter, if it would not. `is_approved`: for a full queue.
    pub(super) fn hold_up(&self, db: &Read, till: &Till, is_approved: bool) -> Result<Option<Cause>> {
        if self.issues_at_once() || self.link().trouble().is_some() || self.is_silenced() {
            return Ok(Some(Cause::Offline));
        }
        if !self.hangs.lock().is_stalled() {
            return Ok(None);
        }
        let is_trial_due = self.hangs.lock().is_trial_due(self.monotonic());
        let is_trial = is_trial_due && self.refusal(db, till, Cause::Offline, is_approved)?.is_some();
        Ok((!is_trial).then_some(Cause::Offline))
    }

    /// Why a sale that is held up for `cause` would be refused, and not go on without its stamp.
    pub(super) fn refusal(&self, db: &Read, till: &Till, cause: Cause, is_approved: bool) -> Result<Option<Cause>> {
        if cause == Cause::Offline && self.offline_bar(db, &till.series)?.is_some() {
            return Ok(Some(cause));
        }
        let (outcome, cause) =
            db.policy(self.id)?.settings.decide(cause, db.backlog(self.id, self.now())?, is_approved);
        Ok((outcome == Outcome::Blocked).then_some(cause))
    }

    /// Set if the till's next sale would be refused whoever approved it, so that no money is taken for it.
    pub(super) fn certain_block(&self, db: &Read, till: &Till) -> Result<Option<Invalid>> {
        let Some(cause) = self.hold_up(db, till, true)? else { return Ok(None) };
        if let Some(why) = self.offline_bar(db, &till.series)? {
            return Ok(Some(Invalid::new("offline", why)));
        }
        Ok(self.refusal(db, till, cause, true)?.map(|cause| match cause {
            Cause::QueueFull => Invalid::new(
                "queue_full",
                "Too many sales are waiting for the tax authority, so this one would be blocked. Tell a manager.",
            ),
            _ => Invalid::new(
                "offline",
                "The tax authority cannot be reached, and this shop does not sell without a stamp. Park the basket, or wait.",
            ),
        }))
    }
}
