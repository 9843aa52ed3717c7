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
    /// When the newest sale or audit record was made, if there is one.
    pub fn last_active_at(&self) -> Result<Option<Time>> {
        let sql = "SELECT max(at) AS at FROM (
                       SELECT max(sold_at) AS at FROM sales WHERE tenant_id = ?1
                       UNION ALL SELECT at FROM audit WHERE seq = (SELECT max(seq) FROM audit WHERE tenant_id = ?1)
                   )";
        self.one(sql, [self.tenant_id], |row| row.optional_time("at"))
    }

    pub fn audit(&self, page: Page) -> Result<Listed<AuditRecord>> {
        let order = if self.has_company()? { "at DESC, seq DESC" } else { "seq DESC" };
        self.page("audit WHERE tenant_id = ?", order, &[&self.tenant_id], page, |row| {
            let action = row.get("action")?;
            let stored: Stored<AuditEvent> = row.get("detail")?;
            Ok(AuditRecord {
                actor: row.actor("actor")?,
                event: stored.or_read(|detail| AuditEvent::Described { action, detail: detail.into() }),
                at: row.time("at")?,
            })
        })
    }
}
