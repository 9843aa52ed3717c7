use rusqlite::params;
use uuid::Uuid;

use crate::{error::Result, handles::Read, row::Row, sql::Mapped, tables::keepers::kept_here};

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

const TILLS: &str = "SELECT id, name, series, series_number FROM tills t WHERE tenant_id = ?1";
const HERE: &str = kept_here!("t.id");

impl Read<'_> {
    /// Those that run on this computer, oldest first.
    pub fn tills(&self) -> Result<Vec<Till>> {
        self.all(&format!("{TILLS} AND {HERE} ORDER BY rowid"), [self.tenant_id], till)
    }

    /// Of all the shop's computers, oldest first.
    pub fn tills_in_shop(&self) -> Result<Vec<Till>> {
        self.all(&format!("{TILLS} ORDER BY rowid"), [self.tenant_id], till)
    }

    /// The named till, wherever it runs, or this computer's first.
    pub fn till(&self, id: Option<Uuid>) -> Result<Option<Till>> {
        if let Some(id) = id {
            return self.find(&format!("{TILLS} AND id = ?2"), params![self.tenant_id, id], till);
        }
        // A till that was taken over may be older than the one that the computer joined as.
        let sql = format!(
            "{TILLS} AND {HERE} ORDER BY id NOT IN
            (SELECT till_id FROM computers c JOIN keepers k ON k.id = till_id AND k.computer_id = c.id), rowid LIMIT 1"
        );
        self.find(&sql, [self.tenant_id], till)
    }
}
