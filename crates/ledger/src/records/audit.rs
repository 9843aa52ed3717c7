//! What people did that no sale shows.

use sello_core::{actor::Actor, audit::AuditEvent, exception::Exception, money::Money};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Write},
    new_row::{NewRow, new_row},
    record::Record,
    sql::{Ms, Time},
    tables::{
        audit::AuditRecord,
        interventions::{Intervention, InterventionKind},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct Audited {
    seq: i64,
    actor: Encoded<Actor>,
    action: String,
    detail: Encoded<AuditEvent>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ExceptionMade {
    seq: i64,
    till_id: Uuid,
    shift_number: u32,
    kind: Named<Exception>,
    amount: Money,
    made_by: Encoded<Actor>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Intervened {
    seq: i64,
    document_id: Uuid,
    action: Named<InterventionKind>,
    reason: String,
    made_by: Encoded<Actor>,
    at: Ms,
}

impl Record for Audited {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Audit, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("audit", self; seq, actor, action, detail, at).with("tenant_id", &tenant_id)]
    }
}

impl Record for ExceptionMade {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Exceptions, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("exceptions", self; seq, till_id, shift_number, kind, amount, made_by, at)]
    }
}

impl Record for Intervened {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Interventions, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("interventions", self; seq, document_id, action, reason, made_by, at)]
    }
}

impl Write<'_> {
    pub fn add_audit(&self, record: &AuditRecord) -> Result<()> {
        self.record(&Audited {
            seq: self.next_seq(Chained::Audit)?,
            actor: Encoded::new(&record.actor)?,
            action: record.event.action().into(),
            detail: Encoded::new(&record.event)?,
            at: Ms(record.at),
        })
    }

    pub fn add_exception(&self, till_id: Uuid, kind: Exception, amount: Money, by: &Actor, at: Time) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.record(&ExceptionMade {
            seq: self.next_seq(Chained::Exceptions)?,
            till_id,
            shift_number: self.next_z_number(till_id)?,
            kind: Named(kind),
            amount,
            made_by: Encoded::new(by)?,
            at: Ms(at),
        })
    }

    pub fn add_intervention(&self, document_id: Uuid, intervention: &Intervention) -> Result<()> {
        self.require(Owned::Document, document_id)?;
        self.record(&Intervened {
            seq: self.next_seq(Chained::Interventions)?,
            document_id,
            action: Named(intervention.action),
            reason: intervention.reason.clone(),
            made_by: Encoded::new(&intervention.by)?,
            at: Ms(intervention.at),
        })
    }
}
