use sello_core::policy::{Fallback, Policy, WhenFull};
use sello_ledger::PolicyVersion;
use serde::Deserialize;

use crate::{Account, Link, Result};

/// Settings that are left out stay as they are.
#[derive(Debug, Clone, Default, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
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

impl Account {
    /// Records a new version, unless nothing differs.
    pub fn change_policy(&self, change: &PolicyChange, by: &str) -> Result<PolicyVersion> {
        let version = self.write(|tx| {
            let old = tx.policy(self.id)?.settings;
            let new = Policy {
                on_rejection: change.on_rejection.unwrap_or(old.on_rejection),
                on_offline: change.on_offline.unwrap_or(old.on_offline),
                queue_limit: change.queue_limit.unwrap_or(old.queue_limit),
                queue_max_age_s: change.queue_max_age_s.unwrap_or(old.queue_max_age_s),
                on_queue_full: change.on_queue_full.unwrap_or(old.on_queue_full),
                counter_wait_ms: change.counter_wait_ms.unwrap_or(old.counter_wait_ms),
                retry_first_ms: change.retry_first_ms.unwrap_or(old.retry_first_ms),
                retry_max_ms: change.retry_max_ms.unwrap_or(old.retry_max_ms),
                max_attempts: change.max_attempts.unwrap_or(old.max_attempts),
            };
            new.check(&self.regime.rules().lawful)?;
            if new != old {
                tx.add_policy(self.id, &new, by, self.now())?;
            }
            if new.retry_max_ms < old.retry_max_ms {
                self.hasten(tx)?;
            }
            Ok(tx.policy(self.id)?)
        })?;
        // The gap between probes follows the backoff.
        if self.link() != Link::Up {
            self.wake_link.notify_one();
        }
        Ok(version)
    }
}
