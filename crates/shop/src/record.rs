//! Sales, documents and queue entries as they are read back.

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Utc};
use sello_core::{
    document::{Purpose, State, Work},
    limits,
    money::Currency,
    sale::{Customer, Environment, Sale},
    tender::{Method, Payment},
    text,
};
use sello_ledger::{
    Decision, Document, Entry, EntryStatus, Intervention, Listed, Origin, Page, Read, Reversal, Revision, SaleFilter,
    Time,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Account, Error, Result,
    engine::{
        amend::{left_by, stuck_entry},
        diagnosis::{Remedy, diagnose, is_correctable, remedy},
        issue::Wording,
    },
    reports::start_of,
    webhooks,
};

/// A sale that has left the counter, with all that has happened to it since.
#[derive(Debug, Clone)]
pub struct SaleRecord {
    pub sale: Sale,
    pub origin: Origin,
    pub decision: Decision,
    pub reversal: Option<Reversal>,
    /// Those that stand, oldest first.
    pub refunds: Vec<Sale>,
    pub customer: Option<Customer>,
    /// The document the buyer holds.
    pub document: Document,
    /// What it says now.
    pub revision: Revision,
    pub document_view: DocumentView,
    pub all_documents: Vec<DocumentView>,
    pub open_entry: Option<EntryView>,
    /// One of its documents is in the queue, and only a person can help.
    pub is_stuck: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TransactionStatus)]
pub enum SaleStatus {
    Pending,
    Processing,
    Success,
    Failed,
    FailedPermanent,
    Cancelled,
}

impl SaleRecord {
    pub fn status(&self) -> SaleStatus {
        match (&self.reversal, &self.document.state, self.open_entry.as_ref().map(|entry| entry.status)) {
            (Some(_), ..) => SaleStatus::Cancelled,
            (_, State::Accepted { .. }, _) => SaleStatus::Success,
            (.., Some(EntryStatus::Processing)) => SaleStatus::Processing,
            (.., Some(EntryStatus::Failed)) => SaleStatus::Failed,
            (.., Some(EntryStatus::Dead)) => SaleStatus::FailedPermanent,
            (_, state, None)
                if matches!(state.work(), Work::Person(_)) || self.document_view.left_to_accountant.is_some() =>
            {
                SaleStatus::FailedPermanent
            }
            (.., Some(EntryStatus::Pending | EntryStatus::Completed) | None) => SaleStatus::Pending,
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Payment)]
pub struct PaymentView {
    pub method: Method,
    pub amount: String,
    pub reference: Option<String>,
    pub kind: Option<String>,
}

impl PaymentView {
    pub fn of(payments: &[Payment], currency: Currency) -> Vec<Self> {
        payments
            .iter()
            .map(|paid| Self {
                method: paid.method,
                amount: currency.show(paid.amount),
                reference: paid.reference.clone(),
                kind: paid.kind.clone(),
            })
            .collect()
    }
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Document)]
pub struct DocumentView {
    pub id: Uuid,
    pub number: String,
    /// `not_submitted`, `submitted`, `unknown`, `accepted`, `rejected`, `cancelling`, `cancelled`, `voiding` or `void`;
    /// or `owed` for one that the accountant has to issue.
    pub state: &'static str,
    pub environment: Environment,
    pub purpose: Purpose,
    /// Another document of the sale was issued in its place.
    pub superseded: bool,
    /// It was rejected, or accepted with an error that the authority wants repaired, or its number is someone else's.
    pub correctable: bool,
    /// What it says now, with any earlier correction. Only while it is correctable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<Wording>,
    /// What a manager can do about the authority's objection, where its own words do not say.
    pub help: Option<&'static str>,
    /// Set while it is with the accountant, and no longer tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_to_accountant: Option<Intervention>,
    pub remedy: Option<Remedy>,
    pub authority_id: Option<String>,
    pub stamp: Option<String>,
    pub warnings: Vec<String>,
    pub submitted_at: Option<DateTime<Utc>>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub retry_count: u32,
    /// The body of the authority's latest reply.
    pub raw_response: Option<String>,
}

impl DocumentView {
    pub(crate) fn of(db: &Read, document: &Document) -> Result<Self> {
        let stamp = document.state.stamp();
        let error = if let State::Owed { reason } = &document.state { Some(reason) } else { document.error.as_ref() };
        let diagnosis = diagnose(db, document)?.map(|(_, diagnosis)| diagnosis).unwrap_or_default();
        let correctable = is_correctable(db, document)?;
        let revision = correctable.then(|| db.latest_revision(document.id)).transpose()?;
        Ok(Self {
            id: document.id,
            number: document.number.clone(),
            state: document.state.name(),
            environment: document.environment,
            purpose: document.purpose,
            superseded: db.substitute_of(document.id)?.is_some(),
            correctable,
            wording: revision.map(|it| Wording { descriptions: it.descriptions, customer: it.customer }),
            help: diagnosis.advice,
            left_to_accountant: left_by(db, document)?,
            remedy: remedy(db, document, diagnosis.fault)?,
            authority_id: stamp.map(|stamp| stamp.authority_id.clone()),
            stamp: stamp.map(|stamp| stamp.code.clone()),
            warnings: stamp.map(|stamp| stamp.warnings.clone()).unwrap_or_default(),
            submitted_at: document.submitted_at,
            error_code: error.map(|error| error.code.clone()),
            error_message: error.map(|error| error.message.clone()),
            retry_count: document.retry_count,
            raw_response: db.last_reply_body(document.id)?.map(|body| String::from_utf8_lossy(&body).into_owned()),
        })
    }
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Entry)]
pub struct EntryView {
    pub id: Uuid,
    pub transaction_id: Uuid,
    pub account_id: Uuid,
    pub status: EntryStatus,
    pub attempt: u32,
    pub max_attempts: u32,
    pub next_retry_at: Option<DateTime<Utc>>,
    pub last_error: Option<String>,
    pub created_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
    /// The oldest subscription's, when there is one. Only a key with full rights gets more than its origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub webhook_url: Option<String>,
    #[serde(skip)]
    whole_webhook_url: Option<String>,
}

