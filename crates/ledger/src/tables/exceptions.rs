use rusqlite::params;
use sello_core::{exception::Exception, money::Money};
use uuid::Uuid;

use crate::{
    Read, Result, Time, Write,
    journal::Kind,
    sql::{Columns, Ms, name},
};

impl Read<'_> {
    /// Those of the till's open shift, and those since its last Z report that came before the shift was opened.
    pub fn exceptions(&self, till_id: Uuid) -> Result<Vec<(Exception, Money)>> {
        let sql = "SELECT kind, amount FROM exceptions WHERE till_id = ? AND shift_number = ?";
        let values = params![till_id, self.next_z_number(till_id)?];
        self.all(sql, values, |row| Ok((row.parsed("kind")?, row.money("amount")?)))
    }

    fn next_z_number(&self, till_id: Uuid) -> Result<u32> {
        Ok(self.shift_count(till_id)? + u32::from(self.open_shift(till_id)?.is_none()))
    }
}

impl Write<'_> {
    pub fn add_exception(
        &self,
        tenant_id: Uuid,
        till_id: Uuid,
        kind: Exception,
        amount: Money,
        by: &str,
        at: Time,
    ) -> Result<()> {
        let sql = "INSERT INTO exceptions (till_id, shift_number, kind, amount, made_by, at) VALUES (?, ?, ?, ?, ?, ?)";
        let values = params![till_id, self.next_z_number(till_id)?, name(kind), amount.0, by, Ms(at)];
        self.append(tenant_id, Kind::Exceptions, sql, values).map(drop)
    }
}
