//! The ledger's formats, and the way from each to the next.

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, HookResult, M, Migrations};

use crate::{
    error::{Error, Result},
    handles::{Changes, FolderWrite},
};

/// Append only: a released migration is never edited.
pub(crate) fn migrations() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("../migrations/0001_first.sql")),
        M::up(include_str!("../migrations/0002_regimes.sql")),
        M::up(include_str!("../migrations/0003_counter.sql")),
        M::up_with_hook(include_str!("../migrations/0004_records.sql"), take_snapshot),
        M::up(include_str!("../migrations/0005_trade.sql")),
        M::up(include_str!("../migrations/0006_stock_room.sql")),
        M::up(include_str!("../migrations/0007_charges.sql")),
        M::up(include_str!("../migrations/0008_goods_invoices.sql")),
        M::up(include_str!("../migrations/0009_computers.sql")),
        M::up(include_str!("../migrations/0010_chain.sql")),
    ]
}

/// It runs in the migration's transaction, so no ledger of format 4 lacks its snapshot.
fn take_snapshot(transaction: &Transaction) -> HookResult {
    let taken = FolderWrite::new(transaction, &Changes::default()).take_snapshot();
    taken.map_err(|error| HookError::Hook(error.to_string()))
}

pub(crate) fn migrate(connection: &mut Connection, steps: &[M]) -> Result<()> {
    Migrations::from_slice(steps).to_latest(connection).map_err(|error| Error::Migration(error.to_string()))
}

pub(crate) fn format_of(connection: &Connection) -> Result<usize> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}
