//! How a tenant is doing: the strip on every screen, its notices, metrics and audit log.

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{
    message,
    policy::{Backlog, Policy},
};
use sello_engine::{AuthorityLink, Inheritance, LinkState, Registrar, Series, estimates};
use sello_fiscal::{Notice, Regime};
use sello_ledger::{AuditRecord, Listed, Page, Read, TenantProfile, Till, Time};
use sello_runtime::{Clock, Result, Store};
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    backup_health::BackupHealth,
    charges::{self, ways::Ways},
    computers::roster::{Roster, Standing},
    disk::Disk,
    lookup::find_till,
    metrics::{Levels, Metrics},
    operator::{Manager, Viewer},
    printing::printers::{PrinterStatus, Printers},
    restore_notice,
    settings::setup::is_setting_up,
    sharing::{contacts::Contacts, office_line::fork_notice},
    till_rules::TillRules,
    vault::sealing::Vault,
};

/// The screen that edited a basket has its answer, and draws that before it hears of the change again.
const BASKET_NEWS_DELAY: Duration = Duration::from_millis(40);

#[derive(Debug)]
pub struct Status {
    /// Differs after any change to the tenant.
    pub version: u64,
    /// The same, but for changes to an open basket alone.
    pub shop_version: u64,
    /// Differs after any change to its products, other than by selling them.
    pub catalogue_version: u64,
    pub profile: TenantProfile,
    pub continues_series: bool,
    pub is_setting_up: bool,
    pub notices: Vec<Notice>,
    pub till: Till,
    pub basket_id: Uuid,
    pub is_shift_open: bool,
    pub parked: usize,
    pub link: LinkState,
    pub queue: QueueHealth,
    pub clock: ClockHealth,
    pub printer: PrinterStatus,
    /// Sales of this till that a crash interrupted and that the cashier has not seen yet.
    pub recovered: Vec<Uuid>,
    pub uses: Uses,
    pub ways: Ways,
    /// `None` for a shop's only computer.
    pub standing: Option<Standing>,
    /// `None` unless the shop is under a head office.
    pub chain_name: Option<String>,
}

/// What the shop does not use stays out of sight.
#[derive(Debug)]
pub struct Uses {
    pub customers: bool,
    pub gift_cards: bool,
    pub sells_gift_cards: bool,
    pub mail: bool,
    pub whatsapp: bool,
    pub asks_before_printing: bool,
    pub returns_without_receipt: bool,
    pub goods_invoices: bool,
}

#[derive(Debug)]
pub struct QueueHealth {
    pub backlog: Backlog,
    pub policy: Policy,
    /// Entries that wait for a person.
    pub dead: u32,
    /// Entries that are not completed, those of cancellations too.
    pub unsent: u32,
    /// When the authority stops taking the oldest in time, if it has a deadline.
    pub deadline_at: Option<Time>,
}

#[derive(Debug)]
pub struct ClockHealth {
    pub now: Time,
    /// The authority has not been heard from since the start.
    pub is_estimate: bool,
    /// How far the machine's clock runs ahead of the trusted one.
    pub drift: TimeDelta,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub struct Monitor {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    disk: Disk,
    backup_health: watch::Receiver<BackupHealth>,
    registrar: Arc<Registrar>,
    series: Arc<Series>,
    link: Arc<AuthorityLink>,
    printers: Arc<Printers>,
    metrics: Arc<Metrics>,
    vault: Arc<Vault>,
    roster: Arc<Roster>,
    contacts: Arc<Contacts>,
}

impl Monitor {
    /// The trusted time.
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// Returns once the tenant's version is not `seen`.
    pub async fn until_changed(&self, seen: u64) {
        let signals = self.store.signals();
        let shop_version = signals.shop_version();
        if signals.version() == seen {
            signals.until(|| signals.version() != seen).await;
            let more_than_a_basket = signals.until(|| signals.shop_version() != shop_version);
            let _ = tokio::time::timeout(BASKET_NEWS_DELAY, more_than_a_basket).await;
        }
    }

