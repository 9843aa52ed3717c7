//! Opening the file, and the transactions that everything else runs in.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rusqlite::{Connection, backup::Backup};

use crate::{
    copy::copy_to_file,
    error::{Error, Result},
    handles::{FolderRead, FolderWrite},
    schema::{FORMAT, OnMigration, Progress, format_of, migrate},
    sql::{Sql, first},
    tables::idempotency::IdempotentRequest,
    threads::blocking,
    tuning::{BUSY_POLL, connect, open_reader, wait_if_busy},
    watchers::{Gate, Watchers},
    witness::{Statement, Witness},
    writer::{LONG_LOG_PAGES, Urgency, Writer},
};

/// With its flush, and once before each of a sale's two commits, this stays within the 50 ms that a sale may wait.
const LONGEST_STEPS: Duration = Duration::from_millis(5);
/// While a sale is waiting. A job still gets this long, or it would never catch up with tills that never pause.
const SHORTEST_STEPS: Duration = Duration::from_millis(2);
/// Each holds its statements and a cache, so those that a burst of reads opened are not all kept.
const IDLE_READERS: usize = 4;

/// Transactions are closures that cannot await, so none is ever held across a network call.
#[derive(Clone)]
pub struct Ledger {
    path: Option<PathBuf>,
    /// Dropped before the writer: only it can fold the log into the file, and only if it closes last.
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    /// Folds the log into the file without holding the writer.
    checkpointer: Arc<Mutex<Option<Connection>>>,
    writer: Arc<Writer>,
    watchers: Watchers,
}

