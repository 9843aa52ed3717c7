//! Everything that the strip on every screen shows.

use chrono::{DateTime, Utc};
use sello_core::{clock::DRIFT_WARNING, language::Language, policy::Fullness, sale::Environment, tender::Method};
use sello_fiscal::Rules;
use sello_shop::{ClockHealth, QueueHealth, Ways};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{
    access::Presence,
    computers::Standing,
    printing::PrinterStatus,
    reader::say,
    regime::{AuthorityLink, Notice},
    settings::Till,
};

#[derive(Debug, Serialize, ToSchema)]
pub struct Status {
    /// Differs after any change to the account.
    pub version: u64,
    /// The same, but for changes to an open basket alone.
    pub shop_version: u64,
    /// That of the till's open basket, which has a new one after each change.
    pub basket_id: Uuid,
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
    pub link: AuthorityLink,
    pub queue: QueueStatus,
    pub clock: ClockStatus,
    pub printer: PrinterStatus,
    /// Sales of this till that a crash interrupted and that the cashier has not seen yet.
    pub recovered: Vec<Uuid>,
    pub uses: Uses,
    pub ways_to_pay: WaysToPay,
    /// Left out for a shop that has only ever had one computer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<Standing>,
    /// Left out unless the shop is under a head office.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain_name: Option<String>,
}

/// What this till can take without retyping.
#[derive(Debug, Serialize, ToSchema)]
pub struct WaysToPay {
    /// The kind of its card terminal.
    terminal: Option<String>,
    most_instalments: u32,
    dynamic_pix: bool,
    static_pix: bool,
}

/// What the shop does not use stays out of sight.
#[derive(Debug, Serialize, ToSchema, o2o::o2o)]
#[from_owned(sello_shop::Uses)]
pub struct Uses {
    /// Returns and sales to companies get an invoice of their own, such as Brazil's NF-e.
    goods_invoices: bool,
    /// The list has someone.
    customers: bool,
    /// It sells them, or has given one.
    gift_cards: bool,
    sells_gift_cards: bool,
    mail: bool,
    whatsapp: bool,
    asks_before_printing: bool,
    /// The regime allows them.
    returns_without_receipt: bool,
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

#[derive(Debug, Serialize, ToSchema)]
pub struct TenderKind {
    method: Method,
    kind: &'static str,
    label: String,
}

impl Status {
    pub fn of(
        status: sello_shop::Status,
        rules: Rules,
        presence: Presence,
        key_id: Option<Uuid>,
        language: Language,
    ) -> Self {
        let profile = status.profile;
        let tender_kinds = rules.tender_kinds.iter().map(|tender| TenderKind {
            method: tender.method,
            kind: tender.kind,
            label: say(tender.label, language),
        });
        Self {
            version: status.version,
            shop_version: status.shop_version,
            basket_id: status.basket_id,
            catalogue_version: status.catalogue_version,
            account_id: profile.id,
            shop_name: profile.issuer.name,
            regime: profile.regime,
            environment: profile.environment,
            currency: profile.currency.code().to_owned(),
            time_zone: profile.time_zone.name().to_owned(),
            language: profile.language,
            issues_at_once: !rules.validity.waits_for_stamp(),
            continues_series: status.continues_series,
            tender_kinds: tender_kinds.collect(),
            setting_up: status.is_setting_up,
            notices: Notice::list(status.notices, language),
            till: status.till.into(),
            presence,
            key_id,
            shift_open: status.is_shift_open,
            parked: status.parked,
            link: AuthorityLink::of(status.link, language),
            queue: status.queue.into(),
            clock: status.clock.into(),
            printer: PrinterStatus::of(status.printer, language),
            recovered: status.recovered,
            uses: status.uses.into(),
            ways_to_pay: status.ways.into(),
            chain_name: status.chain_name,
            computer: status.standing.map(Into::into),
        }
    }
}

impl From<Ways> for WaysToPay {
    fn from(Ways { terminal, most_instalments, pix_provider, pix_key }: Ways) -> Self {
        Self {
            terminal: terminal.map(|terminal| terminal.provider),
            most_instalments,
            dynamic_pix: pix_provider.is_some(),
            static_pix: pix_key.is_some(),
        }
    }
}

impl From<QueueHealth> for QueueStatus {
    fn from(QueueHealth { backlog, policy, dead, unsent, deadline_at }: QueueHealth) -> Self {
        Self {
            depth: backlog.depth,
            limit: policy.queue_limit,
            oldest_age_s: backlog.oldest_age_s,
            max_age_s: policy.queue_max_age_s,
            fullness: policy.fullness(backlog),
            dead,
            unsent,
            deadline_at,
        }
    }
}

impl From<ClockHealth> for ClockStatus {
    fn from(ClockHealth { now, is_estimate, drift }: ClockHealth) -> Self {
        Self { now, is_estimate, drift_s: drift.num_seconds(), drift_warning: drift.abs() > DRIFT_WARNING }
    }
}
