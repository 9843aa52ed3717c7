use rusqlite::params;
use sello_core::{actor::Actor, exception::Exception, money::Money};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read, Write},
    journal::Kind,
    sql::{Columns, Json, Ms, Time, name},
};

impl Read<'_> {
    /// Those of the till's open shift, and those since its last Z report that came before the shift was opened.
    pub fn exceptions(&self, till_id: Uuid) -> Result<Vec<(Exception, Money)>> {
        if !self.owns(Owned::Till, till_id)? {
            return Ok(Vec::new());
        }
        let sql = "SELECT kind, amount FROM exceptions WHERE till_id = ? AND shift_number = ?";
        let values = params![till_id, self.next_z_number(till_id)?];
        self.all(sql, values, |row| Ok((row.parsed("kind")?, row.money("amount")?)))
    }

    fn next_z_number(&self, till_id: Uuid) -> Result<u32> {
        Ok(self.shift_count(till_id)? + u32::from(self.open_shift(till_id)?.is_none()))
    }
}

impl Write<'_> {
    pub fn add_exception(&self, till_id: Uuid, kind: Exception, amount: Money, by: &Actor, at: Time) -> Result<()> {
        let sql = "INSERT INTO exceptions (till_id, shift_number, kind, amount, made_by, at) VALUES (?, ?, ?, ?, ?, ?)";
        let values = params![till_id, self.next_z_number(till_id)?, name(kind), amount.0, Json(by), Ms(at)];
        self.append(Kind::Exceptions, sql, values)?;
        Ok(())
    }
}