impl Ledger {
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_telling(path, None)
    }

    /// `on_migration` hears nothing unless the ledger is of an earlier format.
    pub fn open_telling(path: &Path, on_migration: Option<OnMigration>) -> Result<Self> {
        let mut writer = connect(Connection::open(path)?)?;
        let format = format_of(&writer)?;
        let progress = Progress::new(format, on_migration.filter(|_| (1..FORMAT).contains(&format)));
        progress.begin_step();
        back_up_before_migrating(&writer, path, FORMAT)?;
        migrate(&mut writer, FORMAT, &progress)?;
        Self::around(writer, Some(path))
    }

    /// The same for a copy, whose original is its backup.
    pub(crate) fn open_copy(path: &Path) -> Result<Self> {
        let mut writer = connect(Connection::open(path)?)?;
        migrate(&mut writer, FORMAT, &Progress::unheard())?;
        Self::around(writer, Some(path))
    }

    pub fn in_memory() -> Result<Self> {
        // The simulation makes thousands, and a copy costs far less than the migrations.
        static EMPTY: Mutex<Option<Connection>> = Mutex::new(None);
        let mut kept = EMPTY.lock();
        let empty = kept.take().map_or_else(migrated_in_memory, Ok)?;
        let mut writer = connect(Connection::open_in_memory()?)?;
        Backup::new(kept.insert(empty), &mut writer)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
        Self::around(writer, None)
    }

    /// The same ledger, with its commits watched by `gate`.
    pub fn gated(&self, gate: Gate) -> Self {
        Self { watchers: Watchers { gate: Some(gate), ..self.watchers.clone() }, ..self.clone() }
    }

    /// The same ledger, which tells `witness` of each commit that has records before anything else can act on it.
    pub fn witnessed(&self, witness: Arc<Witness>) -> Self {
        Self { watchers: Watchers { witness: Some(witness), ..self.watchers.clone() }, ..self.clone() }
    }

    fn around(writer: Connection, path: Option<&Path>) -> Result<Self> {
        // Not before migrating, which would then hold in memory every page that one of its statements changes.
        writer.execute_batch("PRAGMA temp_store = MEMORY")?;
        Ok(Self {
            path: path.map(Path::to_owned),
            writer: Arc::new(Writer::new(writer)),
            idle_readers: Arc::default(),
            checkpointer: Arc::default(),
            watchers: Watchers::default(),
        })
    }

    /// Commits everything `work` did, or nothing if it fails. The same commit spends the key of the task's [`IdempotentRequest`], if it has one.
    /// It must be brief: it keeps its thread, and other callers may be waiting for the same flush.
    pub fn write<T, E: From<Error>>(&self, work: impl FnOnce(&FolderWrite) -> Result<T, E>) -> Result<T, E> {
        self.writer.commit_in_group(&self.watchers, spending_key(work))
    }

    /// The same for what many tasks do at once. None keeps a thread while it waits for the others.
    pub async fn write_in_turn<T, E: From<Error>>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&FolderWrite) -> Result<T, E>,
    ) -> Result<T, E> {
        self.writer.queue_for_group(urgency, &self.watchers, spending_key(work)).await
    }

    /// Runs a long job in commits so short that no sale notices them. `step` does a little, and returns whether there
    /// is more. They spend no idempotency key: the job is not what anyone asked for until a `write` says so.
    pub fn write_in_steps<E: From<Error>>(
        &self,
        mut step: impl FnMut(&FolderWrite) -> Result<bool, E>,
    ) -> Result<(), E> {
        loop {
            let mut was_hurried = false;
            let has_more = self.commit(|tx| {
                let started = Instant::now();
                while step(tx)? {
                    was_hurried = self.writer.joining_urgently() > 0;
                    if started.elapsed() > if was_hurried { SHORTEST_STEPS } else { LONGEST_STEPS } {
                        return Ok(true);
                    }
                }
                Ok::<_, E>(false)
            })?;
            if !has_more {
                return Ok(());
            }
            if let Some(path) = &self.path {
                blocking(|| self.stand_back(path, was_hurried))?;
            }
        }
    }

    /// Lets another process have the writer. Unless tills are busy, it folds the job's pages into the file a few at a
    /// time, since a sale's flush would wait behind many.
    fn stand_back(&self, path: &Path, was_hurried: bool) -> Result<()> {
        if !was_hurried {
            self.copy_log_to_file(path)?;
        }
        thread::sleep(2 * BUSY_POLL);
        Ok(())
    }

    /// How many writes are waiting for their turn.
    pub fn waiting_writes(&self) -> usize {
        self.writer.joining()
    }

    /// Returns once the log is worth [shortening](Self::shorten_log).
    pub async fn until_log_is_long(&self) {
        loop {
            self.writer.log_is_long.notified().await;
            // The word may date from before the log was last shortened.
            if self.writer.alone().log_pages() > LONG_LOG_PAGES {
                return;
            }
        }
    }

    /// Has the log begin again while the tills are busy, so that no sale has to fold it into the file. The writer is
    /// held only for the few commits that came during the copying.
    pub fn shorten_log(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        blocking(|| {
            self.copy_log_to_file(path)?;
            // The first copy is long, so this takes what came during it.
            self.copy_log_to_file(path)?;
            Ok(self.writer.alone().execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?)
        })
    }

    /// It holds nobody up, and leaves the log as long as it is.
    fn copy_log_to_file(&self, path: &Path) -> Result<()> {
        let mut checkpointer = self.checkpointer.lock();
        let connection = checkpointer.take().map_or_else(|| Connection::open(path), Ok)?;
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_checkpoint(PASSIVE)")?;
        *checkpointer = Some(connection);
        Ok(())
    }

    /// For a ledger that is thrown away after use.
    pub(crate) fn loosen(&self) -> Result<()> {
        Ok(self.writer.alone().execute_batch("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF")?)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.writer, &other.writer)
    }

    /// A transaction of its own, for long work.
    pub(crate) fn commit<T, E: From<Error>>(&self, work: impl FnOnce(&FolderWrite) -> Result<T, E>) -> Result<T, E> {
        blocking(|| self.writer.commit_alone(&self.watchers, work))
    }

    pub fn tell_witness(&self, statements: impl IntoIterator<Item = Statement>) {
        self.watchers.tell_witness(statements);
    }

    pub fn witness(&self) -> Option<&Witness> {
        self.watchers.witness.as_deref()
    }

    /// Runs `work` on one snapshot, without waiting for writers. It keeps its thread, so it must be brief.
    pub fn read<T, E: From<Error>>(&self, work: impl FnOnce(&FolderRead) -> Result<T, E>) -> Result<T, E> {
        let Some(path) = &self.path else { return work(&FolderRead::new(&self.writer.alone())) };
        let idle = self.idle_readers.lock().pop();
        let reader = idle.map_or_else(|| open_reader(path), Ok)?;
        let result = on_snapshot(&reader, work);
        let mut idle_readers = self.idle_readers.lock();
        if reader.is_autocommit() && idle_readers.len() < IDLE_READERS {
            idle_readers.push(reader);
        }
        result
    }

    /// The same for a few rows on a sale's path. It borrows the writer if that is free, since every commit empties a reader's cache.
    pub fn glance<T, E: From<Error>>(&self, work: impl FnOnce(&FolderRead) -> Result<T, E>) -> Result<T, E> {
        match self.writer.if_free() {
            Some(writer) => on_snapshot(&writer, work),
            None => self.read(work),
        }
    }

    /// The same for work that grows with the ledger. Other tasks move to another thread meanwhile.
    pub fn read_long<T, E: From<Error>>(&self, work: impl FnOnce(&FolderRead) -> Result<T, E>) -> Result<T, E> {
        blocking(|| self.read(work))
    }

    /// Moves every commit from the log into the ledger's own file, and empties the log. Returns false if a reader or a
    /// writer was in the way. The copying is done first, so that the writer is held only for the emptying.
    pub fn fold_log(&self) -> Result<bool> {
        let Some(path) = &self.path else { return Ok(true) };
        blocking(|| {
            self.copy_log_to_file(path)?;
            // On any other connection, this would look like another process's commit.
            let mut writer = self.writer.alone();
            writer.busy_timeout(Duration::ZERO)?;
            let is_busy = writer.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
            writer.busy_handler(Some(wait_if_busy))?;
            Ok(!is_busy?)
        })
    }

    /// Changes whenever this process changes a row, or another commits.
    pub fn version(&self) -> Result<(u64, i64)> {
        let own_changes = self.writer.alone().total_changes();
        Ok((own_changes, self.outside_version()?))
    }

    /// Changes whenever another process commits.
    pub fn outside_version(&self) -> Result<i64> {
        self.writer.alone().one("PRAGMA data_version", [], first)
    }
}