    /// A locked till shows it, so it needs nobody to be signed in.
    pub fn status(&self, till_id: Option<Uuid>) -> Result<Status> {
        // Read first, so that a change meanwhile has the screen ask again.
        let version = self.store.signals().version();
        let shop_version = self.store.signals().shop_version();
        let catalogue_version = self.store.signals().catalogue_version();
        let (now, is_estimate) = self.clock.dated();
        self.store.read_long(|db| {
            let till = find_till(db, till_id)?;
            Ok(Status {
                version,
                shop_version,
                catalogue_version,
                profile: db.profile()?,
                continues_series: self.series.may_continue(),
                is_setting_up: is_setting_up(db)?,
                notices: self.notices(db)?,
                basket_id: db.basket_id(till.id)?,
                is_shift_open: db.open_shift(till.id)?.is_some(),
                parked: db.parked()?.len() + self.contacts.parked_elsewhere().len(),
                standing: self.roster.standing(db)?,
                chain_name: db.enrolment()?.map(|enrolment| enrolment.chain_name),
                link: self.link.state_at_counter(),
                queue: self.queue_health(db, now)?,
                clock: ClockHealth { now, is_estimate, drift: self.clock.drift() },
                printer: self.printers.status(db, till.id)?,
                recovered: db.notices(till.id)?,
                uses: self.uses(db)?,
                ways: Ways::of(db, self.regime, &till)?,
                till,
            })
        })
    }

    /// In Prometheus's text format.
    pub fn metrics(&self, _: &Viewer) -> Result<String> {
        let now = self.clock.now();
        let levels = self.store.read(|db| {
            Ok(Levels {
                backlog: db.backlog(now)?,
                dead: db.dead_count()?,
                stuck_charges: charges::watching::stuck_count(db, now)?,
                is_link_up: self.link.is_up(),
            })
        })?;
        self.metrics.encode(levels)
    }

    /// Newest first.
    pub fn audit_log(&self, page: Page, _: &Viewer) -> Result<Listed<AuditRecord>> {
        self.store.read_long(|db| Ok(db.audit(page)?))
    }

    pub fn dismiss_clock_notice(&self, _: &Manager) -> Result<()> {
        self.store.write(|tx| estimates::dismiss_notice(tx))
    }

    pub fn dismiss_restore_notice(&self, _: &Manager) -> Result<()> {
        self.store.write(restore_notice::dismiss)
    }

    fn uses(&self, db: &Read) -> Result<Uses> {
        let rules = TillRules::read(db)?;
        let sells_gift_cards = rules.sells_gift_cards == Some(true);
        Ok(Uses {
            customers: db.has_customers()?,
            goods_invoices: sello_engine::registrar::goods_invoicing(db, self.regime)?.is_some(),
            gift_cards: sells_gift_cards || db.has_gift_cards()?,
            sells_gift_cards,
            whatsapp: rules.offers_whatsapp == Some(true),
            mail: db.mail_server()?.is_some(),
            asks_before_printing: rules.asks_before_printing == Some(true),
            returns_without_receipt: self.regime.rules().takes_unreceipted_returns,
        })
    }

    fn queue_health(&self, db: &Read, now: Time) -> Result<QueueHealth> {
        let backlog = db.backlog(now)?;
        let oldest_sold_at = now - TimeDelta::seconds(backlog.oldest_age_s.into());
        let deadline_s = self.regime.rules().lawful.deadline_s.filter(|_| backlog.depth > 0);
        Ok(QueueHealth {
            backlog,
            policy: db.policy()?.settings,
            dead: db.dead_count()?,
            unsent: db.open_count()?,
            deadline_at: deadline_s.map(|limit| oldest_sold_at + TimeDelta::seconds(limit.into())),
        })
    }

    pub(crate) fn notices(&self, db: &Read) -> Result<Vec<Notice>> {
        let mut notices = self.registrar.notices(db)?;
        notices.extend(self.link.invoice_notice());
        let repairs = db.repair_count()?;
        if repairs > 0 {
            notices.push(Notice::warning("repairs_wanted", message!("repairs-wanted", count = repairs)));
        }
        let overdue = db.overdue_count(db.policy()?.settings.max_attempts)?;
        if overdue > 0 {
            notices.push(Notice::warning("out_of_attempts", message!("out-of-attempts", count = overdue)));
        }
        notices.extend(charges::notices::notices(db, &*self.vault, self.clock.now())?);
        notices.extend(self.roster.notices(db)?);
        notices.extend(fork_notice(db)?);
        notices.extend(restore_notice::read(db)?);
        notices.extend(Inheritance::of(db)?.notice());
        notices.extend(estimates::notice(db)?);
        notices.extend(self.disk.notice());
        notices.extend(self.backup_health.borrow().notice(db.profile()?.environment));
        Ok(notices)
    }
}
