//! The ledger's formats, and the way from each to the next.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, HookResult, M, Migrations};

use crate::{
    error::{Error, Result},
    handles::{Changes, FolderWrite},
    inventory::RECORDED,
};

/// Append only: a released migration is never edited.
const SCRIPTS: &[&str] = &[
    include_str!("../migrations/0001_first.sql"),
    include_str!("../migrations/0002_regimes.sql"),
    include_str!("../migrations/0003_counter.sql"),
    include_str!("../migrations/0004_records.sql"),
    include_str!("../migrations/0005_trade.sql"),
    include_str!("../migrations/0006_stock_room.sql"),
    include_str!("../migrations/0007_charges.sql"),
    include_str!("../migrations/0008_goods_invoices.sql"),
    include_str!("../migrations/0009_computers.sql"),
    include_str!("../migrations/0010_chain.sql"),
    include_str!("../migrations/0011_speed.sql"),
];
pub(crate) const FORMAT: usize = SCRIPTS.len();
/// Its migration also takes a snapshot of every table.
pub(crate) const FIRST_FORMAT_WITH_NODES: usize = 4;

/// How far the migration of a ledger has come. Its steps are of very different lengths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MigrationStep {
    /// Counted from 1.
    pub step: usize,
    pub steps: usize,
}

/// Is told as each step begins.
pub type OnMigration = Arc<dyn Fn(MigrationStep) + Send + Sync>;

/// Counts a migration's steps: the backup, each format, each table of a snapshot, and the commit.
#[derive(Clone)]
pub(crate) struct Progress {
    listener: Option<OnMigration>,
    begun: Arc<AtomicUsize>,
    steps: usize,
}

impl Progress {
    pub fn new(from_format: usize, listener: Option<OnMigration>) -> Self {
        let tables = if from_format < FIRST_FORMAT_WITH_NODES { RECORDED.len() } else { 0 };
        Self { listener, begun: Arc::default(), steps: 1 + FORMAT.saturating_sub(from_format) + tables + 1 }
    }

    pub fn unheard() -> Self {
        Self::new(0, None)
    }

    pub fn begin_step(&self) {
        let step = self.begun.fetch_add(1, Ordering::Relaxed) + 1;
        if let Some(listener) = &self.listener {
            tracing::info!(step, steps = self.steps, "migrating the ledger");
            listener(MigrationStep { step, steps: self.steps });
        }
    }
}

/// All of it is one transaction, so a ledger whose migration is cut off is as it was.
pub(crate) fn migrate(connection: &mut Connection, to_format: usize, progress: &Progress) -> Result<()> {
    let migration = |(script, format): (&&'static str, usize)| {
        let progress = progress.clone();
        M::up_with_hook(script, move |transaction: &Transaction| -> HookResult {
            if format == FIRST_FORMAT_WITH_NODES {
                let taken = FolderWrite::new(transaction, &Changes::default()).take_snapshot(|| progress.begin_step());
                taken.map_err(|error| HookError::Hook(error.to_string()))?;
            }
            progress.begin_step();
            Ok(())
        })
    };
    progress.begin_step();
    let migrations = Migrations::new(SCRIPTS.iter().zip(1..=to_format).map(migration).collect());
    migrations.to_latest(connection).map_err(|error| Error::Migration(error.to_string()))
}

pub(crate) fn format_of(connection: &Connection) -> Result<usize> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}
