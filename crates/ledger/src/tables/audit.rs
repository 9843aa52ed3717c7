use sello_core::{actor::Actor, audit::AuditEvent};

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    sql::{Columns, Stored, Time},
};

/// Something a person did that no sale records.
#[derive(Debug, Clone)]
pub struct AuditRecord {
    pub actor: Actor,
    pub event: AuditEvent,
    pub at: Time,
}

impl Read<'_> {
    pub fn audit(&self, page: Page) -> Result<Listed<AuditRecord>> {
        self.page("audit WHERE tenant_id = ?", "seq DESC", &[&self.tenant_id], page, |row| {
            let action = row.get("action")?;
            let stored: Stored<AuditEvent> = row.json("detail")?;
            Ok(AuditRecord {
                actor: row.actor("actor")?,
                event: stored.or_read(|detail| AuditEvent::Described { action, detail: detail.into() }),
                at: row.time("at")?,
            })
        })
    }
}
