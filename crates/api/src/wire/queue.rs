//! The retry queue. The command line prints the same JSON.

use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_ledger::EntryStatus;
use sello_shop::{CorrectedTogether, QueueEntry, RemedyView, webhook_origin};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{
    document::Remedy,
    reader::{Reader, say},
};

#[derive(Debug, Serialize, ToSchema)]
pub struct Entry {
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

/// The documents that wait for a correction with one of the authority's codes.
#[derive(Debug, Serialize, ToSchema)]
pub struct SharedRejection {
    pub code: String,
    /// What the authority said of the oldest.
    pub message: String,
    /// What a manager can do, where the authority's own words do not say.
    pub help: Option<String>,
    /// For them all.
    pub remedy: Option<Remedy>,
    pub count: usize,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Resent {
    pub corrected: usize,
    /// Those that could not be made anew, and are as they were.
    pub left: Vec<Uncorrected>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Uncorrected {
    pub number: String,
    pub error: String,
}

impl Entry {
    pub fn of(QueueEntry { entry, max_attempts, webhook }: QueueEntry, reader: Reader) -> Self {
        let webhook_url =
            webhook.map(|webhook| if reader.sees_webhook_address { webhook.url } else { webhook_origin(&webhook) });
        Self {
            id: entry.id,
            transaction_id: entry.sale_id,
            account_id: entry.tenant_id,
            status: entry.status,
            attempt: entry.attempt,
            max_attempts,
            next_retry_at: entry.next_retry_at,
            last_error: entry.last_error.map(|error| error.render(reader.language)),
            created_at: entry.created_at,
            updated_at: entry.updated_at,
            webhook_url,
        }
    }
}

impl From<Vec<(EntryStatus, u32)>> for QueueStats {
    fn from(counts: Vec<(EntryStatus, u32)>) -> Self {
        let mut stats = Self::default();
        for (status, count) in counts {
            stats.total += count;
            match status {
                EntryStatus::Pending => stats.pending = count,
                EntryStatus::Processing => stats.processing = count,
                EntryStatus::Completed => stats.completed = count,
                EntryStatus::Failed => stats.failed = count,
                EntryStatus::Dead => stats.dead = count,
            }
        }
        stats
    }
}

impl SharedRejection {
    pub fn of(rejection: sello_shop::SharedRejection, language: Language) -> Self {
        Self {
            code: rejection.reason.code,
            message: rejection.reason.message.render(language),
            help: rejection.advice.map(|advice| say(advice, language)),
            remedy: rejection.remedy.map(|remedy| RemedyView::from(remedy).into()),
            count: rejection.documents.len(),
        }
    }
}

impl Resent {
    pub fn of(CorrectedTogether { corrected, left }: CorrectedTogether, language: Language) -> Self {
        let left = left.into_iter().map(|(number, why)| Uncorrected { number, error: why.render(language) });
        Self { corrected, left: left.collect() }
    }
}
