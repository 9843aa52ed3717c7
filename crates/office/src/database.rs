//! The pool, the schema, and the locks that all processes share.

use std::{sync::Arc, time::Duration};

use sello_core::message;
use sello_runtime::{Host, Machine};
use sqlx::{
    ConnectOptions, Connection, PgConnection, PgPool, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
    postgres::{PgConnectOptions, PgPoolOptions},
};
use uuid::Uuid;

use crate::fault::{Fault, Result};

/// Append only: a released migration is never edited.
const MIGRATIONS: [(&str, &str); 1] = [("first", include_str!("../migrations/0001_first.sql"))];
const OLDEST_SERVER: u32 = 150_000;
const CONNECTION_WAIT: Duration = Duration::from_secs(10);
/// A process that hangs, or whose network is gone, lets go of its locks within these. An import is the longest work.
const LIMITS: [(&str, &str); 3] =
    [("statement_timeout", "120s"), ("idle_in_transaction_session_timeout", "600s"), ("tcp_keepalives_idle", "30")];

pub(crate) const LONGEST_WORK: Duration = Duration::from_secs(600);

/// What a lock is for, beside its subject.
#[derive(Clone, Copy)]
pub(crate) enum Lock {
    Founding,
    IdempotencyKey,
    Balance,
    Series,
    RollUp,
}

/// Migrates the database first. The migrator takes a lock, so processes that start together wait for each other.
pub(crate) async fn open(url: &str, connections: u32) -> Result<PgPool> {
    let options = url.parse::<PgConnectOptions>()?.application_name("sello office").disable_statement_logging();
    let mut first = options.connect().await?;
    if first.server_version_num().is_some_and(|version| version < OLDEST_SERVER) {
        return Err(Fault::invalid("database_too_old", message!("office-database-too-old")));
    }
    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
    migrator.run_direct(None, &mut first, false).await.map_err(sqlx::Error::from)?;
    first.close().await?;
    // Compiling a query takes longer than any of these run.
    let options = options.options(LIMITS).options([("jit", "off")]);
    Ok(PgPoolOptions::new().max_connections(connections).acquire_timeout(CONNECTION_WAIT).connect_lazy_with(options))
}

/// A server that has lost its power closes no connection, and would be awaited for ever.
pub(crate) async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(limit, work).await.map_err(|silence| sqlx::Error::Io(silence.into()))?
}

/// Until the transaction ends. Two subjects may share a lock by chance, which only makes one wait.
pub(crate) async fn lock(tx: &mut PgConnection, purpose: Lock, subject: &[u8]) -> Result<()> {
    let sql = "SELECT pg_advisory_xact_lock($1, hashtext(encode($2, 'hex')))";
    sqlx::query(sql).bind(purpose as i32).bind(subject).execute(tx).await?;
    Ok(())
}

/// One field of each row, for a statement that unnests them.
pub(crate) fn column<'r, R, T>(rows: &'r [R], field: impl FnMut(&'r R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

pub(crate) fn host() -> Arc<dyn Host> {
    Arc::new(Machine::default())
}

pub(crate) fn new_id() -> Result<Uuid> {
    Ok(host().new_id()?)
}
