//! Tills, the policy, and the log of what people did.

use chrono::{DateTime, Utc};
use sello_core::{audit::AuditEvent, language::Language, policy::Policy};
use sello_fiscal::Rules;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Debug, Serialize, ToSchema)]
pub struct Till {
    id: Uuid,
    name: String,
    /// The series of its ordinary sales.
    series: String,
    /// The regime names each of the till's series after this.
    series_number: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PolicyVersion {
    #[serde(flatten)]
    settings: Policy,
    version: u32,
    changed_by: String,
    changed_at: DateTime<Utc>,
}

/// Something a person did that no sale records.
#[derive(Debug, Serialize, ToSchema)]
pub struct AuditRecord {
    actor: String,
    action: String,
    detail: String,
    at: DateTime<Utc>,
}

impl From<sello_ledger::Till> for Till {
    fn from(sello_ledger::Till { id, name, series, series_number }: sello_ledger::Till) -> Self {
        Self { id, name, series, series_number }
    }
}

impl PolicyVersion {
    pub fn of(policy: sello_ledger::PolicyVersion, language: Language) -> Self {
        Self {
            settings: policy.settings,
            version: policy.version,
            changed_by: policy.changed_by.shown().render(language),
            changed_at: policy.changed_at,
        }
    }
}

impl AuditRecord {
    pub fn of(record: sello_ledger::AuditRecord, rules: Rules, language: Language) -> Self {
        let form = match &record.event {
            AuditEvent::RegimeSettingsChanged { form } => rules.forms.iter().find(|known| known.name == form),
            _ => None,
        };
        Self {
            actor: record.actor.shown().render(language),
            action: record.event.action().into(),
            detail: form.map_or(record.event.detail(), |form| form.title.into()).render(language),
            at: record.at,
        }
    }
}
