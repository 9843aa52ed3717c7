//! What happens to a sale without a stamp, and every version of that.

use std::sync::Arc;

use derive_new::new;
use sello_core::policy::{Fallback, Policy, WhenFull};
use sello_engine::{AuthorityLink, hasten};
use sello_fiscal::Regime;
use sello_ledger::{Listed, Page, PolicyVersion};
use sello_runtime::{Result, Store};

use crate::operator::{Manager, Operator, Viewer};

/// Settings that are left out stay as they are.
#[derive(Debug, Clone, Default)]
pub struct PolicyChange {
    pub on_rejection: Option<Fallback>,
    pub on_offline: Option<Fallback>,
    pub queue_limit: Option<u32>,
    pub queue_max_age_s: Option<u32>,
    pub on_queue_full: Option<WhenFull>,
    pub counter_wait_ms: Option<u32>,
    pub retry_first_ms: Option<u32>,
    pub retry_max_ms: Option<u32>,
    pub max_attempts: Option<u32>,
}

#[derive(new)]
pub struct Policies {
    regime: &'static dyn Regime,
    store: Store,
    link: Arc<AuthorityLink>,
}

impl PolicyChange {
    fn apply_to(&self, old: Policy) -> Policy {
        Policy {
            on_rejection: self.on_rejection.unwrap_or(old.on_rejection),
            on_offline: self.on_offline.unwrap_or(old.on_offline),
            queue_limit: self.queue_limit.unwrap_or(old.queue_limit),
            queue_max_age_s: self.queue_max_age_s.unwrap_or(old.queue_max_age_s),
            on_queue_full: self.on_queue_full.unwrap_or(old.on_queue_full),
            counter_wait_ms: self.counter_wait_ms.unwrap_or(old.counter_wait_ms),
            retry_first_ms: self.retry_first_ms.unwrap_or(old.retry_first_ms),
            retry_max_ms: self.retry_max_ms.unwrap_or(old.retry_max_ms),
            max_attempts: self.max_attempts.unwrap_or(old.max_attempts),
        }
    }
}

impl Policies {
    pub fn in_force(&self, _: &Operator) -> Result<PolicyVersion> {
        self.store.read(|db| Ok(db.policy()?))
    }

    /// Newest first.
    pub fn history(&self, page: Page, _: &Viewer) -> Result<Listed<PolicyVersion>> {
        self.store.read(|db| Ok(db.policy_history(page)?))
    }

    /// Records a new version, unless nothing differs.
    pub fn change(&self, change: &PolicyChange, by: &Manager) -> Result<PolicyVersion> {
        let version = self.store.write(|tx| {
            let old = tx.policy()?.settings;
            let new = change.apply_to(old);
            new.check(&self.regime.rules().lawful)?;
            if new != old {
                tx.add_policy(&new, by.actor(), tx.now())?;
            }
            if new.retry_max_ms < old.retry_max_ms {
                hasten(tx, tx.now())?;
            }
            Ok(tx.policy()?)
        })?;
        // The gap between probes follows the backoff.
        if !self.link.is_up() {
            self.link.ask_for_probe();
        }
        Ok(version)
    }
}
