//! Which computer acts on a sale, a charge or a till: the one that made it, until another takes it over.

use rusqlite::params;
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, first, name},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum KeptKind {
    Sale,
    Charge,
    Till,
}

/// In SQL: this computer is the keeper of what the column names.
macro_rules! kept_here {
    ($column:literal) => {
        concat!("NOT EXISTS (SELECT 1 FROM keepers k WHERE k.id = ", $column, " AND NOT is_here)")
    };
}
pub(crate) use kept_here;

impl Read<'_> {
    /// `None` if it is this computer's to act on.
    pub fn keeper_elsewhere(&self, id: Uuid) -> Result<Option<Uuid>> {
        self.find("SELECT computer_id FROM keepers WHERE id = ? AND NOT is_here", [id], first)
    }

    /// Whether its keeper is this computer or another that is not retired.
    pub fn is_kept_at_work(&self, id: Uuid) -> Result<bool> {
        let Some(keeper) = self.keeper_elsewhere(id)? else { return Ok(true) };
        Ok(self.computers()?.is_working(keeper))
    }

    /// Whether this computer took it over from one that may have done more with it than anyone heard.
    pub fn is_adopted(&self, id: Uuid) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM keepers WHERE id = ? AND is_here)", [id], first)
    }

    /// The first `most` sales and charges that the computer keeps, by id.
    pub fn kept_by(&self, computer_id: Uuid, most: u32) -> Result<Vec<(KeptKind, Uuid)>> {
        let sql = "SELECT kind, id FROM keepers INDEXED BY kept_elsewhere
                   WHERE computer_id = ? AND NOT is_here AND kind <> 'till' ORDER BY id LIMIT ?";
        self.all(sql, params![computer_id, most], |row| Ok((row.parsed("kind")?, row.get("id")?)))
    }
}

impl Write<'_> {
    /// Only for applying a record.
    pub(crate) fn set_keeper(&self, kind: KeptKind, id: Uuid, computer_id: Uuid, is_here: bool) -> Result<()> {
        let sql = "REPLACE INTO keepers (id, kind, computer_id, is_here) VALUES (?, ?, ?, ?)";
        self.run(sql, params![id, name(kind), computer_id, is_here])
    }
}
