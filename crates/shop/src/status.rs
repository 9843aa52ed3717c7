//! Everything that the strip on every screen shows.

use chrono::{DateTime, TimeDelta, Utc};
use sello_core::{clock::DRIFT_WARNING, language::Language, policy::Fullness, sale::Environment};
use sello_fiscal::{Notice, TenderKind};
use sello_ledger::{Read, Till};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Link, Presence, PrinterStatus, Result, Seat};

#[derive(Debug, Serialize, ToSchema)]
pub struct Status {
    /// Differs after any change to the account.
    pub version: u64,
    /// Differs after any change to its products, other than by selling them.
    pub catalogue_version: u64,
    pub account_id: Uuid,
    pub shop_name: String,
    pub regime: String,
    pub environment: Environment,
    pub currency: String,
    pub time_zone: String,
    pub language: Language,
    /// The regime's paper is final at once, and its records are sent behind the counter's back.
    pub issues_at_once: bool,
    /// A till's series can be continued from a later number.
    pub continues_series: bool,
    pub tender_kinds: Vec<TenderKind>,
    /// The first-run set-up is not finished.
    pub setting_up: bool,
    /// What a manager has to know or do.
    pub notices: Vec<Notice>,
    pub till: Till,
    pub presence: Presence,
    /// The key that asked. Null for the window, which has none.
    pub key_id: Option<Uuid>,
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
    /// Entries that are not completed, those of cancellations too.
    pub unsent: u32,
    /// When the authority stops taking the oldest in time, if it has a deadline.
    pub deadline_at: Option<DateTime<Utc>>,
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
    pub fn status(&self, seat: Seat) -> Result<Status> {
        let (version, rules) = (self.version(), self.regime.rules());
        let (clock, clocks) = (*self.clock.lock(), self.services.host.clocks());
        let (now, drift) = (clock.now(clocks.monotonic), clock.drift(clocks));
        self.read_long(|db| {
            let (tenant, till) = (db.tenant(self.id)?, self.till(db, seat.till_id)?);
            let (policy, backlog) = (db.policy(self.id)?.settings, db.backlog(self.id, now)?);
            Ok(Status {
                version,
                catalogue_version: self.catalogue_version(),
                account_id: self.id,
                shop_name: tenant.issuer.name,
                regime: tenant.regime,
                environment: tenant.environment,
                currency: tenant.currency.code().to_owned(),
                time_zone: tenant.time_zone.name().to_owned(),
                language: tenant.language,
                issues_at_once: self.issues_at_once(),
                continues_series: !rules.marks_series,
                tender_kinds: rules.tender_kinds.to_vec(),
                setting_up: self.is_setting_up(db)?,
                notices: self.notices(db)?,
                presence: self.presence(db, seat)?,
                key_id: None,
                shift_open: db.open_shift(till.id)?.is_some(),
                parked: db.parked(self.id)?.len(),
                link: self.link_at_counter(),
                queue: QueueStatus {
                    depth: backlog.depth,
                    limit: policy.queue_limit,
                    oldest_age_s: backlog.oldest_age_s,
                    max_age_s: policy.queue_max_age_s,
                    fullness: policy.fullness(backlog),
                    dead: db.dead_count(self.id)?,
                    unsent: db.open_count(self.id)?,
                    deadline_at: (rules.lawful.deadline_s.filter(|_| backlog.depth > 0))
                        .map(|limit| now + TimeDelta::seconds(i64::from(limit) - i64::from(backlog.oldest_age_s))),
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

    fn notices(&self, db: &Read) -> Result<Vec<Notice>> {
        let mut notices = self.regime_notices(db)?;
        let repairs = db.repair_count(self.id)?;
        notices.extend((repairs > 0).then(|| {
            Notice::warning("repairs_wanted", format!("Documents that the authority accepted with an error to repair: {repairs}. They are listed under Queue."))
        }));
        let overdue = db.overdue_count(self.id, db.policy(self.id)?.settings.max_attempts)?;
        notices.extend((overdue > 0).then(|| {
            Notice::warning("out_of_attempts", format!("Documents that Sello keeps trying in vain: {overdue}. They are listed under Queue, where they can be left to the accountant."))
        }));
        notices.extend(self.restore_notice(db)?);
        notices.extend(self.clock_notice(db)?);
        notices.extend(self.services.disk_notice());
        notices.extend(
            self.services.backup_trouble.lock().clone().map(|trouble| Notice::warning("backup_failed", trouble)),
        );
        Ok(notices)
    }

    pub fn dismiss_notice(&self, sale_id: Uuid) -> Result<()> {
        self.write(|tx| Ok(tx.dismiss_notice(self.record_in(tx, sale_id)?.sale.id)?))
    }
}
