//! The ledger's formats, and the way from each to the next.

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::error::{Error, Result};

/// Append only: a released migration is never edited.
pub(crate) fn migrations() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("../migrations/0001_first.sql")),
        M::up(include_str!("../migrations/0002_regimes.sql")),
        M::up(include_str!("../migrations/0003_counter.sql")),
        M::up(include_str!("../migrations/0004_records.sql")),
    ]
}

pub(crate) fn migrate(connection: &mut Connection, steps: &[M]) -> Result<()> {
    Migrations::from_slice(steps).to_latest(connection).map_err(|error| Error::Migration(error.to_string()))
}

pub(crate) fn format_of(connection: &Connection) -> Result<usize> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}
