use rusqlite::params;
use sello_core::{exception::Exception, money::Money};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    sql::Columns,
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
}