impl EntryView {
    pub(crate) fn of(db: &Read, entry: Entry) -> Result<Self> {
        let webhook = db.webhooks(entry.tenant_id)?.into_iter().next();
        Ok(Self {
            id: entry.id,
            transaction_id: entry.sale_id,
            account_id: entry.tenant_id,
            status: entry.status,
            attempt: entry.attempt,
            max_attempts: db.policy(entry.tenant_id)?.settings.max_attempts,
            next_retry_at: entry.next_retry_at,
            last_error: entry.last_error,
            created_at: entry.created_at,
            updated_at: entry.updated_at,
            webhook_url: webhook.as_ref().map(webhooks::origin),
            whole_webhook_url: webhook.map(|webhook| webhook.url),
        })
    }

    pub fn with_whole_webhook_url(self) -> Self {
        Self { webhook_url: self.whole_webhook_url.clone(), ..self }
    }
}

/// Entries created or changed in the last 24 hours.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct QueueStats {
    pub pending: u32,
    pub processing: u32,
    pub completed: u32,
    pub failed: u32,
    pub dead: u32,
    pub total: u32,
}

impl Account {
    pub fn record(&self, sale_id: Uuid) -> Result<SaleRecord> {
        self.read(|db| self.record_in(db, sale_id))
    }

    pub fn record_in(&self, db: &Read, sale_id: Uuid) -> Result<SaleRecord> {
        let (Some((sale, origin)), Some(decision)) = (db.sale(self.id, sale_id)?, db.decision(sale_id)?) else {
            return Err(Error::NotFound("transaction"));
        };
        let documents = db.documents_of(sale_id)?;
        let all_documents = documents.iter().map(|one| DocumentView::of(db, one)).collect::<Result<Vec<_>>>()?;
        let stuck = documents.iter().find_map(|document| stuck_entry(db, document).transpose()).transpose()?;
        let document = db.buyers_document(sale_id)?;
        let document_view = all_documents.iter().find(|view| view.id == document.id).cloned();
        let document_view = document_view.ok_or(Error::NotFound("transaction"))?;
        let revision = db.latest_revision(document.id)?;
        Ok(SaleRecord {
            reversal: db.reversal(sale_id)?,
            refunds: db.standing_refunds(&sale)?,
            customer: revision.customer.clone(),
            revision,
            document_view,
            all_documents,
            is_stuck: stuck.is_some(),
            open_entry: db.open_entry(document.id)?.map(|entry| EntryView::of(db, entry)).transpose()?,
            sale,
            origin,
            decision,
            document,
        })
    }

    /// A sale that can still be acted on: not one from practice, once the shop is live.
    pub(crate) fn live_record(&self, db: &Read, sale_id: Uuid) -> Result<SaleRecord> {
        match self.record_in(db, sale_id)? {
            record if record.document.environment == db.tenant(self.id)?.environment => Ok(record),
            _ => Err(Error::conflict("practice_sale", "That was a practice sale, and the shop is live now.")),
        }
    }

    pub fn last_sale(&self, till_id: Option<Uuid>) -> Result<Option<SaleRecord>> {
        self.read(|db| db.last_sale_id(self.till(db, till_id)?.id)?.map(|id| self.record_in(db, id)).transpose())
    }

    /// When a day of the shop's starts.
    pub fn start_of(&self, day: NaiveDate) -> Result<Time> {
        if !(1970..3000).contains(&day.year()) {
            return Err(Error::invalid("invalid_period", "A period runs forwards, and for at most ten years."));
        }
        Ok(start_of(day, self.tenant()?.time_zone))
    }

    pub fn records(&self, filter: &SaleFilter, page: Page) -> Result<Listed<SaleRecord>> {
        let search = filter.search.trim();
        let words =
            text::optional("search", &self.regime.number_in(search).unwrap_or(search.into()), limits::SEARCH_CHARS)?;
        let filter = SaleFilter { search: words, ..filter.clone() };
        if !search.is_empty() {
            self.catch_up()?;
        }
        self.read_long(|db| {
            let Listed { rows, total } = db.sale_ids(self.id, &filter, page)?;
            Ok(Listed { rows: rows.into_iter().map(|id| self.record_in(db, id)).collect::<Result<_>>()?, total })
        })
    }

    pub fn entries(&self, status: Option<EntryStatus>, page: Page) -> Result<Listed<EntryView>> {
        self.read(|db| {
            let Listed { rows, total } = db.entries(self.id, status, page)?;
            Ok(Listed { rows: rows.into_iter().map(|entry| EntryView::of(db, entry)).collect::<Result<_>>()?, total })
        })
    }

    pub fn queue_stats(&self) -> Result<QueueStats> {
        let mut stats = QueueStats::default();
        for (status, count) in self.read(|db| Ok(db.entry_counts_since(self.id, self.now() - TimeDelta::hours(24))?))? {
            stats.total += count;
            *match status {
                EntryStatus::Pending => &mut stats.pending,
                EntryStatus::Processing => &mut stats.processing,
                EntryStatus::Completed => &mut stats.completed,
                EntryStatus::Failed => &mut stats.failed,
                EntryStatus::Dead => &mut stats.dead,
            } = count;
        }
        Ok(stats)
    }
}
