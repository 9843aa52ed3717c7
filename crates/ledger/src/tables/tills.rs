use rusqlite::{Row, params};
use uuid::Uuid;

use crate::{error::Result, handles::Read, sql::Mapped};

#[derive(Debug, Clone)]
pub struct Till {
    pub id: Uuid,
    pub name: String,
    /// The series of its ordinary sales.
    pub series: String,
    /// The regime names each of the till's series after this.
    pub series_number: u32,
}

fn till(row: &Row) -> Mapped<Till> {
    Ok(Till { id: row.get(0)?, name: row.get(1)?, series: row.get(2)?, series_number: row.get(3)? })
}

impl Read<'_> {
    /// Oldest first.
    pub fn tills(&self) -> Result<Vec<Till>> {
        let sql = "SELECT id, name, series, series_number FROM tills WHERE tenant_id = ? ORDER BY rowid";
        self.all(sql, [self.tenant_id], till)
    }

    /// The named till, or the tenant's first.
    pub fn till(&self, id: Option<Uuid>) -> Result<Option<Till>> {
        let sql = "SELECT id, name, series, series_number FROM tills WHERE tenant_id = ? AND id = coalesce(?, id)
                   ORDER BY rowid LIMIT 1";
        self.find(sql, params![self.tenant_id, id], till)
    }
}
