//! Everything that the strip on every screen shows.

use chrono::{DateTime, Utc};
use sello_core::{clock::DRIFT_WARNING, policy::Fullness, sale::Environment};
use sello_ledger::Till;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Link, Presence, PrinterStatus, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Status {
    /// Differs after any change to the account.
    pub version: u64,
    pub account_id: Uuid,
    pub shop_name: String,
    pub regime: String,
    pub environment: Environment,
    pub currency: String,
    pub time_zone: String,
    pub till: Till,
    pub presence: Presence,
    pub shift_open: bool,
    pub parked: usize,
    pub link: Link,
    pub queue: QueueStatus,
    pub clock: ClockStatus,
    pub printer: PrinterStatus,
    /// Sales of this till that a crash interrupted and that the cashier has not seen yet.
    pub recovered: Vec<Uuid>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct QueueStatus {
    pub depth: u32,
    pub limit: u32,
    pub oldest_age_s: u32,
    pub max_age_s: u32,
    pub fullness: Fullness,
    /// Entries that wait for a person.
    pub dead: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ClockStatus {
    pub now: DateTime<Utc>,
    /// The authority has not been heard from since the start.
    pub is_estimate: bool,
    /// How far the machine's clock runs ahead of the trusted one.
    pub drift_s: i64,
    pub drift_warning: bool,
}

impl Account {
    pub fn status(&self, till_id: Option<Uuid>) -> Result<Status> {
        let version = self.version();
        let (clock, clocks) = (*self.clock.lock(), self.services.host.clocks());
        let (now, drift) = (clock.now(clocks.monotonic), clock.drift(clocks));
        self.read(|db| {
            let (tenant, till) = (db.tenant(self.id)?, self.till(db, till_id)?);
            let (policy, backlog) = (db.policy(self.id)?.settings, db.backlog(self.id, now)?);
            Ok(Status {
                version,
                account_id: self.id,
                shop_name: tenant.issuer.name,
                regime: tenant.regime,
                environment: tenant.environment,
                currency: tenant.currency.code().to_owned(),
                time_zone: tenant.time_zone.name().to_owned(),
                presence: self.presence(db, till_id)?,
                shift_open: db.open_shift(till.id)?.is_some(),
                parked: db.parked(self.id)?.len(),
                link: self.link(),
                queue: QueueStatus {
                    depth: backlog.depth,
                    limit: policy.queue_limit,
                    oldest_age_s: backlog.oldest_age_s,
                    max_age_s: policy.queue_max_age_s,
                    fullness: policy.fullness(backlog),
                    dead: db.dead_count(self.id)?,
                },
                clock: ClockStatus {
                    now,
                    is_estimate: clock.is_estimate(),
                    drift_s: drift.num_seconds(),
                    drift_warning: drift.abs() > DRIFT_WARNING,
                },
                printer: self.printer_status(db, till.id)?,
                recovered: db.notices(till.id)?,
                till,
            })
        })
    }

    pub fn dismiss_notice(&self, sale_id: Uuid) -> Result<()> {
        self.write(|tx| Ok(tx.dismiss_notice(self.record_in(tx, sale_id)?.sale.id)?))
    }
}