fn spending_key<T, E: From<Error>>(
    work: impl FnOnce(&FolderWrite) -> Result<T, E>,
) -> impl FnOnce(&FolderWrite) -> Result<T, E> {
    |tx| {
        let value = work(tx)?;
        if let Some(request) = IdempotentRequest::current() {
            tx.tenant(request.tenant_id).spend(&request)?;
        }
        Ok(value)
    }
}

fn on_snapshot<T, E: From<Error>>(
    connection: &Connection,
    work: impl FnOnce(&FolderRead) -> Result<T, E>,
) -> Result<T, E> {
    connection.run("BEGIN", [])?;
    let result = work(&FolderRead::new(connection));
    // A failing disk may have ended it already.
    let _ = connection.run("ROLLBACK", []);
    result
}

fn migrated_in_memory() -> Result<Connection> {
    let mut connection = connect(Connection::open_in_memory()?)?;
    migrate(&mut connection, FORMAT, &Progress::unheard())?;
    Ok(connection)
}

fn back_up_before_migrating(writer: &Connection, path: &Path, to_format: usize) -> Result<()> {
    if (1..to_format).contains(&format_of(writer)?) {
        let copy = path.with_file_name("backups").join(format!("before-format-{to_format}.db"));
        copy_to_file(writer, &copy, chrono::Utc::now())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_reach_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(&folder.path().join("ledger.db")).unwrap();
        let writer = ledger.writer.alone();
        assert_eq!(writer.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0)).unwrap(), "wal");
        assert_eq!(writer.pragma_query_value(None, "synchronous", |row| row.get::<_, u8>(0)).unwrap(), 2);
    }

    #[test]
    fn a_closed_ledger_is_one_file() {
        let folder = tempfile::tempdir().unwrap();
        Ledger::open(&folder.path().join("ledger.db")).unwrap().read(|db| db.tenant_ids()).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_ledger_from_a_newer_release_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger.db");
        Connection::open(&path).unwrap().pragma_update(None, "user_version", 9_999).unwrap();
        assert!(matches!(Ledger::open(&path), Err(Error::TooNew)));
    }

    #[test]
    fn a_migration_is_preceded_by_a_backup_in_the_old_format() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger.db");
        Ledger::open(&path).unwrap().write(|tx| tx.set_setting("note", &"kept")).unwrap();
        let next = FORMAT + 1;
        back_up_before_migrating(&Connection::open(&path).unwrap(), &path, next).unwrap();
        let copy = Ledger::open(&folder.path().join(format!("backups/before-format-{next}.db"))).unwrap();
        assert_eq!(copy.read(|db| db.setting::<String>("note")).unwrap().unwrap(), "kept");
    }

    #[test]
    fn a_full_or_read_only_file_is_a_storage_fault_and_keeps_what_it_had() {
        for obstacle in ["PRAGMA max_page_count = 1", "PRAGMA query_only = ON"] {
            let ledger = Ledger::in_memory().unwrap();
            let save = |text: String| ledger.write(|tx| tx.set_setting("note", &text));
            save("kept".into()).unwrap();
            ledger.writer.alone().execute_batch(obstacle).unwrap();
            assert!(save("x".repeat(100_000)).unwrap_err().is_storage_fault(), "{obstacle}");
            let kept = ledger.read(|db| db.setting::<String>("note")).unwrap();
            assert_eq!(kept.as_deref(), Some("kept"));
        }
    }
}
